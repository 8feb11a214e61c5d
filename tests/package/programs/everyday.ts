// What people do with results needs no cast. It is never run.
import { createEngine, presets, setPath } from "esker-terrain";

const engine = await createEngine();
export const doc = setPath(presets.island, "Land.scale", 5);

export const zip = new Blob([(await engine.export(presets["river-valley"], { for: "unity" })).data]);
await engine.export(doc, { for: "godot", onFile: (_, parts) => void new Blob(parts) });
await engine.export(doc, { format: "png", onData: (bytes) => void new Response(bytes) });

const colors = await engine.colors(doc);
export const image = new ImageData(colors.data, colors.width, colors.height);
const { pictures, layers } = await engine.renderMany(doc, { layers: ["slope"], pictures: ["map"] });
export const images = pictures.map((picture) => new ImageData(picture, 513));
export const files = new Blob([...layers, (await engine.tiles(doc, { x: 0, y: 0, width: 8, height: 8 })).data]);

let into = new Float32Array(513 * 513);
into = (await engine.render(doc, { into })).data;
let spare: Float32Array | undefined;
for (const seed of [1, 2]) spare = (await engine.render({ ...doc, seed }, { into: spare })).data;
export const row = new Blob([(await engine.render(doc)).data.subarray(0, 513)]);

// @ts-expect-error Only the presets that exist are sure to be there.
setPath(presets.atlantis, "seed", 1);
// @ts-expect-error Heights are not pixels.
new ImageData((await engine.render(doc)).data, 513);
