/** The entry to the shaded relief map, which is loaded only when one is shown. */
import type { JobOptions, SampleWindow, TerrainPath } from "../../../../../wasm/src/entries/engine.ts";
import { contentsOf } from "../../common/contents.ts";
import { inlandWaterLayers, inlandWaterOf } from "../../common/inland-water.ts";
import { colorize, type Palette, rgbOf } from "../../common/palette.ts";
import { sheetOf } from "../../common/sheet.ts";
import type { ViewInput } from "../../common/view-element.ts";
import { inSlices, type MapArea, type MapPicture, type MapStyle } from "../picture.ts";
import { type Design, designFor } from "./design.ts";
import { heightTints, roadCasing, roadFill, softened } from "./inks.ts";
import { type Ground, paintRows } from "./pixels.ts";

const pixelsPerBand = 16384;

export async function makeReliefPicture(
  input: ViewInput,
  style: MapStyle,
  area: MapArea,
  options: JobOptions,
): Promise<MapPicture> {
  const map = await ReliefMap.survey(input, style, area, options);
  const { image, draft, coarse } = await map.paint(area.window, options);
  return { image, area, palette: map.palette, contourMetres: map.design.contourMetres, draft, coarse };
}

/** A relief map of an area, in the biomes' colours for the layer `map`, and else in tints of height. */
export class ReliefMap {
  private constructor(
    private readonly input: ViewInput,
    private readonly area: MapArea,
    readonly design: Design,
    readonly palette: Palette,
    private readonly roads: TerrainPath[],
  ) {}

  static async survey(input: ViewInput, style: MapStyle, area: MapArea, options: JobOptions): Promise<ReliefMap> {
    const { engine, doc } = input;
    const { signal, draft } = options;
    const design = await designFor(input, area, style.contours, options);
    const { biomes } = await contentsOf(engine, doc);
    const palette: Palette =
      style.layer === "map"
        ? {
            kind: "labels",
            labels: biomes.flatMap(({ name, color, material }) =>
              material === "water" ? [] : { name, color: tintOf(color) },
            ),
          }
        : { kind: "ramp", stops: heightTints, low: design.low, high: design.high };
    const paths = doc.shapes ? (await engine.paths(doc, { signal, draft })).data : [];
    return new ReliefMap(
      input,
      area,
      design,
      palette,
      paths.filter(({ kind }) => kind === "road"),
    );
  }

  /** Paints all of the area, or a strip of it. */
  async paint(
    { x, y, width, height }: SampleWindow,
    { signal, draft, onProgress }: JobOptions,
  ): Promise<{ image: ImageData; ground: Ground; draft: boolean; coarse: boolean }> {
    const { input, area, design, palette } = this;
    const { inlandWater } = await contentsOf(input.engine, input.doc);
    const names = ["height", ...(inlandWater ? inlandWaterLayers : [])];
    const window = { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
    const result = await input.engine.renderMany(input.doc, {
      signal,
      draft,
      onProgress,
      resolution: area.resolution,
      detail: area.detail ?? area.resolution + 1,
      mirrorMargin: true,
      window,
      layers: names,
      pictures: palette.kind === "labels" ? ["map"] : [],
    });
    const ground = { ...window, heights: result.layers[0] as Float32Array, water: inlandWaterOf(names, result.layers) };
    const [mapped] = result.pictures;
    const { length } = ground.heights;
    const colors = mapped ? new Uint32Array(mapped.buffer, mapped.byteOffset, length) : new Uint32Array(length);
    if (!mapped) colorize(palette, ground.heights, colors);

    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    await inSlices(height, Math.ceil(pixelsPerBand / width), signal, (top, bottom) =>
      paintRows(pixels, ground, colors, !mapped, design, [top, bottom]),
    );
    return { image: this.withRoads(image, x, y), ground, draft: result.draft, coarse: result.coarse ?? false };
  }

  private withRoads(image: ImageData, left: number, top: number): ImageData {
    if (this.roads.length === 0) return image;
    const { pen, metresPerPixel } = this.design;
    const sheet = sheetOf(image.width, image.height);
    sheet.putImageData(image, 0, 0);
    sheet.lineJoin = sheet.lineCap = "round";
    // All casings first, so that roads join where they meet.
    for (const [ink, rim] of [[roadCasing, 1.6 * pen] as const, [roadFill, 0] as const]) {
      for (const { width, points } of this.roads) {
        sheet.beginPath();
        for (const [x, , z] of points) sheet.lineTo(x / metresPerPixel - left + 0.5, z / metresPerPixel - top + 0.5);
        sheet.strokeStyle = ink;
        sheet.lineWidth = Math.max(2 * pen, width / metresPerPixel) + rim;
        sheet.stroke();
      }
    }
    return sheet.getImageData(0, 0, image.width, image.height);
  }
}

function tintOf(color: string): string {
  const rgb = rgbOf(color);
  return `#${softened(...rgb, rgb)
    .map((value) => Math.round(value).toString(16))
    .join("")}`;
}
