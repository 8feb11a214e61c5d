import type { JobOptions } from "../../../../wasm/src/entries/engine.ts";
import { clamp } from "../common/numbers.ts";
import type { Pan } from "../common/pan.ts";
import type { Painter, Pass } from "../common/refiner.ts";
import type { ViewInput } from "../common/view-element.ts";
import { type MapArea, type MapPicture, type MapStyle, makePicture } from "./picture.ts";
import { SpareArrays } from "./spare-arrays.ts";

export interface MapScene {
  input: ViewInput;
  style: MapStyle;
  pan: Pan;
  /** In pixels. */
  size: { width: number; height: number };
}

export interface MapHost {
  scene(): MapScene;
  surface(): CanvasRenderingContext2D;
  /** The colour of what no picture covers yet. */
  background(): string;
  painted(picture: MapPicture, final: boolean): void;
}

interface Painted {
  picture: MapPicture;
  scene: MapScene;
  /** The picture in a form that can be scaled, made when first needed. */
  canvas?: HTMLCanvasElement;
}

/** Full pictures quicker than this need no preview. */
const quickMilliseconds = 45;
const previewMilliseconds = 12;
/** A preview has erosion of at most so many cells across the view, which keeps up with a drag. */
const previewCells = 100;

/** Makes the 2D view's pictures, and slides the last ones about while newer ones are on their way. */
export class MapPainter implements Painter {
  private rough?: Painted;
  private sharp?: Painted;
  /** Milliseconds per pixel of the last few pictures. The least counts, so that one hiccup changes nothing. */
  private costs: number[] = [];
  private readonly spares = new SpareArrays();

  constructor(private readonly host: MapHost) {}

  isQuick(): boolean {
    return this.fullMilliseconds() < quickMilliseconds;
  }

  async preview(pass: Pass): Promise<void> {
    const scene = this.host.scene();
    const step = clamp(Math.sqrt(this.fullMilliseconds() / previewMilliseconds), 2, 6);
    this.show(scene, await this.make(scene, step, pass, previewDetail(scene)));
  }

  private show(scene: MapScene, picture: MapPicture): void {
    this.rough = { picture, scene };
    if (this.sharp?.scene.input !== scene.input || this.sharp.scene.style !== scene.style) this.sharp = undefined;
    // A sharp draft must not hide a preview that has the slow filters in it.
    if (this.sharp?.picture.draft && !picture.draft) this.sharp = undefined;
    this.compose();
    this.host.painted(picture, false);
  }

  async refine(pass: Pass): Promise<{ draft: boolean }> {
    const scene = this.host.scene();
    const wasQuick = this.isQuick();
    try {
      await this.sharpenErosion(scene, pass);
      const picture = await this.make(scene, 1, pass);
      this.rough = undefined;
      if (this.sharp && !scene.style.relief) this.spares.give(this.sharp.picture.image.data);
      this.sharp = { picture, scene };
      this.compose();
      this.host.painted(picture, !picture.draft);
      return picture;
    } catch (error) {
      // It outran its grace, so the terrain has become costly, and previews are needed again.
      if (wasQuick) this.costs = [];
      throw error;
    }
  }

  simulate(options: JobOptions): Promise<unknown> {
    const { input, style } = this.host.scene();
    return makePicture(input, style, { resolution: 2, window: { x: 0, y: 0, width: 2, height: 2 } }, options);
  }

  /** Draws what is at hand from the present viewpoint. */
  compose(): void {
    if (!this.rough && !this.sharp) return;
    const { pan, size } = this.host.scene();
    const context = this.host.surface();
    const { sharp } = this;
    if (sharp?.scene.pan === pan && sharp.scene.size.width === size.width && sharp.scene.size.height === size.height) {
      context.putImageData(sharp.picture.image, 0, 0);
      return;
    }
    // Cleared first, since a page may make the background see-through.
    context.clearRect(0, 0, size.width, size.height);
    context.fillStyle = this.host.background();
    context.fillRect(0, 0, size.width, size.height);
    for (const painted of [this.rough, sharp]) {
      if (!painted) continue;
      const { resolution, window } = painted.picture.area;
      const cells = resolution - 1;
      const { x, y } = pan.toPixels(size, (window.x - 0.5) / cells, (window.y - 0.5) / cells);
      const scale = pan.pixelsPerMap(size) / cells;
      painted.canvas ??= canvasOf(painted.picture.image);
      context.drawImage(painted.canvas, x, y, window.width * scale, window.height * scale);
    }
  }

  forget(): void {
    this.rough = undefined;
    this.sharp = undefined;
    this.spares.clear();
  }

  /** Shows each level of erosion on the way from the preview's to the finest, which needs them all anyway. */
  private async sharpenErosion(scene: MapScene, pass: Pass): Promise<void> {
    const pixelsPerMap = scene.pan.pixelsPerMap(scene.size);
    for (let cells = 2 * previewDetail(scene); this.rough?.picture.coarse && 2 * cells <= pixelsPerMap; cells *= 2) {
      this.show(scene, await this.make(scene, Math.max(2, pixelsPerMap / cells / 2), pass, cells));
    }
  }

  private async make(scene: MapScene, step: number, pass: Pass, erodedCells?: number): Promise<MapPicture> {
    const start = performance.now();
    const spares = step === 1 ? this.spares : undefined;
    const area = { ...areaOf(scene, step), detail: erodedCells && erodedCells + 1 };
    const picture = scene.style.relief
      ? await (await import("./relief/relief-map.ts")).makeReliefPicture(scene.input, scene.style, area, pass)
      : await makePicture(scene.input, scene.style, area, { ...pass, spares });
    pass.signal.throwIfAborted();
    // With less than its erosion, it says nothing of what a full picture costs.
    if (erodedCells && picture.coarse) return picture;
    const { width, height } = picture.image;
    this.costs = [...this.costs.slice(-5), (performance.now() - start) / (width * height)];
    return picture;
  }

  private fullMilliseconds(): number {
    const { width, height } = this.host.scene().size;
    return this.costs.length > 0 ? Math.min(...this.costs) * width * height : 16 * previewMilliseconds;
  }
}

/** In cells across the map: a power of two, as the levels of erosion are. */
function previewDetail({ pan, size }: MapScene): number {
  const cells = (previewCells * pan.pixelsPerMap(size)) / Math.max(size.width, size.height, 2 * previewCells);
  return 2 ** Math.max(0, Math.floor(Math.log2(cells)));
}

/** The samples that cover the view at `step` pixels each. Coarse ones get a margin, since they are drawn scaled. */
export function areaOf({ pan, size }: MapScene, step: number): MapArea {
  const pixelsPerMap = pan.pixelsPerMap(size);
  const cells = Math.max(1, Math.round(pixelsPerMap / step) - 1);
  const span = (pixels: number): number => (step === 1 ? pixels : Math.ceil((pixels * cells) / pixelsPerMap) + 2);
  const [width, height] = [span(size.width), span(size.height)];
  const x = Math.round(pan.u * cells - (width - 1) / 2);
  const y = Math.round(pan.v * cells - (height - 1) / 2);
  return { resolution: cells + 1, window: { x, y, width, height } };
}

function canvasOf(image: ImageData): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
