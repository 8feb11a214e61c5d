/** What a printed map has that the screen gives by its readout: heights on the contours, and a scale bar. */

import { toSignificant } from "../../../../../wasm/src/entries/rounding.ts";
import { roundUpNicely } from "../../common/numbers.ts";
import type { Sheet } from "../../common/sheet.ts";
import type { Design } from "./design.ts";
import { contourBrown, lettering, paper } from "./inks.ts";
import { type Ground, indexContours } from "./pixels.ts";

/** In pens. */
const labelSpacing = 170;
const labelReach = 13;
const barParts = 5;

/** Labels the heavy contours of a strip that starts at row `top`, about once in each square of a grid. */
export function drawContourLabels(sheet: Sheet, ground: Ground, top: number, design: Design): void {
  const { pen, contourMetres } = design;
  if (!contourMetres) return;
  const spacing = labelSpacing * pen;
  const [across, down] = [ground.width, ground.height].map((side) => Math.max(1, Math.round(side / spacing))) as [
    number,
    number,
  ];
  const [width, height] = [ground.width / across, ground.height / down];
  for (let cell = 0; cell < across * down; cell++) {
    const [left, upper] = [(cell % across) * width, Math.floor(cell / across) * height];
    const label = straightestContour(ground, design, contourMetres * indexContours, [left, upper, width, height]);
    if (!label) continue;
    sheet.setTransform(1, 0, 0, 1, label.x - 0.5, top + label.y - 0.5);
    sheet.rotate(label.angle);
    sheet.font = `italic 600 ${9 * pen}px system-ui, sans-serif`;
    write(
      sheet,
      String(toSignificant(label.metres, 6)),
      0,
      0,
      `rgb(${contourBrown.map((value) => value * 0.8).join()})`,
      pen,
    );
    sheet.resetTransform();
  }
}

/** The place in a box where a dry contour runs straightest for a label's length. */
function straightestContour(
  { heights, water, width }: Ground,
  { pen, metresPerUnit, seaLevel }: Design,
  interval: number,
  [left, top, across, down]: [number, number, number, number],
): { x: number; y: number; angle: number; metres: number } | undefined {
  const reach = labelReach * pen;
  const inset = Math.ceil(2 * reach);
  const index = (x: number, y: number): number => Math.round(y) * width + Math.round(x);
  const at = (x: number, y: number): number => (heights[index(x, y)] as number) * metresPerUnit;
  let [best, leastBend] = [undefined as ReturnType<typeof straightestContour>, 1.2 * pen];
  for (let y = Math.ceil(top) + inset; y < top + down - inset; y += Math.ceil(pen)) {
    for (let x = Math.ceil(left) + inset; x < left + across - inset; x++) {
      const line = Math.floor(at(x, y) / interval);
      const next = Math.floor(at(x + 1, y) / interval);
      const metres = Math.max(line, next) * interval;
      if (line === next || metres <= seaLevel * metresPerUnit) continue;
      const [east, south] = [at(x + 2, y) - at(x - 2, y), at(x, y + 2) - at(x, y - 2)];
      const rise = Math.hypot(east, south) / 4;
      // The label must fit between the heavy contours on either side.
      if (!(interval / rise > 9 * pen)) continue;
      const angle = Math.atan(-east / south);
      const bends = [-1, -0.5, 0.5, 1].map((share) => {
        const [px, py] = [x + Math.cos(angle) * reach * share, y + Math.sin(angle) * reach * share];
        return water?.cover[index(px, py)] ? Infinity : Math.abs(at(px, py) - metres) / rise;
      });
      const bend = Math.max(...bends);
      if (bend < leastBend) [best, leastBend] = [{ x, y, angle, metres }, bend];
    }
  }
  return best;
}

function write(sheet: Sheet, text: string, x: number, y: number, ink: string, pen: number): void {
  Object.assign(sheet, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 2.4 * pen });
  Object.assign(sheet, { strokeStyle: `${paper}b0`, fillStyle: ink });
  sheet.strokeText(text, x, y);
  sheet.fillText(text, x, y);
}

/** In the bottom left corner, a round length of a tenth to a quarter of the picture's width. */
export function drawScaleBar(sheet: Sheet, { pen, metresPerPixel, contourMetres }: Design): void {
  const { width, height } = sheet.canvas;
  const metres = roundUpNicely((width * metresPerPixel) / 10);
  const length = metres / metresPerPixel;
  const [left, top] = [Math.round(50 * pen), Math.round(height - (contourMetres ? 52 : 38) * pen)];
  const note = contourMetres && `Contours every ${contourMetres} m`;
  sheet.font = `${11 * pen}px system-ui, sans-serif`;
  const inner = Math.max(length, note ? sheet.measureText(note).width : 0);
  const start = left + Math.round((inner - length) / 2);

  sheet.fillStyle = `${paper}e6`;
  sheet.beginPath();
  sheet.roundRect(20 * pen, top - 26 * pen, inner + 60 * pen, height - top + 6 * pen, 3 * pen);
  sheet.fill();
  Object.assign(sheet, { fillStyle: lettering, strokeStyle: lettering, lineWidth: 0.8 * pen, lineJoin: "miter" });
  for (let part = 0; part < barParts; part += 2)
    sheet.fillRect(start + (length * part) / barParts, top, length / barParts, 4 * pen);
  sheet.strokeRect(start, top, length, 4 * pen);
  write(sheet, "0", start, top - 10 * pen, lettering, pen);
  write(sheet, metres < 1000 ? `${metres} m` : `${metres / 1000} km`, start + length, top - 10 * pen, lettering, pen);
  if (note) write(sheet, note, left + inner / 2, top + 18 * pen, lettering, pen);
}
