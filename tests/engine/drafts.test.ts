/** Drafts reuse the samples that a drag leaves alone, which must never show. */
import { expect, test } from "vitest";
import { digestOf, useEngines, withHeight } from "./support.ts";

const engines = useEngines(1, 3);

function sketched({ reach = 0.5, crest = 200, seed = 1, wrap = false }) {
  const shapes = {
    Crest: {
      points: [
        [0.1, 0.2, 0.5],
        [0.5, 0.3],
        [0.9, 0.2],
      ],
    },
    Stroke: {
      points: [
        [0.2, 0.5],
        [reach, 0.6],
      ],
    },
  };
  const filters = [
    { type: "ridge", shape: "Crest", height: crest },
    { type: "ridge", shape: "Stroke" },
  ];
  return withHeight({ source: { type: "simplex", octaves: 8 }, filters }, { seed, shapes, world: { wrap } });
}

test.each([1, 3])("each draft of a drag has the bits of an exact render, on %i threads", async (threads) => {
  const window = { x: -7, y: 3, width: 290, height: 131 };
  const areas = [
    { resolution: 257, window },
    { resolution: 257, window: { ...window, x: -6 } },
    { resolution: 129, window },
  ];
  const steps = [0.5, 0.6, 0.7, 0.8];
  const drags = [
    ...steps.map((reach) => ({ reach })),
    ...steps.map((share) => ({ crest: 100 * share })),
    ...steps.map((reach) => ({ reach, seed: 2 })),
    ...steps.map((reach) => ({ reach, wrap: true })),
  ];
  for (const settings of drags) {
    for (const area of areas) {
      const digest = async (draft) => {
        const request = { ...area, layers: ["height"], pictures: area.resolution > 200 ? [] : ["map"], draft };
        const { layers, pictures } = await engines[threads].renderMany(sketched(settings), request);
        return [...layers, ...pictures].map(({ buffer }) => digestOf(new Uint8Array(buffer)));
      };
      await engines[threads].render(sketched(settings), { resolution: 2, layer: "relativeHeight" });
      expect(await digest(true), JSON.stringify([settings, area])).toEqual(await digest(false));
    }
  }
});

test("bytes that their owner has changed are read again", async () => {
  const bytes = Buffer.from(JSON.stringify(withHeight({}, { seed: 1 })));
  expect((await engines[1].check(bytes)).seed).toBe(1);
  bytes.write("2", bytes.lastIndexOf("1"));
  expect((await engines[1].check(bytes)).seed).toBe(2);
});
