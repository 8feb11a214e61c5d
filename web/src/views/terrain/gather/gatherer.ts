import {
  DepthTexture,
  HalfFloatType,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  RedFormat,
  type Vector3,
  WebGLRenderTarget,
} from "three";
import { clamp } from "../../common/numbers.ts";
import { composeFrame } from "../frame.ts";
import type { ContextLender } from "../gl/context-lender.ts";
import type { Draw, GlContext, Source, Uniforms } from "../gl/gl-context.ts";
import { screenShape } from "../gl/shapes.ts";
import type { LightMaps } from "../light-maps.ts";
import type { Quality } from "../quality.ts";
import { Viewpoint } from "../viewpoint.ts";
import type { Shot, World } from "../world.ts";
import { castersOf } from "./casters.ts";
import { type LightView, lightViewOf, sightOf } from "./light-view.ts";
import { type Sample, sampleOf } from "./samples.ts";
import { adding, showing, variantOf } from "./shaders.ts";

export interface Subject {
  lender: ContextLender;
  world: World;
  shot: Shot;
  quality: Quality;
  lights: LightMaps;
  /** The water's clock. */
  seconds: number;
  signal: AbortSignal;
}

/** A rectangle of the picture, and the mean of its frames so far. */
interface Piece {
  left: number;
  top: number;
  draws: Draw[];
  uniforms: Uniforms;
  mean: WebGLRenderTarget;
}

/** Every WebGL 2 takes a texture this wide. */
const widestPiece = 2048;

/**
 * Averages frames that each see another point of every pixel, of the sun and of the sky. A frame is drawn in pieces,
 * each in a turn of its own, so that none keeps the GPU, or other views, for long.
 */
export class Gatherer {
  /** How many frames are in the mean. */
  count = 0;

  private glContext?: GlContext;
  private readonly targets: WebGLRenderTarget[] = [];
  private readonly pieces: Piece[] = [];
  private readonly width: number;
  private readonly height: number;
  private readonly frame: WebGLRenderTarget;
  private readonly viewpoint: Viewpoint;
  private readonly casters: Draw[];
  private readonly depths: WebGLRenderTarget[] = [];

  constructor(private readonly subject: Subject) {
    const { world, shot, quality, seconds } = subject;
    const { width, height } = shot.size;
    this.width = Math.ceil(width / Math.ceil(width / widestPiece));
    const mostRows = Math.min(widestPiece, quality.piecePixels / this.width);
    this.height = Math.ceil(height / Math.ceil(height / mostRows));
    this.frame = this.target({});
    for (let top = 0; top < height; top += this.height) {
      const band = new Viewpoint(shot, world, [top / height, (top + this.height) / height]);
      const { draws, uniforms } = composeFrame(world, shot, band, quality, seconds);
      const lit = draws.map((draw) => variantOf(draw, "lit"));
      for (let left = 0; left < width; left += this.width) {
        const mean = this.target({ type: HalfFloatType, depthBuffer: false });
        this.pieces.push({ left, top, draws: lit, uniforms, mean });
      }
    }
    this.viewpoint = new Viewpoint(shot, world);
    this.casters = castersOf(world, this.viewpoint, quality, Math.sqrt(width * height)).map((draw) =>
      variantOf(draw, "depth"),
    );
  }

  /** Compiles the programs and bakes what all frames share. */
  prepare(): Promise<void> {
    const { world, shot, quality, lights } = this.subject;
    return this.turn(async (glContext) => {
      if (!glContext.drawsFloats) throw new Error("This browser's WebGL cannot average frames.");
      lights.update(glContext, world, shot.sun, { ...quality, bakesShade: false });
      const side = clamp(Math.sqrt(shot.size.width * shot.size.height) * 2.8, 256, glContext.largestSide);
      for (const share of [1, 0.5]) this.depths.push(this.depthTarget(Math.ceil(Math.min(side, 4096) * share)));
      const draws = [...this.casters, ...this.pieces.flatMap((piece) => piece.draws)];
      await glContext.prepare([...new Set(draws.flatMap(({ source }) => source ?? []))], this.frame);
    });
  }

  /** `onProgress` is told what share of this frame is drawn. */
  async addFrame(onProgress?: (share: number) => void): Promise<void> {
    const { world, shot, quality, lights } = this.subject;
    const sample = sampleOf(this.count, quality.gatheredFrames, shot.sun);
    const [sunDepths, skyDepths] = this.depths as [WebGLRenderTarget, WebGLRenderTarget];
    const sun = await this.drawDepths(sunDepths, sample.sun);
    const sky = await this.drawDepths(skyDepths, sample.sky);
    for (const [index, piece] of this.pieces.entries()) {
      await this.turn(async (glContext) => {
        glContext.drawInto(this.frame, piece.draws, {
          ...piece.uniforms,
          ...this.lensOf(piece, sample),
          ...lights.uniforms(glContext, world, this.viewpoint.origin),
          uShade: glContext.white,
          uSunDepths: sunDepths.depthTexture,
          uSkyDepths: skyDepths.depthTexture,
          uToSun: sun.toLight,
          uToSky: sky.toLight,
          uSunFit: sun.fit,
          uSkyFit: sky.fit,
          uTexels: [sun.texel, sky.texel, (this.count * 0.618034) % 1],
        });
        const added = { uFrame: this.frame.texture, uWeight: 1 / (this.count + 1) };
        glContext.drawInto(piece.mean, screenDraw(adding), added, this.count > 0);
        await glContext.finished();
      });
      onProgress?.((index + 1) / this.pieces.length);
    }
    this.count++;
  }

  /** Lays the mean over what a canvas of the picture's size shows. */
  show(surface: () => CanvasRenderingContext2D, opacity = 1): Promise<void> {
    const { width, height } = this;
    return this.turn((glContext) => {
      const to = surface();
      to.globalAlpha = opacity;
      for (const { left, top, mean } of this.pieces) {
        glContext.drawFrame(screenDraw(showing), { uFrame: mean.texture }, width, height);
        const { canvas, lost } = glContext;
        if (!lost) to.drawImage(canvas, 0, canvas.height - height, width, height, left, top, width, height);
      }
      to.globalAlpha = 1;
    });
  }

  dispose(): void {
    for (const target of this.targets) target.dispose();
  }

  private async drawDepths(target: WebGLRenderTarget, toward: Vector3): Promise<LightView> {
    const { world, lights } = this.subject;
    const view = lightViewOf(sightOf(world, this.viewpoint), toward, target.width);
    await this.turn(async (glContext) => {
      const shared = { ...this.pieces[0]?.uniforms, ...lights.uniforms(glContext, world, this.viewpoint.origin) };
      glContext.drawInto(target, this.casters, { ...shared, uViewProjection: view.toLight, uFit: view.fit });
      if (glContext.software) await glContext.finished();
    });
    return view;
  }

  /** Narrows a band's lens to a piece, and shifts it by part of a pixel. */
  private lensOf({ left, uniforms }: Piece, { shift }: Sample): Uniforms {
    const { width, height } = this;
    const whole = this.subject.shot.size.width;
    const crop = new Matrix4()
      .makeScale(whole / width, 1, 1)
      .setPosition((whole - width - 2 * (left + shift[0])) / width, (2 * shift[1]) / height, 0);
    return {
      uViewProjection: crop.clone().multiply(uniforms.uViewProjection as Matrix4),
      uScreenToRay: (uniforms.uScreenToRay as Matrix4).clone().multiply(crop.invert()),
    };
  }

  private turn(work: (glContext: GlContext) => void | Promise<void>): Promise<void> {
    const { lender, signal } = this.subject;
    // Checked first too, since a turn would open a context for a view that has let go of it.
    signal.throwIfAborted();
    return lender.turn((glContext) => {
      signal.throwIfAborted();
      this.glContext ??= glContext;
      if (glContext !== this.glContext)
        throw new Error("The browser lost its WebGL context while drawing the picture.");
      return work(glContext);
    });
  }

  private target(options: object, width = this.width, height = this.height): WebGLRenderTarget {
    const target = new WebGLRenderTarget(width, height, options);
    this.targets.push(target);
    return target;
  }

  private depthTarget(side: number): WebGLRenderTarget {
    const depthTexture = new DepthTexture(side, side);
    depthTexture.compareFunction = LessEqualCompare;
    depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
    return this.target({ depthTexture, format: RedFormat }, side, side);
  }
}

function screenDraw(source: Source): Draw[] {
  return [{ program: "sky", source, shape: screenShape() }];
}
