import { joinBytes } from "../../files/bytes.ts";
import { glbBytes } from "../formats/glb.ts";
import { tilePath } from "../layout.ts";
import { texturedMesh } from "./textured-mesh.ts";

const mesh = "terrain.glb";

export const gltf = texturedMesh({
  files: { mesh },
  openingStep: (layout) =>
    `Open ${tilePath(layout, mesh)} in any glTF 2.0 viewer or editor. In Blender: File > Import > glTF 2.0.`,
  async write(_, { doc, layout, write }, tile, surface, png) {
    await write(tilePath(layout, mesh, tile), [await glbBytes(doc.name ?? "Terrain", surface, joinBytes(png))]);
  },
});
