/** The entry to all that shows only from close by. It is loaded when a camera first comes that near. */
import { type Texture, Vector3 } from "three";
import { sameJson } from "../../common/documents.ts";
import type { Batch } from "../gl/batch.ts";
import type { Draw, Uniforms } from "../gl/gl-context.ts";
import { bundleOf, shared, sharedShape } from "../gl/shapes.ts";
import { textureOf } from "../gl/textures.ts";
import type { Chunk } from "../land/chunk.ts";
import type { Plots } from "../land/plots.ts";
import type { Quality } from "../quality.ts";
import type { Roads } from "../roads/roads.ts";
import type { Viewpoint } from "../viewpoint.ts";
import { makeBlocks, makeStones, makeTurf } from "./close-grain.ts";
import { buildCloseModel, type Placed } from "./close-models.ts";
import { coverOf } from "./cover.ts";
import { paintFoliage } from "./foliage.ts";
import { Nearest } from "./nearest.ts";
import { closeGround, closeObject } from "./shaders.ts";

/** Of the objects that a frame may draw, this share may have their finest model, if they look so tall. */
const finestShare = 1 / 300;
const finestPixels = 45;
/** The nearest objects are picked again whenever the eye has gone about this far. */
const strideMetres = 6;
/** A bundle of copies has about so many vertices. */
const bundleVertices = 4096;

export interface Site {
  metres: number;
  plots: Plots;
  /** On the finest ground that is loaded. */
  groundAt(u: number, v: number): number | undefined;
}

function textures(): Uniforms {
  const noRoad = (): Texture => textureOf(new Uint8Array(4), 1, 1);
  const makers = { uBlocks: makeBlocks, uStones: makeStones, uTurf: makeTurf, uFoliage: paintFoliage, uRoad: noRoad };
  return Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, shared(name, make)]));
}

function shapeOf(solid: Placed, form: number): Draw["shape"] {
  return sharedShape(`close ${solid} ${form}`, () => {
    const mesh = buildCloseModel(solid, form);
    return bundleOf(mesh, Math.ceil((bundleVertices * 3) / mesh.position.length));
  });
}

export class CloseUp {
  private nearest?: Nearest;
  private pickedFor: unknown[] = [];

  constructor(private readonly site: Site) {}

  /** A chunk's ground with its finer grain, and its cover. `reach` is where the grain has faded out. */
  ground(chunk: Chunk, plain: Draw, reach: number, viewpoint: Viewpoint, quality: Quality, roads?: Roads): Draw[] {
    const uniforms = { ...plain.uniforms, ...textures(), ...roads?.markOn(chunk), uCloseReach: reach };
    return [...coverOf(chunk, uniforms, viewpoint, quality), { ...plain, source: closeGround, uniforms }];
  }

  /** All placed objects. `revision` changes with the ground and the plots that are loaded. */
  objects(viewpoint: Viewpoint, quality: Quality, revision: number): Draw[] {
    const { origin } = viewpoint;
    const { centre, radius, batches } = this.pick(viewpoint, quality, revision);
    const modelled = (batch: Batch, form: number, share: number): Draw =>
      this.finished(batch.drawAs(shapeOf(batch.solid as Placed, form), origin, share), batch.solid !== "house");
    const uHole = [centre.x - origin.u, centre.y, centre.z - origin.v, radius];
    const others = this.site.plots.draws(viewpoint, quality, (batch, share) => modelled(batch, 0, share));
    return [
      ...batches.map(({ batch, form }) => modelled(batch, form, 1)),
      ...others.map((draw) => ({ ...draw, uniforms: { ...draw.uniforms, uHole } })),
    ];
  }

  /** The same draw with bark, leaves, masonry and so on. Copies of what `grew` differ in shape. */
  finished(draw: Draw, grew: boolean): Draw {
    const uniforms = { ...draw.uniforms, ...textures(), uMetres: this.site.metres, uVariety: Number(grew) };
    return { ...draw, source: closeObject, uniforms };
  }

  dispose(): void {
    this.nearest?.dispose();
  }

  private pick({ eye, origin, focalPixels }: Viewpoint, quality: Quality, revision: number): Nearest {
    const { metres, plots, groundAt } = this.site;
    const stride = strideMetres / metres;
    const centre = new Vector3(origin.u, 0, origin.v).add(eye).divideScalar(stride).round().multiplyScalar(stride);
    const count = Math.ceil(quality.mostObjects * finestShare) + 12;
    const inputs = [...centre, count, focalPixels, revision];
    if (this.nearest && sameJson(inputs, this.pickedFor)) return this.nearest;
    const reach = Math.min((plots.tallest * focalPixels) / finestPixels, 400 / metres);
    this.nearest?.dispose();
    this.nearest = new Nearest(centre, reach, count, plots.batchesAround(centre, reach), groundAt);
    this.pickedFor = inputs;
    return this.nearest;
  }
}
