import { createEngine, presets } from "../../wasm/src/index.ts";
import { bestOf, millisecondsOf, renderer, report } from "./measure.ts";

/** Winding ridges and valleys, each 100 m wide and a fifth of the map long, on level ground. */
function manyShapes(count, length) {
  const fraction = (number) => number - Math.floor(number);
  const shapes = {};
  const filters = [];
  for (let index = 0; index < count; index++) {
    let [u, v] = [fraction(index * 0.7549), fraction(index * 0.5698)];
    const points = Array.from({ length }, (_, step) => {
      const heading = index * 2.4 + Math.sin(index + step * 0.6);
      [u, v] = [u + 0.01 * Math.cos(heading), v + 0.01 * Math.sin(heading)];
      return [u, v].map((position) => Number(position.toFixed(3)));
    });
    shapes[`Line ${index}`] = { points };
    filters.push({ type: "ridge", shape: `Line ${index}`, height: index % 2 ? 40 : -40, width: 100 });
  }
  return { version: 1, shapes, maps: { height: { max: 0.5, filters } } };
}

/** From corner to corner of `alpine`, whose erosion is cached. A new grade each time makes it a new road. */
function router(engine) {
  const { alpine } = presets;
  const shapes = {
    Way: {
      points: [
        [0.03, 0.03],
        [0.97, 0.97],
      ],
    },
  };
  let maxGrade = 0.1;
  const route = () => {
    maxGrade += 1e-6;
    const filters = [...alpine.maps.height.filters, { type: "road", shape: "Way", maxGrade }];
    return engine.paths({ ...alpine, shapes, maps: { ...alpine.maps, height: { ...alpine.maps.height, filters } } });
  };
  return async () => {
    await route();
    return millisecondsOf(route);
  };
}

export async function benchShapes() {
  console.log("\nShapes, on one thread");
  const engine = await createEngine({ threads: 1 });
  const doc = manyShapes(200, 20);
  const { hills, drawn, reading, eroding, routing } = await bestOf(8, {
    hills: renderer(engine, presets["hills-and-mountains"]),
    drawn: renderer(engine, doc),
    reading: renderer(engine, doc, 2),
    eroding: renderer(engine, presets.alpine, 513, 1),
    routing: router(engine),
  });
  const ratio = drawn / hills;
  report("200 ridges of 20 points, against the tutorial", `${ratio.toFixed(2)} x`, "target 2 or less", ratio <= 2);
  report("Of that, reading the document", `${(reading / hills).toFixed(2)} x`);
  const share = routing / eroding;
  report("Routing across alpine, against eroding it", `${share.toFixed(2)} x`, "target 1 or less", share <= 1);
  await engine.dispose();
}
