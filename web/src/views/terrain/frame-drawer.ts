import { nextFrame } from "../common/next-frame.ts";
import { composeFrame } from "./frame.ts";
import { type ContextLender, contextLenders } from "./gl/context-lender.ts";
import type { GlContext } from "./gl/gl-context.ts";
import { LightMaps } from "./light-maps.ts";
import { Governor, type Quality } from "./quality.ts";
import { type Band, Viewpoint } from "./viewpoint.ts";
import type { Shot, World } from "./world.ts";

export interface Screen {
  /** Asked at the moment of drawing, so that a frame never shows what has since been freed. */
  world(): World | undefined;
  shot(): Shot;
  surface(): CanvasRenderingContext2D;
  painted(width: number, height: number, final: boolean): void;
}

/** On a slow renderer a still is drawn in bands of about this many pixels, so that it can be given up midway. */
const bandPixels = 160_000;
const progressMilliseconds = 400;

/** Draws a view's frames on the shared context, and copies them to the view's own canvas. */
export class FrameDrawer {
  readonly governor = new Governor();
  /** The water's clock. */
  seconds = 0;

  private readonly lights = new LightMaps();
  private lease?: { value: ContextLender; release(): void };
  private waiting?: Promise<void>;
  /** The moment that the canvas shows. */
  private shown: unknown[] = [];
  private shownStage = "";
  private shownAt = 0;
  private tooSlowToGather = false;

  constructor(private readonly screen: Screen) {}

  get struggles(): boolean {
    return this.governor.struggles(this.viewPixels);
  }

  /** Draws a frame as good as there is time for, unless the canvas shows it already. Calls that wait share one. */
  quickFrame(): Promise<void> {
    this.waiting ??= this.drawQuickly();
    return this.waiting;
  }

  /** While a world loads: draws it once it looks quite different, and on a quick renderer also now and then. */
  async showProgress(): Promise<void> {
    const isDue = !this.struggles && performance.now() - this.shownAt > progressMilliseconds;
    if (isDue) this.shown = [];
    if (isDue || this.stage() !== this.shownStage) await this.quickFrame();
  }

  /** Has the programs compiled, which takes no world, and so can go on while one is sampled. */
  async warmUp(): Promise<void> {
    this.lease ??= contextLenders.acquire();
    // If this fails, the first frame says so.
    await this.lease.value.turn(({ software }) => this.governor.meet(software)).catch(() => undefined);
  }

  /** Draws the best picture, and shows it once it is whole. */
  async still(signal: AbortSignal, final: boolean): Promise<void> {
    const { width, height } = this.screen.shot().size;
    const bands = this.struggles ? Math.ceil((width * height) / bandPixels) : 1;
    const rows = Math.ceil(height / bands);
    const moment = this.moment();
    const sheet = Object.assign(document.createElement("canvas"), { width, height });
    for (let top = 0; top < height; top += rows) {
      await this.turn(async (glContext) => {
        signal.throwIfAborted();
        const band: Band = [top / height, (top + rows) / height];
        const drawn = await this.draw(glContext, this.governor.still(), width, rows, band);
        const context = sheet.getContext("2d");
        if (drawn && context) copy(glContext, width, rows, context, top, rows);
      });
    }
    signal.throwIfAborted();
    this.screen.surface().drawImage(sheet, 0, 0);
    sheet.width = 0;
    this.shown = moment;
    this.screen.painted(width, height, final);
  }

  /** Sharpens the still that the canvas shows, if the machine is quick or it `must`. Says whether it did. */
  async gather(signal: AbortSignal, must: boolean): Promise<boolean> {
    if (!must && (this.struggles || this.tooSlowToGather)) return false;
    const { sharpen } = await import("./gather/sharpen.ts");
    const [world, lender] = [this.screen.world(), this.lease?.value];
    if (!world || !lender || signal.aborted) return false;
    const { lights, seconds } = this;
    const subject = {
      lender,
      world,
      shot: this.screen.shot(),
      quality: this.governor.still(),
      lights,
      seconds,
      signal,
    };
    this.tooSlowToGather = !(await sharpen(subject, () => this.screen.surface(), must));
    return !this.tooSlowToGather;
  }

  /** Frees the baked light, and this view's share of the context. */
  release(): void {
    this.shown = [];
    this.lights.dispose();
    this.lease?.release();
    this.lease = undefined;
  }

  private get viewPixels(): number {
    const { width, height } = this.screen.shot().size;
    return width * height;
  }

  private async drawQuickly(): Promise<void> {
    await (this.governor.software ? undefined : nextFrame(250));
    const { waiting } = this;
    const begin = (): void => {
      if (this.waiting === waiting) this.waiting = undefined;
    };
    await this.turn(async (glContext) => {
      begin();
      const moment = this.moment();
      if (moment.every((part, index) => part === this.shown[index])) return;
      const [start, stage] = [performance.now(), this.stage()];
      const { size } = this.screen.shot();
      const quality = this.governor.moving(this.viewPixels);
      const [width, height] = [Math.ceil(size.width * quality.scale), Math.ceil(size.height * quality.scale)];
      if (!(await this.draw(glContext, quality, width, height))) return;
      const context = this.screen.surface();
      copy(glContext, width, height, context, 0, context.canvas.height);
      [this.shown, this.shownStage, this.shownAt] = [moment, stage, performance.now()];
      this.screen.painted(width, height, false);
      const record = (): void => this.governor.record(performance.now() - start, size.width * size.height);
      // A GPU that falls behind delays the page's next frame, which is the only measure of it that costs nothing.
      if (glContext.software) record();
      else requestAnimationFrame(record);
    }).finally(begin);
  }

  private stage(): string {
    const world = this.screen.world();
    return [world?.isRough, world?.hasBackdrop].join();
  }

  /** All that a frame depends on, but for the detail that is still arriving. */
  private moment(): unknown[] {
    const { orbit, sun, mist, air, size, framing } = this.screen.shot();
    const world = this.screen.world();
    return [world, world?.block, this.stage(), framing, orbit, sun, mist, air, size.width, size.height, this.seconds];
  }

  private async turn(work: (glContext: GlContext) => Promise<void>): Promise<void> {
    // A straggler must not take a new share of the context for a view that has gone to rest.
    if (!this.screen.world()) return;
    this.lease ??= contextLenders.acquire();
    await this.lease.value.turn((glContext) => {
      this.governor.meet(glContext.software);
      return work(glContext);
    });
  }

  /** Says whether the context now holds a picture that is still wanted. */
  private async draw(
    glContext: GlContext,
    quality: Quality,
    width: number,
    height: number,
    band?: Band,
  ): Promise<boolean> {
    const world = this.screen.world();
    if (!world) return false;
    const shot = this.screen.shot();
    const viewpoint = new Viewpoint(shot, world, band);
    this.lights.update(glContext, world, shot.sun, quality);
    const { draws, uniforms } = composeFrame(world, shot, viewpoint, quality, this.seconds);
    glContext.drawFrame(
      draws,
      { ...uniforms, ...this.lights.uniforms(glContext, world, viewpoint.origin) },
      width,
      height,
    );
    if (glContext.software || (band && this.struggles)) await glContext.finished();
    return !glContext.lost && this.screen.world() !== undefined;
  }
}

/** Copies the context's bottom left corner to rows of a canvas, across its whole width. */
function copy(
  glContext: GlContext,
  width: number,
  height: number,
  to: CanvasRenderingContext2D,
  top: number,
  rows: number,
): void {
  to.drawImage(glContext.canvas, 0, glContext.canvas.height - height, width, height, 0, top, to.canvas.width, rows);
}
