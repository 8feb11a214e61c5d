// A failure here means that something users stored or wrote has broken. Mend the code, never the fixture.
import { describe, expect, test } from "vitest";
import { decodeLink, presets } from "../../wasm/src/index.ts";
import { everyOperator } from "../engine/generated-documents.ts";
import { outputHashes } from "../engine/outputs.ts";
import { useEngines } from "../engine/support.ts";
import { fixtureNameOf, groups, storedLines, storedTerrains } from "./fixtures.ts";
import { formatFacts, stillHolds } from "./format-facts.ts";
import { interfaceFacts } from "./interface-facts.ts";

const engines = useEngines(2);
const advice = "Run `npm run freeze` to add what is new";

describe.each(groups)("stored %s", (group) => {
  test.each(storedTerrains(group))("$name opens whole and gives the same terrain", async (fixture) => {
    const { name, document, link, hashes } = fixture;
    const forms = [document];
    if (link) forms.push(await decodeLink(link, engines[2]));
    for (const doc of forms) expect(await engines[2].check(doc)).toMatchObject(document);
    // Pages embed presets by name.
    if (group === "presets") forms.push(presets[name]);
    // Forms that the core reads as one and the same document need only one render.
    const readings = await Promise.all(forms.map(async (doc) => JSON.stringify(await engines[2].check(doc))));
    for (const doc of forms.filter((_, index) => readings.indexOf(readings[index]) === index)) {
      expect(await outputHashes(engines[2], doc, Object.keys(hashes))).toEqual(hashes);
    }
  });
});

test("every preset and every operator has a fixture", () => {
  const namesIn = (group) => storedTerrains(group).map(({ name }) => name);
  const operators = everyOperator.map(({ family, operator }) => fixtureNameOf(family, operator));
  expect(namesIn("presets"), advice).toEqual(expect.arrayContaining(Object.keys(presets)));
  expect(namesIn("operators"), advice).toEqual(expect.arrayContaining(operators));
});

test.each([
  ["format", formatFacts],
  ["interface", interfaceFacts],
])("the %s has lost nothing, and all of it is on record", (name, factsNow) => {
  const [stored, current] = [storedLines(name), factsNow()];
  expect(stored.filter((fact) => !stillHolds(fact, current))).toEqual([]);
  expect(
    current.filter((fact) => !stored.includes(fact)),
    advice,
  ).toEqual([]);
});

test("a range may widen but not narrow, and a default may not move", () => {
  const current = ["a goes down to 0", "a goes up to 10", "a defaults to 1"];
  const stored = ["a goes up to 8", "a goes down to 1", "a goes up to 12", "a goes down to -1", "a defaults to 2"];
  expect(stored.map((fact) => stillHolds(fact, current))).toEqual([true, true, false, false, false]);
});
