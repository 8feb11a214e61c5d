/** Renders each operator's example with the engine, as a JPEG of two panels. */
import jpeg from "jpeg-js";
import type { Family } from "../../../src/document/catalog-types.ts";
import type { TerrainDocument } from "../../../src/document/types.ts";
import type { Engine } from "../../../src/engine/types.ts";
import { exampleOf } from "./examples.ts";
import { greyPanel, type Panel, panelHeight, panelWidth, type Rgb, reliefPanel, samplesAcross } from "./panels.ts";

const width = 2 * panelWidth;
const quality = 72;
/** A JPEG's block, so that cells stay sharp. */
const cellPixels = 8;

function beside(left: Panel, right: Panel): Panel {
  return (x, y) => (x < panelWidth ? left(x, y) : right(x - panelWidth, y));
}

/** Under the usual sea, through which the shallows show. */
function floodedPanel(heights: Float32Array, seaLevel = 0.2): Panel {
  const wetness = heights.map((height) => (height < seaLevel ? 0.7 + 8 * (seaLevel - height) : 0));
  return reliefPanel(
    heights.map((height) => Math.max(height, seaLevel)),
    wetness,
  );
}

async function cellsPanel(engine: Engine, doc: TerrainDocument): Promise<Panel> {
  const cells = await engine.tiles(doc, { x: 0, y: 0, width: width / cellPixels, height: panelHeight / cellPixels });
  const colors = doc.tiles?.entries.map(({ color = "" }) => [...Buffer.from(color.slice(1), "hex")] as Rgb);
  return (x, y) =>
    colors?.[cells.data[Math.floor(y / cellPixels) * cells.width + Math.floor(x / cellPixels)] ?? 0] ?? [0, 0, 0];
}

async function panelOf(engine: Engine, family: Family, type: string, doc: TerrainDocument): Promise<Panel> {
  const layer = async (name: string): Promise<Float32Array> =>
    (await engine.render(doc, { layer: name, resolution: samplesAcross })).data;
  switch (family) {
    case "source":
      return beside(greyPanel(await layer("height")), reliefPanel(await layer("height")));
    case "filter": {
      const [before, after] = [await layer("It.input"), await layer("height")];
      if (type === "coast") return beside(floodedPanel(before), floodedPanel(after));
      if (type === "snow") {
        const cover = (await layer("It.depth")).map((metres) => Math.min(metres / 8, 0.85));
        return beside(reliefPanel(before), reliefPanel(after, cover, [245, 248, 252]));
      }
      const wetness = (await engine.describe(doc)).inlandWater ? await layer("map.water") : undefined;
      return beside(reliefPanel(before), reliefPanel(after, wetness));
    }
    case "parent":
      return beside(greyPanel(await layer("Parent.own")), greyPanel(await layer("It.mask")));
    case "provider":
      return cellsPanel(engine, doc);
  }
}

export async function pictureOf(engine: Engine, family: Family, type: string): Promise<Buffer> {
  const panel = await panelOf(engine, family, type, exampleOf(family, type).doc);
  const data = new Uint8ClampedArray(4 * width * panelHeight);
  for (let i = 0; i < width * panelHeight; i++) {
    const color = panel(i % width, Math.floor(i / width));
    for (const channel of [0, 1, 2] as const) data[4 * i + channel] = color[channel];
  }
  return jpeg.encode({ data, width, height: panelHeight }, quality).data;
}
