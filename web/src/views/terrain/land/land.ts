import { RedFormat } from "three";
import type { JobOptions } from "../../../../../wasm/src/entries/engine.ts";
import { usualWaveMetres } from "../../../../../wasm/src/entries/view-defaults.ts";
import { sameJson } from "../../common/documents.ts";
import { clamp } from "../../common/numbers.ts";
import type { Palette } from "../../common/palette.ts";
import type { Pass } from "../../common/refiner.ts";
import type { Place } from "../gl/batch.ts";
import type { Draw } from "../gl/gl-context.ts";
import { gridShape } from "../gl/shapes.ts";
import { textureOf } from "../gl/textures.ts";
import { eyeHeightOf } from "../orbit.ts";
import type { Quality } from "../quality.ts";
import { sightDistance, Viewpoint } from "../viewpoint.ts";
import {
  backdropReach,
  type Content,
  type Footing,
  type Overview,
  type Relief,
  type Shot,
  type Square,
  type World,
} from "../world.ts";
import { type Address, type Chunk, chunkCells, chunkSamples, squareOf } from "./chunk.ts";
import { ChunkSource } from "./chunk-source.ts";
import { Details } from "./details.ts";
import { Plots } from "./plots.ts";
import { Quadtree, type Selection } from "./quadtree.ts";
import { backdropRoots, covers, mapRoot } from "./surroundings.ts";

type OverviewName = "overview" | "farOverview";

const wholeMap: Square = { u: 0, v: 0, side: 1 };
const wholeBackdrop: Square = { u: 0.5 - backdropReach, v: 0.5 - backdropReach, side: backdropReach * 2 };
/** Of the block under its lowest ground, in map widths. */
const blockThickness = 0.035;
/** In the endless world, the sides of the squares that get baked light and placed objects. */
const litSide = 4;
const plantedSide = 1.5;
/** What an edit's first picture may spend on the backdrop. The rest of it lags behind. */
const backdropMilliseconds = 80;
const spareChunks = 32;
/** Finer erosion changes no shadow, and would be needed over the whole map before any chunk could sharpen. */
const finestLitDetail = 513;
/** Along the side of the chunk under a walker, at any quality, or the eye would bob between rough frames and stills. */
const segmentsUnderfoot = 128;
/** On foot, the finest ground has at least so many samples to the height of the eye. */
const samplesPerEyeHeight = 4;

/** The terrain, as one block or without end, streamed in chunks. */
export class Land implements World {
  readonly block?: Square;
  readonly footing?: Footing;
  levels = { base: 0, low: 0, high: 0 };
  hasWater = false;
  hasBackdrop = false;
  overview?: Overview;
  farOverview?: Overview;
  relief?: Relief;

  private readonly source: ChunkSource;
  private readonly tree: Quadtree;
  private readonly plots: Plots;
  private readonly details: Details;
  /** The backdrop of the world before an edit, which stands in until this one's has arrived. */
  private readonly inherited = new WeakSet<Chunk>();
  private readonly surveyed = new Map<string, string>();
  private started = false;

  constructor(readonly content: Content) {
    this.block = content.mode === "block" ? wholeMap : undefined;
    this.source = new ChunkSource(content);
    const { size } = content.input.doc.world;
    if (content.mode === "walk") {
      const heightAt = (u: number, v: number, waveMetres = usualWaveMetres(size)): number =>
        this.tree.underfoot(u, v)?.drawnAt(u, v, segmentsUnderfoot, (2 * waveMetres) / size) ?? -Infinity;
      this.footing = { eyeHeight: eyeHeightOf(size), heightAt };
    }
    const finestCells = this.footing && samplesPerEyeHeight / this.footing.eyeHeight;
    this.tree = new Quadtree(finestCells && Math.max(0, Math.ceil(Math.log2(finestCells / chunkCells))));
    this.plots = new Plots(content.input);
    const groundAt = (u: number, v: number): number | undefined => this.tree.over(u, v).at(-1)?.groundAt(u, v);
    this.details = new Details(content, { metres: size, plots: this.plots, groundAt });
  }

  get draft(): boolean {
    return this.source.draft;
  }

  get isRough(): boolean {
    return !!this.block && this.tree.get(mapRoot)?.rough === true;
  }

  get palette(): Palette | undefined {
    return this.source.palette;
  }

  get casters(): World["casters"] {
    return this.plots.casters;
  }

  async sketch(shot: Shot, pass: Pass): Promise<void> {
    const roots = this.rootsAround(shot.orbit);
    const options = this.started && !this.draft ? { ...pass, draft: false } : pass;
    if (!this.started) this.start(await this.source.load(roots[0] as Address, options, true));
    const viewpoint = new Viewpoint(shot, this);
    // Unloaded ground may be higher or lower than any seen so far.
    const { low, high } = this.levels;
    const inSight = (root: Address): boolean => viewpoint.magnification(squareOf(root), low - 0.2, high + 0.2) > 0;
    for (const root of roots.filter(inSight)) {
      if (!this.tree.get(root)) this.add(await this.source.load(root, options, true));
    }
  }

  async sketchBackdrop(shot: Shot, { signal }: Pass): Promise<void> {
    if (!this.content.backdrop || this.draft) return;
    const [viewpoint, end] = [new Viewpoint(shot, this), performance.now() + backdropMilliseconds];
    for (
      let root = this.owedBackdrop(viewpoint);
      root && performance.now() < end;
      root = this.owedBackdrop(viewpoint)
    ) {
      this.add(await this.source.load(root, { signal, draft: true }, true));
    }
  }

  async grow(viewpoint: Viewpoint, quality: Quality, signal: AbortSignal): Promise<boolean> {
    const { target } = viewpoint;
    const roots = this.rootsAround(target);
    const { wanted, visible } = this.tree.select(roots, viewpoint, quality, this.block && this.levels.base);
    this.tree.trim(quality.mostChunks + spareChunks + (this.footing ? 4 * this.tree.deepestLevel : 0));
    if (this.draft) return false;
    if (await this.details.growCloseUp(viewpoint, visible)) return true;
    if (await this.growBackdrop(viewpoint, signal)) return true;
    // Rough ground is replaced first, since the light would wait for all of the erosion around it.
    const isRough = wanted && this.tree.get(wanted);
    const lit = this.block ?? squareAround(target, litSide, 0.5);
    if (!isRough && (await this.survey("overview", lit, quality.lightSide, signal))) return true;
    if (!isRough && this.hasBackdrop && (await this.survey("farOverview", wholeBackdrop, quality.lightSide, signal))) {
      return true;
    }
    if (wanted) {
      this.add(await this.source.load(wanted, { signal }));
      return true;
    }
    // The ground behind the camera casts shadows too.
    const behind = this.block ? undefined : roots.slice(0, 4).find((root) => !this.tree.get(root));
    if (behind) {
      this.add(await this.source.load(behind, { signal }, true));
      return true;
    }
    if (this.content.drape) return false;
    const planted = await this.plots.grow(this.block ?? squareAround(target, plantedSide, 0.25), signal);
    if (planted) this.details.revision++;
    return planted || this.details.growRoads(signal);
  }

  simulate(options: JobOptions): Promise<unknown> {
    return this.source.simulate(options);
  }

  surfaceAt(u: number, v: number): number {
    if (this.relief) return this.relief.surfaceAt(u, v);
    return this.tree.get({ level: 0, column: Math.floor(u), row: Math.floor(v) })?.surfaceAt(u, v) ?? -Infinity;
  }

  floorAt(u: number, v: number): number {
    return Math.max(this.surfaceAt(u, v), ...this.tree.over(u, v).map((chunk) => chunk.surfaceAt(u, v)));
  }

  draws(viewpoint: Viewpoint, quality: Quality): Draw[] {
    const { origin, target } = viewpoint;
    const uMetres = this.content.input.doc.world.size;
    const isCut = !!this.block && !this.hasBackdrop;
    const { visible } = this.tree.select(this.rootsAround(target), viewpoint, quality, this.block && this.levels.base);
    const draws = this.details.objects(viewpoint, quality, visible);
    for (const seen of visible) {
      const { chunk, magnification } = seen;
      const { u, v, side } = chunk.square;
      const skirt = (chunk.high - chunk.low) * 0.5 + side * 0.02;
      if (!viewpoint.inBand(chunk.square, isCut ? this.levels.base : chunk.low - skirt, chunk.high)) continue;
      const wantedSegments = (magnification * side) / quality.trianglePixels;
      const segments = viewpoint.standsOn(chunk.square)
        ? segmentsUnderfoot
        : clamp(2 ** Math.round(Math.log2(wantedSegments)), 16, quality.mostSegments);
      const uBorder = [u === 0, v === 0, u + side === 1, v + side === 1].map((edge) => Number(edge && isCut));
      const uChunk = [u - origin.u, v - origin.v, side, skirt];
      const uniforms = { ...chunk.textures, ...this.source.swatches, uChunk, uBorder, uMetres };
      const plain: Draw = { program: "ground", shape: gridShape(segments), uniforms };
      draws.push(...this.details.ground(seen, plain, viewpoint, quality));
      if (uBorder.includes(1)) draws.push({ program: "wall", shape: gridShape(segments, true), uniforms });
    }
    return draws;
  }

  unseen(viewpoint: Viewpoint, quality: Quality): Selection["unseen"] {
    const roots = this.rootsAround(viewpoint.target);
    return this.tree.select(roots, viewpoint, quality, this.block && this.levels.base).unseen;
  }

  succeed(previous: World): void {
    if (!(previous instanceof Land && previous.hasBackdrop && this.content.backdrop)) return;
    const kinds = [this, previous].map(({ content: { input, drape } }) => [
      input.doc.name,
      input.doc.world.size,
      drape,
    ]);
    if (!sameJson(kinds[0], kinds[1])) return;
    const missing = backdropRoots.filter((root) => !this.tree.get(root));
    for (const chunk of missing.flatMap((root) => previous.tree.take(root) ?? [])) {
      this.inherited.add(chunk);
      this.tree.add(chunk);
    }
    [this.farOverview, previous.farOverview] = [previous.farOverview, undefined];
    this.showBackdrop();
  }

  dispose(): void {
    this.tree.trim(0);
    this.plots.dispose();
    this.details.dispose();
    this.overview?.texture.dispose();
    this.farOverview?.texture.dispose();
  }

  /** The first chunk frames the camera, which then does not shift as detail arrives. */
  private start(chunk: Chunk): void {
    this.started = true;
    const { low, high } = chunk;
    this.levels = { base: this.block ? low - blockThickness : -1e9, low, high };
    this.add(chunk);
    if (this.block)
      this.setOverview("overview", chunk.heights, chunkSamples, { u: -1 / chunkCells, v: -1 / chunkCells }, chunkCells);
  }

  private add(chunk: Chunk): void {
    this.tree.add(chunk);
    this.details.revision++;
    this.hasWater ||= chunk.hasWater;
    if (this.block && chunk.square.side >= 1) this.setRelief();
  }

  private setRelief(): void {
    const { block, levels } = this;
    const chunks = this.rootsAround(wholeMap).flatMap((root) => this.tree.get(root) ?? []);
    const surfaceAt = (u: number, v: number): number => {
      const chunk = isOffBlock(u, v) ? chunks.find(({ square }) => covers(square, u, v)) : chunks[0];
      return chunk?.surfaceAt(u, v) ?? -Infinity;
    };
    this.relief = { block, levels, surfaceAt };
  }

  /** Loads one more square of the backdrop, once the map itself is there, and shows it when all in sight have come. */
  private async growBackdrop(viewpoint: Viewpoint, signal: AbortSignal): Promise<boolean> {
    if (!this.content.backdrop || (this.isRough && !this.hasBackdrop)) return false;
    const root = this.owedBackdrop(viewpoint);
    if (!root && this.hasBackdrop) return false;
    if (root) this.add(await this.source.load(root, { signal }, true));
    else this.showBackdrop();
    return true;
  }

  private owedBackdrop(viewpoint: Viewpoint): Address | undefined {
    const { low, high } = this.levels;
    return backdropRoots.find((address) => {
      const chunk = this.tree.get(address);
      const isOwed = !chunk || this.inherited.has(chunk);
      return isOwed && viewpoint.magnification(squareOf(address), low - 0.2, high + 0.2) > 0;
    });
  }

  private showBackdrop(): void {
    this.hasBackdrop = true;
    this.setRelief();
  }

  /** Samples the heights that light is baked from, unless they are at hand. */
  private async survey(name: OverviewName, square: Square, cells: number, signal: AbortSignal): Promise<boolean> {
    const key = [square.u, square.v, cells].join();
    if (key === this.surveyed.get(name)) return false;
    const { engine, doc } = this.content.input;
    const cellsPerMap = cells / square.side;
    const window = { x: square.u * cellsPerMap, y: square.v * cellsPerMap, width: cells + 1, height: cells + 1 };
    const resolution = cellsPerMap + 1;
    const detail = Math.min(resolution, finestLitDetail);
    const { data } = await engine.render(doc, { resolution, detail, mirrorMargin: true, window, signal });
    signal.throwIfAborted();
    this.surveyed.set(name, key);
    this.setOverview(name, data, cells + 1, square, cellsPerMap);
    return true;
  }

  private setOverview(
    name: OverviewName,
    heights: Float32Array,
    samples: number,
    first: Place,
    cellsPerMap: number,
  ): void {
    this[name]?.texture.dispose();
    const [u, v] = [first.u - 0.5 / cellsPerMap, first.v - 0.5 / cellsPerMap];
    this[name] = { u, v, side: samples / cellsPerMap, texture: textureOf(heights, samples, samples, RedFormat) };
  }

  /** The maps that could be seen from around a point, nearest first. */
  private rootsAround({ u, v }: Place): Address[] {
    if (this.block) return this.hasBackdrop ? backdropRoots : [mapRoot];
    const reach = Math.ceil(sightDistance);
    const across = reach * 2 + 1;
    const gap = ({ column, row }: Address): number => Math.hypot(column + 0.5 - u, row + 0.5 - v);
    return Array.from({ length: across ** 2 }, (_, i) => ({
      level: 0,
      column: Math.floor(u) - reach + (i % across),
      row: Math.floor(v) - reach + Math.floor(i / across),
    })).sort((a, b) => gap(a) - gap(b));
  }
}

function isOffBlock(u: number, v: number): boolean {
  return Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) > 0.52;
}

/** A square about a point, which moves in steps. */
function squareAround({ u, v }: Place, side: number, step: number): Square {
  return { u: Math.round(u / step) * step - side / 2, v: Math.round(v / step) * step - side / 2, side };
}
