/** The longest side of a saved picture. Phones refuse a canvas much larger. */
export const largestPictureSide = 4096;

export type Sheet = OffscreenCanvasRenderingContext2D;

export function checkPictureSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= largestPictureSide)) {
    throw new RangeError(`A picture's sides must be whole numbers from 1 to 4,096, not ${width} by ${height}.`);
  }
}

/** Has a picture drawn off screen, and gives it as a PNG. */
export async function drawPng(width: number, height: number, draw: (sheet: Sheet) => Promise<void>): Promise<Blob> {
  checkPictureSize(width, height);
  const sheet = sheetOf(width, height);
  try {
    await draw(sheet);
    return await sheet.canvas.convertToBlob();
  } finally {
    sheet.canvas.width = 0;
  }
}

export function sheetOf(width: number, height: number): Sheet {
  const sheet = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!sheet) throw new Error(`The browser has no memory left for a picture of ${width} by ${height}.`);
  return sheet;
}
