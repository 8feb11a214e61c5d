import { type Accessor, Document, WebIO } from "@gltf-transform/core";
import type { Surface } from "../surface.ts";

const clampToEdge = 33071;

export function glbBytes(name: string, surface: Surface, png: Uint8Array): Promise<Uint8Array> {
  const { positions, normals, texels, triangles } = surface;
  const model = new Document();
  const buffer = model.createBuffer();
  const accessor = (type: "SCALAR" | "VEC2" | "VEC3"): Accessor =>
    model.createAccessor().setType(type).setBuffer(buffer);

  const texture = model.createTexture("color").setImage(png).setMimeType("image/png");
  const material = model.createMaterial("terrain").setBaseColorTexture(texture).setMetallicFactor(0);
  material.getBaseColorTextureInfo()?.setWrapS(clampToEdge).setWrapT(clampToEdge);

  // In 16 bits, index 65535 means "restart".
  const indices = positions.length / 3 <= 65535 ? new Uint16Array(triangles) : new Uint32Array(triangles);
  const primitive = model
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor("SCALAR").setArray(indices))
    .setAttribute("POSITION", accessor("VEC3").setArray(positions))
    .setAttribute("NORMAL", accessor("VEC3").setArray(normals))
    .setAttribute("TEXCOORD_0", accessor("VEC2").setArray(texels));
  const node = model.createNode(name).setMesh(model.createMesh(name).addPrimitive(primitive));
  model.getRoot().setDefaultScene(model.createScene().addChild(node));
  return new WebIO().writeBinary(model);
}
