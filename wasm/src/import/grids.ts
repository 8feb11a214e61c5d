import type { Grid } from "./types.ts";

export function flipRows({ width, height, values }: Grid): void {
  for (let top = 0, bottom = height - 1; top < bottom; top++, bottom--) {
    const row = values.slice(top * width, (top + 1) * width);
    values.copyWithin(top * width, bottom * width, (bottom + 1) * width);
    values.set(row, bottom * width);
  }
}

export function flipColumns({ width, height, values }: Grid): void {
  for (let y = 0; y < height; y++) values.subarray(y * width, (y + 1) * width).reverse();
}

/** Makes the rows columns. */
export function transpose(grid: Grid): void {
  const { width, height, values } = grid;
  const turned = values.map((_, i) => values[(i % height) * width + Math.floor(i / height)] ?? 0);
  Object.assign(grid, { width: height, height: width, values: turned });
}

/** Turns a picture as viewers do, by the Orientation tag of TIFF and Exif. */
export function turnUpright(grid: Grid, orientation = 1): void {
  if (orientation >= 5 && orientation <= 8) transpose(grid);
  if ([2, 3, 6, 7].includes(orientation)) flipColumns(grid);
  if ([3, 4, 7, 8].includes(orientation)) flipRows(grid);
}

export function replaceEach(values: Float32Array, replace: (value: number, index: number) => number): void {
  for (let i = 0; i < values.length; i++) values[i] = replace(values[i] ?? 0, i);
}

export function extremesOf(values: Float32Array): { min: number; max: number; holes: number } {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  let holes = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? 0;
    if (value < min) min = value;
    if (value > max) max = value;
    if (Number.isNaN(value)) holes++;
  }
  return { min, max, holes };
}

/** Gives each hole a blend of the data around it, from ever coarser means. The grid must hold some data. */
export function fillSmoothly({ width, height, values }: Grid): void {
  if (!values.some(Number.isNaN)) return;
  const coarse = halved({ width, height, values });
  fillSmoothly(coarse);
  const at = (x: number, y: number): number =>
    coarse.values[
      Math.min(Math.max(y, 0), coarse.height - 1) * coarse.width + Math.min(Math.max(x, 0), coarse.width - 1)
    ] ?? 0;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) continue;
    const [column, row] = [i % width, Math.floor(i / width)];
    const [x, y] = [column >> 1, row >> 1];
    const [nextX, nextY] = [x + (column % 2 ? 1 : -1), y + (row % 2 ? 1 : -1)];
    values[i] = (9 * at(x, y) + 3 * at(nextX, y) + 3 * at(x, nextY) + at(nextX, nextY)) / 16;
  }
}

/** The mean of the data in each square of four. */
function halved({ width, height, values }: Grid): Grid {
  const size = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const sums = new Float32Array(size.width * size.height);
  const counts = new Uint8Array(sums.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const value = values[y * width + x] ?? 0;
      if (Number.isNaN(value)) continue;
      const cell = (y >> 1) * size.width + (x >> 1);
      sums[cell] = (sums[cell] ?? 0) + value;
      counts[cell] = (counts[cell] ?? 0) + 1;
    }
  }
  return { ...size, values: sums.map((sum, cell) => sum / (counts[cell] ?? 0)) };
}

/** Reduces a grid so that neither side is longer than `side`. Its corners stay where they are. */
export function shrunk(grid: Grid, side: number): Grid {
  const factor = (side - 1) / (Math.max(grid.width, grid.height) - 1);
  if (!(factor < 1)) return grid;
  const reduced = (length: number): number => Math.round((length - 1) * factor) + 1;
  return narrowedAndTurned(narrowedAndTurned(grid, reduced(grid.width)), reduced(grid.height));
}

/** Filters each row down to `count` samples with a tent, and transposes, so that two calls reduce both sides. */
function narrowedAndTurned({ width, height, values }: Grid, count: number): Grid {
  const result = new Float32Array(count * height);
  const reach = Math.max(1, (width - 1) / Math.max(1, count - 1));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < count; x++) {
      const centre = x * reach;
      // Narrower at the ends, so that a slope keeps its end points.
      const radius = Math.max(1, Math.min(reach, centre + 1, width - centre));
      let sum = 0;
      let total = 0;
      for (let i = Math.max(0, Math.ceil(centre - radius)); i <= Math.min(width - 1, centre + radius); i++) {
        const weight = radius - Math.abs(i - centre);
        sum += weight * (values[y * width + i] ?? 0);
        total += weight;
      }
      result[x * height + y] = sum / total;
    }
  }
  return { width: height, height: count, values: result };
}
