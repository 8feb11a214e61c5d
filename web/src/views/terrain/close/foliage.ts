/** Paints the cut-outs that plants are made of. Red is their shade, green marks petals, and blue is what they cover. */
import { type DataTexture, LinearMipmapLinearFilter } from "three";
import { textureOf } from "../gl/textures.ts";
import { type Dice, diceOf } from "./mesh.ts";

type Pen = CanvasRenderingContext2D;

const cell = 256;
const painters = { bough, whorl, leaves, frond, grass, flowers };
const sprigs = Object.keys(painters);
export type Sprig = keyof typeof painters;

/** Where a point of a sprig lies in the picture. It grows from (0.5, 0) toward (0.5, 1). */
export function sprigAt(sprig: Sprig, across: number, along: number): [number, number] {
  return [(sprigs.indexOf(sprig) + across) / sprigs.length, along];
}

export function paintFoliage(): DataTexture {
  const [width, height] = [cell * sprigs.length, cell];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as Pen;
  pen.fillRect(0, 0, width, height);
  Object.values(painters).forEach((paint, index) => {
    pen.setTransform(cell, 0, 0, cell, (index + 0.5) * cell, 0);
    paint(pen, diceOf(index));
  });
  const texture = textureOf(pen.getImageData(0, 0, width, height).data, width, height);
  return Object.assign(texture, { generateMipmaps: true, minFilter: LinearMipmapLinearFilter });
}

/** A pointed leaf, needle or blade. The angle is from the sprig's own direction. Gives its tip. */
function blade(pen: Pen, [x, y]: Spot, angle: number, length: number, width: number, shade: number, petal = 0): Spot {
  const [dx, dy] = [Math.sin(angle), Math.cos(angle)];
  const tip: Spot = [x + dx * length, y + dy * length];
  const [midX, midY] = [x + dx * length * 0.35, y + dy * length * 0.35];
  pen.fillStyle = `rgb(${shade * 255},${petal * 255},255)`;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.quadraticCurveTo(midX + dy * width, midY - dx * width, ...tip);
  pen.quadraticCurveTo(midX - dy * width, midY + dx * width, x, y);
  pen.fill();
  return tip;
}

type Spot = [x: number, y: number];

function between([x, y]: Spot, [toX, toY]: Spot, share: number): Spot {
  return [x + (toX - x) * share, y + (toY - y) * share];
}

function bough(pen: Pen, dice: Dice): void {
  blade(pen, [0, 0], 0, 0.98, 0.03, 0.25);
  for (let along = 0.08; along < 0.92; along += 0.03) {
    const side = Math.round(along / 0.03) % 2 ? 1 : -1;
    const length = Math.min(along * 1.2 + 0.1, (1 - along) * 0.85 + 0.02, 0.5) * dice(0.7, 1.1);
    const angle = side * dice(0.75, 1.05);
    const tip = blade(pen, [0, along], angle, length, 0.03, 0.35);
    for (let far = 0; far < length; far += 0.008) {
      const shade = dice(0.25, 0.55) + (far / length) * 0.3 + along * 0.15;
      blade(pen, between([0, along], tip, far / length), angle + dice(-1, 1), dice(0.035, 0.075), 0.014, shade);
    }
  }
}

/** A ring of boughs from above. */
function whorl(pen: Pen, dice: Dice): void {
  pen.translate(0, 0.5);
  for (let i = 0; i < 11; i++) {
    pen.save();
    pen.rotate(i * 0.571 + dice(-0.12, 0.12));
    pen.scale(0.26, dice(0.36, 0.49));
    bough(pen, dice);
    pen.restore();
  }
}

function leaves(pen: Pen, dice: Dice): void {
  for (let twig = 0; twig < 34; twig++) {
    const [angle, reach] = [twig * 2.4, Math.sqrt(1 - twig / 34) * dice(0.3, 0.39)];
    const [x, y] = blade(pen, [0, 0.5], angle, reach, 0.006, 0.15);
    const light = dice(0.35, 0.7);
    for (let leaf = 0; leaf < 15; leaf++) {
      const spot: Spot = [x + dice(-0.05, 0.05), y + dice(-0.05, 0.05)];
      blade(pen, spot, angle + dice(-1.8, 1.8), dice(0.04, 0.06), 0.028, light + dice(-0.15, 0.25));
    }
  }
}

function frond(pen: Pen, dice: Dice): void {
  for (let along = 0.1; along < 0.88; along += 0.022) {
    const length = 0.5 * Math.sin((along * 0.85 + 0.12) * Math.PI) ** 0.6;
    for (const side of [-1, 1]) {
      blade(pen, [0, along], side * (1.42 - along * 0.3), length * dice(0.85, 1), 0.017, dice(0.4, 0.75));
    }
  }
  blade(pen, [0, -0.3], 0, 1.28, 0.04, 0.85);
}

function grass(pen: Pen, dice: Dice): void {
  for (let i = 0; i < 64; i++) {
    const x = dice(-0.3, 0.3);
    const length = dice(0.4, 1.1) * (1 - Math.abs(x) * 1.3);
    blade(pen, [x, -0.12], x * 0.7 + dice(-0.26, 0.26), length, 0.015, dice(0.3, 0.8));
  }
}

function flowers(pen: Pen, dice: Dice): void {
  for (let i = 0; i < 5; i++) {
    const head = blade(pen, [dice(-0.2, 0.2), -0.1], dice(-0.2, 0.2), dice(0.7, 1), 0.012, 0.5);
    for (let petal = 0; petal < 7; petal++) blade(pen, head, petal * 0.9, 0.035, 0.022, 0.7, 1);
  }
  grass(pen, dice);
}
