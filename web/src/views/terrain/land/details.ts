import { contentsOf } from "../../common/contents.ts";
import type { CloseUp, Site } from "../close/close-up.ts";
import type { Draw } from "../gl/gl-context.ts";
import type { Quality } from "../quality.ts";
import type { Roads } from "../roads/roads.ts";
import type { Viewpoint } from "../viewpoint.ts";
import type { Content } from "../world.ts";
import type { Selection } from "./quadtree.ts";

type Seen = Selection["visible"][number];

/** The close-up fades out where a pixel covers this many metres, and at this many map widths at the latest. */
const coarsestMetres = 1.5;
const longestReach = 0.5;

/** Once any view has loaded it, the world after an edit has it from its first frame. */
let closeUpCode: typeof import("../close/close-up.ts") | undefined;

/** What the first picture goes without, and is loaded when it is called for: the close-up, and roads. */
export class Details {
  /** Counts the changes to what objects there are, and to the ground that they stand on. */
  revision = 0;
  private closeUp?: CloseUp;
  private roads?: Roads;

  constructor(
    private readonly content: Content,
    private readonly site: Site,
  ) {}

  /** Says whether it had to be loaded now. */
  async growCloseUp(viewpoint: Viewpoint, visible: Seen[]): Promise<boolean> {
    // A large chunk's box may be near although its ground is not.
    if (closeUpCode || !visible.some((seen) => seen.chunk.address.level > 1 && this.isClose(seen, viewpoint)))
      return false;
    closeUpCode = await import("../close/close-up.ts");
    return true;
  }

  /** The same for roads. */
  async growRoads(signal: AbortSignal): Promise<boolean> {
    const { input } = this.content;
    if (this.roads || !input.doc.shapes) return false;
    const { layers } = await contentsOf(input.engine, input.doc);
    if (!layers.some(({ name }) => name === "map.bridge")) return false;
    const roads = await (await import("../roads/roads.ts")).loadRoads(input, signal);
    this.roads ??= roads;
    return true;
  }

  /** Placed objects and bridges. */
  objects(viewpoint: Viewpoint, quality: Quality, visible: Seen[]): Draw[] {
    const closeUp = this.closeUpFor(visible[0], viewpoint, quality);
    const bridges = this.roads?.draws(viewpoint.origin) ?? [];
    if (!closeUp) return [...bridges, ...this.site.plots.draws(viewpoint, quality)];
    return [
      ...bridges.map((draw) => closeUp.finished(draw, false)),
      ...closeUp.objects(viewpoint, quality, this.revision),
    ];
  }

  /** A chunk's ground: the `plain` one, unless it is close. */
  ground(seen: Seen, plain: Draw, viewpoint: Viewpoint, quality: Quality): Draw[] {
    const closeUp = this.closeUpFor(seen, viewpoint, quality);
    return closeUp?.ground(seen.chunk, plain, this.reach(viewpoint), viewpoint, quality, this.roads) ?? [plain];
  }

  dispose(): void {
    this.closeUp?.dispose();
    this.roads?.dispose();
  }

  private closeUpFor(seen: Seen | undefined, viewpoint: Viewpoint, quality: Quality): CloseUp | undefined {
    if (!closeUpCode || !quality.closeUp || !seen || !this.isClose(seen, viewpoint)) return undefined;
    this.closeUp ??= new closeUpCode.CloseUp(this.site);
    return this.closeUp;
  }

  private isClose({ magnification }: Seen, viewpoint: Viewpoint): boolean {
    return !this.content.drape && viewpoint.focalPixels / magnification < this.reach(viewpoint);
  }

  private reach({ focalPixels }: Viewpoint): number {
    return Math.min((focalPixels * coarsestMetres) / this.site.metres, longestReach);
  }
}
