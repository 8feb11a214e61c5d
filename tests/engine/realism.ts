// Compares heights with real mountains, on cells of 32 m. docs/erosion.md gives the method and its sources.

export const realRanges = { medianSlope: [9, 33], steepSlope: [20, 52], creases: [2, 13], plainSlopes: [38, 64] };

const cellMetres = 32;
const sightCells = 10;
const compass = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx || dy);
const inDegrees = (slope) => (Math.atan(slope) * 180) / Math.PI;

/** Gives the means of squares of about 32 m as rows, and their spacing. */
function averaged({ data, width }, world) {
  const span = Math.round((cellMetres * (width - 1)) / world.size);
  const side = Math.floor(width / span);
  const rows = Array.from({ length: side }, () => new Float64Array(side));
  for (let y = 0; y < side * span; y++) {
    const row = rows[Math.floor(y / span)];
    for (let x = 0; x < side * span; x++) row[Math.floor(x / span)] += (data[y * width + x] * world.height) / span ** 2;
  }
  return { rows, spacing: (span * world.size) / (width - 1) };
}

/** 1 if the sight line leans up by more than a degree, -1 if down, and else 0. */
function leanOf(rows, spacing, x, y, [dx, dy]) {
  const slopes = Array.from({ length: sightCells }, (_, index) => {
    const steps = index + 1;
    return (rows[y + steps * dy][x + steps * dx] - rows[y][x]) / (steps * spacing * Math.hypot(dx, dy));
  });
  const lean = inDegrees(Math.max(...slopes)) + inDegrees(Math.min(...slopes));
  return Math.abs(lean) > 1 ? Math.sign(lean) : 0;
}

export function realismOf(raster, world) {
  const { rows, spacing } = averaged(raster, world);
  const slopes = [];
  const imbalances = [];
  for (let y = sightCells; y < rows.length - sightCells; y++) {
    for (let x = sightCells; x < rows.length - sightCells; x++) {
      const rise = Math.hypot(rows[y][x + 1] - rows[y][x - 1], rows[y + 1][x] - rows[y - 1][x]);
      slopes.push(inDegrees(rise / (2 * spacing)));
      imbalances.push(Math.abs(compass.reduce((sum, way) => sum + leanOf(rows, spacing, x, y, way), 0)));
    }
  }
  slopes.sort((a, b) => a - b);
  const percent = (counts) => (100 * imbalances.filter(counts).length) / imbalances.length;
  return {
    medianSlope: slopes[Math.floor(slopes.length * 0.5)],
    steepSlope: slopes[Math.floor(slopes.length * 0.95)],
    creases: percent((imbalance) => imbalance >= 5),
    plainSlopes: percent((imbalance) => imbalance <= 1),
  };
}
