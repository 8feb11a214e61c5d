import { LinearFilter, LinearMipmapLinearFilter, WebGLRenderTarget } from "three";
import type { Place } from "./gl/batch.ts";
import type { GlContext, Uniforms } from "./gl/gl-context.ts";
import { screenShape } from "./gl/shapes.ts";
import { directionOf, type Sun } from "./orbit.ts";
import type { Quality } from "./quality.ts";
import type { Overview, Square, World } from "./world.ts";

/** A render target, and what it was baked from. */
interface Baked {
  target: WebGLRenderTarget;
  inputs: unknown[];
}

/** Shadows and ambient occlusion, baked once for a terrain and a sun, so that a frame only looks them up. */
export class LightMaps {
  private light?: Baked;
  private farLight?: Baked;
  private shade?: Baked;

  /** Bakes what is out of date. */
  update(glContext: GlContext, world: World, sun: Sun, quality: Quality): void {
    const { casters } = world;
    const uSun = directionOf(sun);

    const bakeFrom = (overview: Overview | undefined, before: Baked | undefined): Baked | undefined => {
      const inputs = [glContext, overview, sun];
      const side = Math.min(quality.lightSide, overview?.texture.image.width ?? 0);
      if (isCurrent(before, inputs, side)) return before;
      discard(before);
      if (!overview) return undefined;
      const { world: dimensions } = world.content.input.doc;
      const uOverview = overview.texture;
      uOverview.minFilter = uOverview.magFilter = LinearFilter;
      uOverview.internalFormat = glContext.filtersFloats ? "R32F" : "R16F";
      const sea = world.content.flooded ? dimensions.seaLevel : -1e9;
      const uBake = [dimensions.height / dimensions.size / overview.side, sea, 1 / side];
      const target = new WebGLRenderTarget(side, side, { depthBuffer: false });
      glContext.drawInto(target, [{ program: "bake", shape: screenShape() }], { uSun, uOverview, uBake });
      return { target, inputs };
    };
    this.light = bakeFrom(world.overview, this.light);
    this.farLight = bakeFrom(world.farOverview, this.farLight);

    const shadeInputs = [glContext, casters, sun];
    if (!isCurrent(this.shade, shadeInputs, 0)) this.shade = discard(this.shade);
    if (casters?.batches.length && !this.shade && quality.bakesShade) {
      const options = { depthBuffer: false, generateMipmaps: true, minFilter: LinearMipmapLinearFilter };
      const { square, batches } = casters;
      this.shade = { target: new WebGLRenderTarget(2048, 2048, options), inputs: shadeInputs };
      const draws = batches.map((batch) => batch.drawShadows(square));
      glContext.drawInto(this.shade.target, draws, { uSun, uShadeArea: areaOf(padded(square), square) });
    }
  }

  uniforms(glContext: GlContext, world: World, origin: Place): Uniforms {
    return {
      uLight: this.light?.target.texture ?? glContext.white,
      uShade: this.shade?.target.texture ?? glContext.white,
      uLightArea: areaOf(world.overview, origin),
      uShadeArea: areaOf(world.casters && padded(world.casters.square), origin),
      uFarLight: this.farLight?.target.texture ?? glContext.white,
      uFarLightArea: areaOf(world.farOverview, origin),
    };
  }

  dispose(): void {
    this.light = discard(this.light);
    this.farLight = discard(this.farLight);
    this.shade = discard(this.shade);
  }
}

function isCurrent(baked: Baked | undefined, inputs: unknown[], leastSide: number): boolean {
  return !!baked && baked.target.width >= leastSide && inputs.every((input, index) => input === baked.inputs[index]);
}

function discard(baked: Baked | undefined): undefined {
  baked?.target.dispose();
  return undefined;
}

/** With a clear border, or shadows at the edge would run on over the land beyond. */
function padded({ u, v, side }: Square): Square {
  return { u: u - side * 0.03, v: v - side * 0.03, side: side * 1.06 };
}

function areaOf(square: Square | undefined, origin: Place): number[] {
  return square ? [square.u - origin.u, square.v - origin.v, 1 / square.side] : [0, 0, 1];
}
