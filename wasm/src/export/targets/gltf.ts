import { type Accessor, Document, WebIO } from "@gltf-transform/core";
import { joinBytes } from "../../files/bytes.ts";
import { areaOf, tilePath } from "../layout.ts";
import { adaptiveMesh, type Mesh } from "../mesh.ts";
import { normalAt, slopeFactor } from "../normals.ts";
import { colorFile } from "../raster-files.ts";
import { type Area, readArea, withApron } from "../rasters.ts";
import { type ExportTask, step } from "../task.ts";
import { type Bundle, type Target, typed, waterMaskFiles, waterMaskPaths, writeRasters } from "./target.ts";

const verticesPerSlice = 8192;

type Attributes = Record<"POSITION" | "NORMAL" | "TEXCOORD_0", Float32Array<ArrayBuffer>>;

function maxErrorOf({ doc, options }: Bundle): number {
  return options.maxError ?? typed(doc.world.height / 1000);
}

/** A power of two, which every viewer can mipmap. */
function textureSideOf(resolution: number): number {
  let side = 64;
  while (side < Math.min(resolution - 1, 4096)) side *= 2;
  return side;
}

export const gltf: Target = {
  async writeTile(task, bundle, tile) {
    const { layout, doc } = bundle;
    const area = areaOf(layout, tile);
    const padded = await renderHeights(step(task, 0, 0.1), withApron(area));
    const mesh = await adaptiveMesh(step(task, 0.1, 0.7), withoutApron(padded, layout.resolution), layout.resolution, {
      // A little is held back for the rounding of positions to 32 bits.
      maxError: (0.999 * maxErrorOf(bundle)) / doc.world.height,
      keepBorder: layout.tiles > 1,
    });

    const textureSide = textureSideOf(layout.resolution);
    const textureArea = areaOf({ ...layout, resolution: textureSide }, tile);
    const colors = colorFile(textureArea.window);
    await readArea(step(task, 0.7, 0.9), textureArea, [colors]);
    const attributes = await attributesOf(task, mesh, padded, area, textureSide);
    const glb = await writeGlb(doc.name ?? "Terrain", attributes, mesh.triangles, joinBytes(colors.finish()));
    await bundle.write(tilePath(layout, "terrain.glb", tile), [glb]);

    const water = waterMaskFiles(bundle, textureArea.window);
    if (water.length > 0) await writeRasters(step(task, 0.9, 1), bundle, tile, textureArea, water);
  },

  instructions(bundle) {
    const { layout } = bundle;
    const maxErrorMetres = maxErrorOf(bundle);
    return {
      files: { mesh: "terrain.glb", ...waterMaskPaths(bundle) },
      tileSizeMetres: bundle.doc.world.size / layout.tiles,
      settings: { maxErrorMetres },
      steps: [
        `Open ${tilePath(layout, "terrain.glb")} in any glTF 2.0 viewer or editor. In Blender: File > Import > glTF 2.0.`,
        "There is nothing to type. Units are metres from the map's north-west corner: +X east, +Y up, +Z south.",
        `The mesh lies within ${maxErrorMetres} m, measured vertically, of each of the ${layout.resolution} by ${layout.resolution} samples.`,
        ...(layout.tiles > 1 ? ["Each tile is already in its place, and meets its neighbours vertex for vertex."] : []),
      ],
      objectAxes: "In the mesh's axes an object stands at (x, y, z).",
    };
  },
};

async function renderHeights(task: ExportTask, area: Area): Promise<Float32Array> {
  const heights = new Float32Array(area.window.width * area.window.height);
  let filled = 0;
  const take = (rows: Float32Array): void => {
    heights.set(rows, filled);
    filled += rows.length;
  };
  await readArea(task, area, [{ layers: ["height"], push: (strip) => take(strip.layer("height")) }]);
  return heights;
}

function withoutApron(padded: Float32Array, side: number): Float32Array {
  const heights = new Float32Array(side * side);
  for (let row = 0; row < side; row++) {
    const start = (row + 1) * (side + 2) + 1;
    heights.set(padded.subarray(start, start + side), row * side);
  }
  return heights;
}

async function attributesOf(
  task: ExportTask,
  { coords }: Mesh,
  padded: Float32Array,
  { resolution, window }: Area,
  textureSide: number,
): Promise<Attributes> {
  const count = coords.length / 2;
  const { size, height } = task.doc.world;
  const factor = slopeFactor(task.doc, resolution);
  const metres = (sample: number): number => (size * sample) / (resolution - 1);
  // The centres of the outer texels lie on the mesh's edges.
  const texel = (sample: number): number => (0.5 + (sample * (textureSide - 1)) / (window.width - 1)) / textureSide;
  const attributes = {
    POSITION: new Float32Array(3 * count),
    NORMAL: new Float32Array(3 * count),
    TEXCOORD_0: new Float32Array(2 * count),
  };
  for (let vertex = 0; vertex < count; vertex++) {
    const column = coords[2 * vertex] ?? 0;
    const row = coords[2 * vertex + 1] ?? 0;
    const index = (row + 1) * (window.width + 2) + column + 1;
    const [east, north, up] = normalAt(padded, window.width + 2, index, factor);
    const position = [metres(window.x + column), (padded[index] ?? 0) * height, metres(window.y + row)];
    attributes.POSITION.set(position, 3 * vertex);
    attributes.NORMAL.set([east, up, -north], 3 * vertex);
    attributes.TEXCOORD_0.set([texel(column), texel(row)], 2 * vertex);
    if (vertex % verticesPerSlice === 0) await task.breathe();
  }
  return attributes;
}

function writeGlb(name: string, attributes: Attributes, triangles: number[], png: Uint8Array): Promise<Uint8Array> {
  const model = new Document();
  const buffer = model.createBuffer();
  const accessor = (type: "SCALAR" | "VEC2" | "VEC3"): Accessor =>
    model.createAccessor().setType(type).setBuffer(buffer);

  const texture = model.createTexture("color").setImage(png).setMimeType("image/png");
  const material = model.createMaterial("terrain").setBaseColorTexture(texture).setMetallicFactor(0);
  const clampToEdge = 33071;
  material.getBaseColorTextureInfo()?.setWrapS(clampToEdge).setWrapT(clampToEdge);

  // In 16 bits, index 65535 means "restart".
  const indices = attributes.POSITION.length / 3 <= 65535 ? new Uint16Array(triangles) : new Uint32Array(triangles);
  const primitive = model.createPrimitive().setMaterial(material).setIndices(accessor("SCALAR").setArray(indices));
  for (const [semantic, values] of Object.entries(attributes)) {
    primitive.setAttribute(semantic, accessor(semantic === "TEXCOORD_0" ? "VEC2" : "VEC3").setArray(values));
  }
  const node = model.createNode(name).setMesh(model.createMesh(name).addPrimitive(primitive));
  model.getRoot().setDefaultScene(model.createScene().addChild(node));
  return new WebIO().writeBinary(model);
}
