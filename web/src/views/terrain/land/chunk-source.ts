import type { JobOptions, Picture, RenderManyOptions } from "../../../../../wasm/src/entries/engine.ts";
import { contentsOf } from "../../common/contents.ts";
import { inlandWaterLayers, inlandWaterOf } from "../../common/inland-water.ts";
import { choosePalette, colorize, type Palette } from "../../common/palette.ts";
import type { Content } from "../world.ts";
import { type Address, Chunk, chunkCells, chunkSamples } from "./chunk.ts";
import { swatchesOf } from "./swatches.ts";

const sketchCells = 64;

/** Has the core sample chunks. Their windows share edge samples, which the core gives bit for bit alike. */
export class ChunkSource {
  /** Whether a slow filter was left out of any chunk. */
  draft = false;
  /** That of the draped layer, fixed by the first chunk so that all agree. */
  palette?: Palette;
  swatches = swatchesOf([]);

  constructor(private readonly content: Content) {}

  /** A `sketch` has only the coarse levels of erosion, so that it keeps up with a drag. */
  async load(address: Address, options: JobOptions, sketch = false): Promise<Chunk> {
    const { input, drape, flooded } = this.content;
    const { engine, doc } = input;
    const request = await this.request();
    const [x, y] = [address.column * chunkCells - 1, address.row * chunkCells - 1];
    const { layers, pictures, draft, coarse } = await engine.renderMany(doc, {
      ...options,
      ...request,
      resolution: chunkCells * 2 ** address.level + 1,
      detail: (sketch ? sketchCells : chunkCells) * 2 ** address.level + 1,
      mirrorMargin: true,
      window: { x, y, width: chunkSamples, height: chunkSamples },
    });
    this.draft ||= draft;
    const heights = layers[0] as Float32Array;
    const draped = drape === undefined ? undefined : layers[request.layers.indexOf(drape)];
    let colors = pictures[0] as Uint8ClampedArray;
    if (drape && draped) {
      this.palette ??= choosePalette(drape, draped, await contentsOf(engine, doc));
      colors = new Uint8ClampedArray(draped.length * 4);
      colorize(this.palette, draped, new Uint32Array(colors.buffer));
    }
    options.signal?.throwIfAborted();
    const water = flooded ? inlandWaterOf(request.layers, layers) : undefined;
    const rough = sketch && coarse === true;
    return new Chunk(address, { heights, water, colors, materials: pictures.slice(1), rough }, doc.world, flooded);
  }

  async simulate(options: JobOptions): Promise<unknown> {
    const { engine, doc } = this.content.input;
    return engine.renderMany(doc, { ...options, ...(await this.request()), resolution: 2, detail: 2 });
  }

  private async request(): Promise<Required<Pick<RenderManyOptions, "layers" | "pictures">>> {
    const { input, drape, flooded } = this.content;
    if (drape === "map") return { layers: ["height"], pictures: ["map"] };
    if (drape) return { layers: [...new Set(["height", drape])], pictures: [] };
    const { inlandWater, biomes } = await contentsOf(input.engine, input.doc);
    this.swatches = swatchesOf(biomes);
    const pictures: Picture[] = ["map", "materialsA", "materialsB"];
    return { layers: ["height", ...(inlandWater && flooded ? inlandWaterLayers : [])], pictures };
  }
}
