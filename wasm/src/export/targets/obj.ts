import { mtlParts, objParts } from "../formats/obj.ts";
import { tilePath } from "../layout.ts";
import { texturedMesh } from "./textured-mesh.ts";

const files = { mesh: "terrain.obj", material: "terrain.mtl", color: "color.png" };

export const obj = texturedMesh({
  files,
  openingStep: (layout) =>
    `Open ${tilePath(layout, files.mesh)}, and keep its .mtl and .png files beside it. ` +
    "In Blender: File > Import > Wavefront, with Forward -Z and Up Y as they come.",
  async write(task, { layout, write }, tile, surface, png) {
    const pathOf = (role: keyof typeof files): string => tilePath(layout, files[role], tile);
    const name = pathOf("mesh").replace(".obj", "");
    await write(pathOf("mesh"), await objParts(task, surface, name, pathOf("material")));
    await write(pathOf("material"), mtlParts(name, pathOf("color")));
    await write(pathOf("color"), png);
  },
});
