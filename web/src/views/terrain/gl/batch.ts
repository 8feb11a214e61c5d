import type { DataTexture, Vector3 } from "three";
import type { Draw, Uniforms } from "./gl-context.ts";
import { outlines, type Solid } from "./models.ts";
import { modelShape, shadowShape } from "./shapes.ts";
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
    return this.drawAs(modelShape(this.solid, near), origin, share, { uShaded: Number(this.solid === "slab") });
  }

  /** The same with any bundle of copies. */
  drawAs(shape: Draw["shape"], origin: Place, share = 1, extra?: Uniforms): Draw {
    const count = Math.ceil(this.count * share);
    const copies: number = shape.userData.copies;
    const uBatch = [this.corner.u - origin.u, this.corner.v - origin.v, count, copies];
    const uniforms = { uShaded: 0, uHole: [0, 0, 0, 0], ...extra, uBatch, uInstances: this.texture };
    return { program: "object", shape, instances: Math.ceil(count / copies), uniforms };
  }

  drawShadows(origin: Place): Draw {
    return { ...this.drawAs(shadowShape(), origin, 1, { uOutline: outlines[this.solid] }), program: "caster" };
  }

  /** The copies whose feet are within a distance of a point. */
  within({ x, y, z }: Vector3, reach: number): { instance: Instance; distance: number }[] {
    const data = this.texture.image.data as Float32Array;
    const found: ReturnType<Batch["within"]> = [];
    for (let i = 0; i < this.count * floatsPerInstance; i += floatsPerInstance) {
      const field = (offset: number): number => data[i + offset] as number;
      const [u, v] = [this.corner.u + field(0), this.corner.v + field(2)];
      const distance = Math.sqrt((u - x) ** 2 + (field(1) - y) ** 2 + (v - z) ** 2);
      if (distance >= reach) continue;
      const look = { size: field(3), tint: [4, 5, 6].map(field), radians: field(7) };
      found.push({ instance: { solid: this.solid, u, y: field(1), v, ...look }, distance });
    }
    return found;
  }

  dispose(): void {
    this.texture.dispose();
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
