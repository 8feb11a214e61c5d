import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesIn, repository } from "../../wasm/setup/bundling/files.ts";
import { renderPage } from "../../wasm/setup/manual/markdown.ts";
import { presets } from "../../wasm/src/index.ts";
import { sliderChoices } from "../../web/src/playground/dialogs/embed-choices.ts";
import { publishedAt } from "../../web/src/playground/dialogs/embed-snippet.ts";
import { labelOf } from "../../web/src/widget/labels.ts";

test("default labels are words, for every parameter of every preset", () => {
  const doc = structuredClone(presets["hills-and-mountains"]);
  doc.maps.height.name = "St. Anne";
  doc.maps.height.filters = [
    {
      type: "remap",
      curve: {
        keys: [
          [0, 0],
          [1, 1],
        ],
      },
    },
  ];
  const labels = {
    "MountainBiome.parent.points.0": "Mountain biome rise start",
    "Biomes.source.scale": "Biomes scale",
    "Biomes.offset.1": "Biomes offset v",
    "Stones.mute": "Mute Stones",
    "St. Anne.filters.0.curve.keys.1.1": "St. Anne remap curve key 2 output",
    seed: "Seed",
  };
  for (const [path, label] of Object.entries(labels)) expect(labelOf(doc, path)).toBe(label);
  for (const preset of Object.values(presets)) {
    for (const { path, words } of sliderChoices(preset)) expect(words, path).not.toMatch(/\.|\b0\b|points|[A-Z]/);
  }
});

test.each([
  ["https://example.org/maps", "https://example.org/maps/isle.json"],
  [" https://example.org/maps/page.html", "https://example.org/maps/isle.json"],
  ["https://example.org/other.json?v=2", "https://example.org/other.json?v=2"],
  ["maps/", undefined],
  ["https://", undefined],
])("a file published at %s lies at %s", (typed, address) => {
  expect(publishedAt(typed, "isle.json")).toBe(address);
});

test("the manual shows a code block's title, and still highlights it", () => {
  const { html } = renderPage("page", '```js title="my <site>.js"\nexport default 1;\n```');
  expect(html).toContain("<figcaption>my &#60;site&#62;.js</figcaption>");
  expect(html).toContain('class="hljs-keyword"');
});

test("no style needs light-dark(), which Safari gained a year after WebAssembly SIMD", async () => {
  const folder = join(repository, "web/src");
  for (const file of await filesIn(folder)) {
    const text = await readFile(join(folder, file), "utf8");
    expect(text.includes("light-dark("), `${file}: write var(--if-light, A) var(--if-dark, B)`).toBe(false);
  }
});
