// Puts a landform into a terrain, sized to the world and to the ground that it lands on.
import {
  type Biome,
  type CanonicalDocument,
  type Curve,
  type Filter,
  type Mask,
  type Point,
  setAt,
  type TerrainNode,
} from "../../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../../wasm/src/entries/engine.ts";
import { extent, rounded } from "../../views/common/numbers.ts";
import { pointFor, withLandBiome } from "../editing/additions.ts";
import { heightFilters, indexBefore, processes } from "../editing/filter-order.ts";
import { below, listAt, nameAt } from "../editing/items.ts";
import { partNames, sandName } from "../editing/landform-parts.ts";
import { freeName } from "../editing/names.ts";
import { withOwnSeeds } from "../editing/starting-values.ts";
import { select, spliceList } from "../editing/structure.ts";
import { islandDraught, type Landform, landforms, short } from "./forms.ts";
import type { LandformName } from "./menu.ts";

/** Where a landform goes, and the heights of the ground that it finds there. */
export interface Site {
  at: Point;
  /** Among the height's filters. */
  index: number;
  mean: number;
  low: number;
  high: number;
}

function usualHeight({ world }: CanonicalDocument, { size, steepness, tallest }: Landform): number {
  return Math.min(tallest, (steepness * size[0] * world.size) / world.height);
}

function isRough(doc: CanonicalDocument, name: LandformName, site: Site): boolean {
  return site.high - site.low > usualHeight(doc, landforms[name]) / 2;
}

async function survey(engine: Engine, doc: CanonicalDocument, size: Point, at: Point, index: number): Promise<Site> {
  const steps = [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3];
  const points = steps.flatMap((dv) => steps.flatMap((du) => [at[0] + du * size[0], at[1] + dv * size[1]]));
  const layer = index < listAt(doc, heightFilters).length ? `${below(heightFilters, index)}.input` : "height";
  const { data } = await engine.sample(doc, Float64Array.from(points), { layer, draft: true });
  const [low, high] = extent(data);
  return { at, index, low, high, mean: data.reduce((sum, height) => sum + height) / data.length };
}

/** Before the erosion, unless a curve after that would cut its top off. */
export async function siteOf(engine: Engine, doc: CanonicalDocument, name: LandformName, at: Point): Promise<Site> {
  const landform = landforms[name];
  const later = landform.isLate ? processes.slice(processes.indexOf("snow")) : processes;
  const site = await survey(engine, doc, landform.size, at, indexBefore(doc, later));
  const top = site.mean + usualHeight(doc, landform);
  const cutsTop = ({ type, curve, mute }: Filter): boolean =>
    type === "remap" && !mute && ((curve as Curve).keys.at(-1)?.[0] ?? 0) < top;
  const index = listAt<Filter>(doc, heightFilters).findLastIndex(cutsTop) + 1;
  return index > site.index ? survey(engine, doc, landform.size, at, index) : site;
}

function withMap(doc: CanonicalDocument, key: string, root: TerrainNode): CanonicalDocument {
  return withOwnSeeds(setAt(doc, below("/maps", key), root), below("/maps", key));
}

function withSand(doc: CanonicalDocument, layer: string, height: number): CanonicalDocument {
  const when = [
    { layer, points: [short(height / 50), short(height / 8), null, null] },
    { layer: "aboveSea", points: [-0.003, 0, null, null] },
  ];
  return withLandBiome(doc, sandName, { color: "#d9b46f", material: "sand", when });
}

/** A terrain that had no sea may have nothing that paints one. */
function withSea(doc: CanonicalDocument): CanonicalDocument {
  const isSea = ({ material, when }: Biome): boolean =>
    material === "water" && !when?.some(({ layer }) => layer.startsWith("map."));
  const when = [{ layer: "aboveSea", points: [null, null, -0.003, 0] }];
  return doc.biomes?.some(isSea) === false
    ? withLandBiome(doc, "Sea", { color: "#2f7896", material: "water", when })
    : doc;
}

/** Erosion reshapes all that is smaller than its valleys. This takes most of that back, and leaves the gullies. */
function withFormKept(doc: CanonicalDocument, erosion: number, name: LandformName, mask: Mask): CanonicalDocument {
  const pointer = below(heightFilters, erosion);
  const rain = nameAt(doc, pointer) ?? freeName(doc, "Rain");
  const source = { type: "layer", layer: `${rain}.input` };
  const strength = landforms[name].isRugged ? 0.5 : 0.8;
  const keep = { type: "blend", name: freeName(doc, partNames(name).keep), source, combine: "replace", strength, mask };
  return spliceList(setAt(doc, below(pointer, "name"), rain), heightFilters, erosion + 1, 0, keep);
}

function erosionFrom(doc: CanonicalDocument, start: number): number {
  const filters = listAt<Filter>(doc, heightFilters);
  return filters.findIndex(({ type, mute }, index) => index >= start && type === "hydraulic" && !mute);
}

/** Its height, and where its floor lies if it has one. `isMask` has it lie all above the ground, which can then be levelled. */
function heightsOf(doc: CanonicalDocument, name: LandformName, site: Site, isMask: boolean): [number, number] {
  const { sinks } = landforms[name];
  const usual = usualHeight(doc, landforms[name]);
  const relief = site.high - site.low;
  const dry = site.mean - doc.world.seaLevel;
  if (name === "Island") return [short(usual), 0];
  if (sinks === undefined) return [short(usual + Math.min(relief / 2, usual / 2) + Math.max(0, -dry)), 0];
  const room = (dry > 0 ? Math.max(0, 0.8 * dry - relief / 4) : dry) / usual;
  const floor = -Math.min(sinks, room);
  return [short(usual), isMask && sinks > 0 ? Math.max(floor, 0.2) : floor];
}

/** Adds the landform's map and a `place` of it, and chooses that. */
export function addLandform(original: CanonicalDocument, name: LandformName, site: Site): CanonicalDocument {
  const landform = landforms[name];
  const { world } = original;
  const isEroded = erosionFrom(original, site.index) >= 0;
  const isMask =
    name === "Island" || name === "Dune field" || isEroded || (!landform.isRugged && isRough(original, name, site));
  const [height, floor] = heightsOf(original, name, site, isMask);

  const form = freeName(original, partNames(name).form);
  let doc = withMap(original, form, landform.form({ floor, world }));
  const source = { type: "place", layer: form, at: pointFor({}, site.at), size: landform.size, fade: 0.1 };
  const placed = { name: freeName(doc, name), source, max: height };
  if (isMask) return withCopiesMap(doc, name, site, placed);
  doc = spliceList(doc, heightFilters, site.index, 0, { type: "blend", ...placed });
  return select(doc, below(heightFilters, site.index));
}

/** Gives the copies a map of their own, so that what reads where they are follows them as they move. */
export function withCopiesMap(
  original: CanonicalDocument,
  name: LandformName,
  site: Site,
  placed: TerrainNode,
): CanonicalDocument {
  const { world } = original;
  const names = partNames(name);
  const height = placed.max ?? 1;
  const layer = freeName(original, names.copies);
  let doc = setAt(original, below("/maps", layer), { max: 0, children: [placed] });
  const edge = short(height * (name === "Island" ? 0.12 : 0.25));
  const mask = { layer, points: [0, edge, null, null] };
  const erosion = erosionFrom(doc, site.index);
  if (erosion >= 0) doc = withFormKept(doc, erosion, name, mask);
  const insert = (title: string, filter: Filter): CanonicalDocument =>
    spliceList(doc, heightFilters, site.index, 0, { ...filter, name: freeName(doc, title) });
  const blend = { type: "blend", source: { type: "layer", layer } };
  if (name === "Island") {
    const base = rounded(world.seaLevel - islandDraught * height, 3);
    doc = withSea(insert(names.add, { ...blend, base, combine: "replace", mask }));
  } else {
    doc = insert(names.add, blend);
    const radius = short(landforms[name].size[0] * world.size);
    if (!landforms[name].isRugged && isRough(doc, name, site))
      doc = insert(names.level, { type: "blur", radius, mask });
    if (name === "Dune field") doc = withSand(doc, layer, height);
  }
  return select(doc, `${below("/maps", layer)}/children/0`);
}
