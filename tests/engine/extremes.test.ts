import { expect, test } from "vitest";
import { EskerError } from "../../wasm/src/index.ts";
import { documentWith, everyOperator } from "./generated-documents.ts";
import { nativeBytes } from "./native.ts";
import { outputBytes, outputNames } from "./outputs.ts";
import { digestOf, expectClean, useEngines } from "./support.ts";

const engines = useEngines(1);
const areas = [
  { resolution: 9, window: { x: -2, y: -2, width: 13, height: 13 } },
  { resolution: 2, window: { x: 2 ** 50, y: -(2 ** 50), width: 3, height: 3 } },
];
/** Work by tile costs as much for one lone sample as for a whole tile, so these keep their samples together. */
const tiledAreas = [
  { resolution: 2 ** 30, window: { x: -2, y: -2, width: 5, height: 5 } },
  { resolution: 2, window: { x: 2 ** 50, y: -(2 ** 50), width: 1, height: 1 } },
];
/** The test is of results, and longer work only repeats the same steps. */
const patienceSeconds = 0.5;

function extremesOf(field) {
  if (["number", "integer", "seed"].includes(field.kind)) return [field.min, field.max];
  if (["point", "range"].includes(field.kind)) return [field.min, field.max].map((end) => [end, end]);
  if (field.kind === "group") return variationsOf(field.fields);
  if (field.kind === "trapezoid")
    return [
      [0, 0, 0, 0],
      [-(2 ** 20), 0, 1e-40, 2 ** 20],
    ];
  if (field.kind === "curve")
    return [
      {
        keys: [
          [0, -(2 ** 20), 2 ** 20, 2 ** 20],
          [1e-40, 2 ** 20],
          [2 ** 20, 0],
        ],
      },
    ];
  return field.kind === "boolean" ? [true, false] : (field.choices ?? []);
}

/** Each field at each extreme, then all at their lowest, then all at their highest. */
function variationsOf(fields) {
  const varied = fields.filter((field) => extremesOf(field).length > 0);
  const allAt = (end) => Object.fromEntries(varied.map((field) => [field.key, extremesOf(field).at(end)]));
  return [
    ...varied.flatMap((field) => extremesOf(field).map((value) => ({ [field.key]: value }))),
    allAt(0),
    allAt(-1),
  ];
}

function hostileSettings(doc) {
  const withHeight = (fields) => ({ ...doc, maps: { ...doc.maps, height: { ...doc.maps.height, ...fields } } });
  return [
    withHeight({ max: 0 }),
    withHeight({ max: 2 ** 20, base: -(2 ** 19), offset: [1e7, -1e7] }),
    withHeight({ max: 1e-38 }),
    { ...doc, world: { grid: 2, size: 1, height: 1e6, seaLevel: 2 ** 20 } },
    { ...doc, world: { grid: 5, size: 1e7, height: 0.001, seaLevel: -(2 ** 20) } },
  ];
}

test.each(everyOperator)("$name is finite and the same natively at its extremes", async ({ family, operator }) => {
  const hasCell = operator.fields.some(({ key }) => key === "cell");
  const isTiled = hasCell || ["coast", "glacier"].includes(operator.type);
  const varied = (parameters) => documentWith(family, operator, { ...(hasCell && { cell: 128 }), ...parameters });
  const docs = [...variationsOf(operator.fields).map(varied), ...hostileSettings(varied({}))];
  let rendered = 0;
  for (const doc of docs) {
    const description = await engines[1].describe(doc).catch((error) => error);
    if (description instanceof EskerError) expect(description.path).toMatch(/^\/(maps|tiles)\/.+/);
    if (!(description.estimatedSeconds < patienceSeconds)) continue;
    const names = await outputNames(engines[1], doc);
    for (const area of isTiled ? tiledAreas : areas) {
      const outputs = await outputBytes(engines[1], doc, names, area);
      for (const [index, { buffer }] of outputs.entries()) {
        if (names[index] !== "map") expectClean(new Float32Array(buffer), JSON.stringify([names[index], doc]));
      }
      expect(digestOf(Buffer.concat(outputs)), JSON.stringify(doc)).toBe(digestOf(nativeBytes(doc, names, [area], 1)));
    }
    rendered++;
  }
  expect(rendered).toBeGreaterThan(docs.length / 2);
});
