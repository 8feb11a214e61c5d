import type { DataTexture } from "three";
import type { Draw } from "./gl-context.ts";
import { outlines, type Solid } from "./models.ts";
import { copiesPerBundle, modelShape, shadowShape } from "./shapes.ts";
import { textureOf } from "./textures.ts";

export interface Instance {
  solid: Solid;
  /** In map widths. */
  u: number;
  y: number;
  v: number;
  size: number;
  radians: number;
  /** Multiplies the model's linear colours. */
  tint: number[];
}

export interface Place {
  u: number;
  v: number;
}

const textureWidth = 512;
const floatsPerInstance = 8;

/** Copies of one model that stand near each other. Their places are kept relative to a corner, for precision. */
export class Batch {
  readonly count: number;
  readonly meanSize: number;
  private readonly texture: DataTexture;

  constructor(
    readonly solid: Solid,
    private readonly corner: Place,
    instances: Instance[],
  ) {
    this.count = instances.length;
    this.meanSize = instances.reduce((sum, { size }) => sum + size, 0) / this.count;
    const rows = Math.ceil((this.count * 2) / textureWidth);
    const data = new Float32Array(rows * textureWidth * 4);
    instances.forEach(({ u, y, v, size, tint, radians }, index) => {
      data.set([u - corner.u, y, v - corner.v, size, ...tint, radians], index * floatsPerInstance);
    });
    this.texture = textureOf(data, textureWidth, rows);
  }

  /** Draws the first `share` of the copies. */
  draw(origin: Place, near: boolean, share = 1): Draw {
    const extra = { uShaded: Number(this.solid === "slab") };
    return { program: "object", shape: modelShape(this.solid, near), ...this.bind(origin, share, extra) };
  }

  drawShadows(origin: Place): Draw {
    return { program: "caster", shape: shadowShape(), ...this.bind(origin, 1, { uOutline: outlines[this.solid] }) };
  }

  dispose(): void {
    this.texture.dispose();
  }

  private bind(origin: Place, share: number, extra: object): Pick<Draw, "uniforms" | "instances"> {
    const count = Math.ceil(this.count * share);
    const uBatch = [this.corner.u - origin.u, this.corner.v - origin.v, count, copiesPerBundle];
    return { instances: Math.ceil(count / copiesPerBundle), uniforms: { ...extra, uBatch, uInstances: this.texture } };
  }
}

export function batchesOf(corner: Place, instances: Instance[]): Batch[] {
  const solids = new Set(instances.map(({ solid }) => solid));
  return [...solids].map(
    (solid) =>
      new Batch(
        solid,
        corner,
        instances.filter((each) => each.solid === solid),
      ),
  );
}
