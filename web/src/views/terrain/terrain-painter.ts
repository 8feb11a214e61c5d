/** The entry to the 3D code, which brings three.js with it and is loaded only when a 3D view is shown. */
import type { JobOptions } from "../../../../wasm/src/entries/engine.ts";
import { contentsOf } from "../common/contents.ts";
import type { Ground } from "../common/ground.ts";
import type { Palette } from "../common/palette.ts";
import type { Painter, Pass } from "../common/refiner.ts";
import { FrameDrawer, type Screen } from "./frame-drawer.ts";
import { groundOf } from "./ground.ts";
import { Land } from "./land/land.ts";
import { TileWorld } from "./tile-world.ts";
import { Viewpoint } from "./viewpoint.ts";
import type { Content, Relief, Shot, World } from "./world.ts";

export { NoWebGlError } from "./gl/gl-context.ts";

export interface TerrainHost extends Omit<Screen, "world"> {
  content(): Content;
}

/** A slow renderer starts its still only once nothing has changed for this long. */
const restMilliseconds = 180;

/** Keeps a world loaded for what the view shows, and has it drawn: roughly at once, and well when at rest. */
export class TerrainPainter implements Painter {
  private world?: World;
  private readonly drawer: FrameDrawer;
  private changedAt = 0;
  private untilChange = new AbortController();

  constructor(private readonly host: TerrainHost) {
    this.drawer = new FrameDrawer({ ...host, world: () => this.world });
  }

  get palette(): Palette | undefined {
    return this.world?.palette;
  }

  /** Whether frames come quickly enough to animate. */
  get fluent(): boolean {
    return !this.drawer.struggles;
  }

  get hasWater(): boolean {
    return this.world?.hasWater ?? false;
  }

  get relief(): Relief | undefined {
    return this.world?.relief;
  }

  /** For a view of that size in CSS pixels. */
  ground(box: { width: number; height: number }): Ground | undefined {
    const shot = this.host.shot();
    const relief = shot.framing ?? this.relief;
    return relief && groundOf(shot, relief, box);
  }

  isQuick(): boolean {
    return false;
  }

  async preview(pass: Pass, untilEdit: AbortSignal): Promise<void> {
    this.changedAt = performance.now();
    this.untilChange.abort();
    const content = this.host.content();
    const kept = this.world?.content === content && (pass.draft || !this.world.draft) ? this.world : undefined;
    const world = kept ?? worldOf(content);
    const isFirst = !this.world;
    try {
      await Promise.all([world.sketch(this.host.shot(), pass), isFirst && this.warmUp(content, pass.signal)]);
      if (!kept && this.world?.hasBackdrop) await world.sketchBackdrop?.(this.host.shot(), pass);
      pass.signal.throwIfAborted();
    } catch (error) {
      if (world !== this.world) world.dispose();
      throw error;
    }
    if (!kept && this.world) {
      world.succeed?.(this.world);
      this.world.dispose();
    }
    this.world = world;
    const drawn = this.drawer.quickFrame();
    // A camera that keeps moving leaves no rest for `refine`, so the world also gains detail here.
    // And the engine need not stand idle while a GPU draws the first frame. Software needs the processor for that.
    const growsEarly = isFirst && world.isRough && this.fluent;
    await Promise.all([drawn, (kept || growsEarly) && this.grow(world, untilEdit)]);
  }

  async refine({ signal }: Pass, untilEdit: AbortSignal): Promise<{ draft: boolean }> {
    const { world } = this;
    if (!world) return { draft: false };
    do {
      signal.throwIfAborted();
      await this.drawer.showProgress();
    } while (await this.grow(world, untilEdit));
    if (!this.fluent) {
      // A still of a draft would take the processor from the slow filters.
      if (world.draft) return world;
      await new Promise((resolve) => setTimeout(resolve, this.changedAt + restMilliseconds - performance.now()));
    }
    await this.drawer.still(signal, !world.draft);
    return world;
  }

  async simulate(options: JobOptions): Promise<unknown> {
    return this.world?.simulate(options);
  }

  /** Draws what is loaded from where the camera is now, with the water moved on by some seconds. */
  async redraw(seconds = 0): Promise<void> {
    this.untilChange.abort();
    this.drawer.seconds += seconds;
    if (this.world) await this.drawer.quickFrame();
  }

  /** Sharpens the light of the still on show until anything changes, and says whether that was finished. */
  async gather(must: boolean): Promise<boolean> {
    this.untilChange.abort();
    this.untilChange = new AbortController();
    const { signal } = this.untilChange;
    await new Promise((resolve) => setTimeout(resolve, this.changedAt + restMilliseconds - performance.now()));
    return !signal.aborted && this.drawer.gather(signal, must);
  }

  /** It has a world of its own, so the view may go on changing meanwhile. */
  async picture(size: Shot["size"], options: JobOptions): Promise<Blob> {
    const [content, shot] = [this.host.content(), { ...this.host.shot(), size }];
    const { drawPicture } = await import("./gather/picture.ts");
    return drawPicture(worldOf(content), shot, this.drawer.seconds, options);
  }

  rest(): void {
    this.untilChange.abort();
    this.world?.dispose();
    this.world = undefined;
    this.drawer.release();
  }

  /** Opening the context holds up the page, so the engine is first given the time to start on the sketch. */
  private async warmUp({ input }: Content, signal: AbortSignal): Promise<void> {
    await contentsOf(input.engine, input.doc);
    await new Promise((resolve) => setTimeout(resolve));
    if (!signal.aborted) await this.drawer.warmUp();
  }

  private grow(world: World, signal: AbortSignal): Promise<boolean> {
    return world.grow(new Viewpoint(this.host.shot(), world), this.drawer.governor.still(), signal);
  }
}

function worldOf(content: Content): World {
  return content.mode === "tiles" ? new TileWorld(content) : new Land(content);
}
