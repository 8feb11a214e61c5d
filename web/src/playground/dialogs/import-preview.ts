import { type ImportedImage, type PreparedImage, shrunk } from "../../../../wasm/src/entries/import.ts";

const previewSide = 512;
const seaTint = [0.5, 0.9, 1.3];
const croppedAlpha = 70;

/**
 * Grey by value, in the ground's proportions, with the sea blue and what the crop leaves out faint. Light from the
 * north-west makes a wrong size or byte order plain to see.
 */
export function previewOf(image: ImportedImage, { frame, world, biomes }: PreparedImage, lit: boolean): ImageData {
  const grid = shrunk(image, previewSide);
  const span = image.max - image.min || 1;
  const valueAt = (x: number, y: number): number => grid.values[Math.max(0, y) * grid.width + Math.max(0, x)] ?? 0;
  const hasSea = biomes?.some(({ material }) => material === "water");
  const sea = (world?.seaLevel ?? 0) * (image.unit === "metres" ? (world?.height ?? 1) : 1);

  const sideOf = (share: number): number => Math.max(1, Math.round(previewSide * Math.min(1, share)));
  const picture = new ImageData(sideOf(frame.aspect), sideOf(1 / frame.aspect));
  const { width, height } = picture;
  const mapSide = frame.placing.fit === "cover" ? Math.min(width, height) : previewSide;
  const isOnMap = (pixel: number, length: number, offset = 0): boolean =>
    Math.abs(pixel + 0.5 - length / 2 - offset * mapSide) <= mapSide / 2;
  for (let row = 0; row < height; row++) {
    const y = Math.floor(((row + 0.5) * grid.height) / height);
    for (let column = 0; column < width; column++) {
      const x = Math.floor(((column + 0.5) * grid.width) / width);
      const shade = (valueAt(x, y) - image.min) / span;
      const rise = ((valueAt(x, y) - valueAt(x - 1, y - 1)) / span) * Math.max(grid.width, grid.height);
      const grey = lit ? 0.2 + 0.6 * shade + 0.2 * Math.tanh(rise / 6) : shade;
      const at = 4 * (row * width + column);
      const isSea = hasSea && valueAt(x, y) < sea;
      for (let c = 0; c < 3; c++) picture.data[at + c] = 255 * (isSea ? (0.3 + grey / 2) * (seaTint[c] ?? 1) : grey);
      const isKept = isOnMap(column, width, frame.offset?.[0]) && isOnMap(row, height, frame.offset?.[1]);
      picture.data[at + 3] = isKept ? 255 : croppedAlpha;
    }
  }
  return picture;
}
