// Random walks through all that can lose work, checked against a model of what docs/playground.md promises.
// ESKER_RUNS is the number of walks, and ESKER_SEED the seed of the first.
import fc from "fast-check";
import { expect, test } from "vitest";
import { exportTerrain } from "../../wasm/src/export/index.ts";
import { rough } from "../export/documents.ts";
import {
  dropFile,
  expectStatus,
  importAsNewTerrain,
  max,
  openBrowserWindow,
  plain,
  useStore,
} from "./playground-store-support.ts";
import { button, docOf, expectDoc, fromMenu, patiently, usePlayground } from "./playground-support.ts";

const kit = usePlayground();
const firstSeed = Number(process.env.ESKER_SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.ESKER_RUNS ?? 1) }, (_, run) => firstSeed + run);

/** Every edit sets a value that no other does, so a title and a value name a state. */
const stateOf = (doc) => doc && `${doc.name} ${max(doc)}`;

/**
 * A terrain is `{ records, holder }`, with its newest record last. A tab has a page and its history's entries, each of
 * which shows a `state` of a `terrain`, and the `record` of that if there is one.
 */
class Walk {
  terrains = [];
  tabs = [];
  count = 0;
  clock = 0;

  constructor(window, png) {
    Object.assign(this, { window, png });
  }

  get entry() {
    return this.tab.entries[this.tab.index];
  }

  get page() {
    return this.tab.page;
  }

  get records() {
    return this.terrains.flatMap(({ records }) => records).sort((a, b) => a.time - b.time);
  }

  newTerrain() {
    this.terrains.push({ records: [] });
    return this.terrains.at(-1);
  }

  /** The first tab to come to a terrain has it, until it goes elsewhere. */
  claim() {
    this.release();
    this.entry.terrain.holder ??= this.tab;
  }

  release() {
    for (const terrain of this.terrains) if (terrain.holder === this.tab) terrain.holder = undefined;
  }

  async show(entry) {
    this.tab.entries[this.tab.index] = entry;
    this.claim();
    await expectDoc(this.page, stateOf).toBe(entry.state);
    await this.page.locator('esker-playground:not([data-state="rendering"])').waitFor({ state: "attached" });
  }

  showRecord(record) {
    return this.show({ terrain: record.terrain, record, state: record.state });
  }

  write(kind) {
    const { entry, tab } = this;
    this.claim();
    const isOvertaken = entry.record && !entry.terrain.records.includes(entry.record);
    if (entry.terrain.holder !== tab || isOvertaken) entry.terrain = this.newTerrain();
    this.claim();
    const { terrain, state } = entry;
    terrain.records = terrain.records.filter((record) => record !== entry.record || record.kind === "version");
    entry.record = terrain.records.findLast((record) => record.kind === "version");
    if (entry.record?.state === state) return;
    entry.record = { terrain, kind, state, time: ++this.clock, tab };
    terrain.records.push(entry.record);
  }

  /** Waits until the store is what the model says, terrain by terrain, under names that differ. */
  async settle() {
    const expected = this.terrains.map(({ records }) => records.map(({ kind, state }) => `${kind} ${state}`));
    const tidy = (terrains) => terrains.flatMap((lines) => (lines.length ? [lines.join(", ")] : [])).sort();
    let stored;
    const read = async () => {
      const records = (await useStore(this.page)).sort((a, b) => a.time - b.time);
      const ids = [...new Set(records.map(({ terrain }) => terrain))];
      stored = ids.map((id) => records.filter(({ terrain }) => terrain === id));
      return tidy(stored.map((own) => own.map(({ kind, document }) => `${kind} ${stateOf(JSON.parse(document))}`)));
    };
    await expect.poll(read, patiently).toEqual(tidy(expected));
    expect(new Set(stored.map((own) => own.at(-1).name)).size).toBe(stored.length);
    const { record, terrain } = this.entry;
    const status = terrain.records.includes(record) ? { draft: "Autosaved", version: "Saved" }[record.kind] : undefined;
    await expectStatus(this.page).toBe(status ?? (record ? "Changed in another tab" : ""));
    return stored.flat();
  }

  /** Whenever the bar says that the terrain is saved, it is. */
  async checkStatus() {
    const [status, doc] = await this.page
      .locator("esker-top-bar .status")
      .evaluate((status) => [status.textContent, document.querySelector("esker-playground").doc]);
    if (status !== "Saved" && status !== "Autosaved") return;
    expect((await useStore(this.page)).map(({ document }) => JSON.parse(document))).toContainEqual(doc);
  }

  async newTab() {
    this.tab = { page: await this.window.newPage(), entries: [], index: 0 };
    this.tabs.push(this.tab);
    const latest = this.records.at(-1);
    if (!latest) return this.follow();
    await this.page.goto(kit.site.url);
    await this.showRecord(latest);
  }

  async follow() {
    const doc = plain(`Link ${++this.count}`);
    await this.page.goto(await kit.linkTo(doc));
    await this.show({ terrain: this.newTerrain(), state: stateOf(doc) });
  }

  /** An entry shows what it showed, or its terrain's latest if that has been replaced. */
  showAgain() {
    const { record, terrain } = this.entry;
    return record && !terrain.records.includes(record)
      ? this.showRecord(terrain.records.at(-1))
      : this.show(this.entry);
  }

  async travel(step) {
    if (!this.tab.entries[this.tab.index + step]) return;
    this.tab.index += step;
    await this.page.evaluate(
      (step) =>
        new Promise((resolve) => {
          addEventListener("popstate", () => resolve(null), { once: true });
          history.go(step);
        }),
      step,
    );
    await this.page.locator('esker-playground:not([data-state="rendering"])').waitFor({ state: "attached" });
    // Two entries can have opened the same record. Then the earlier may follow what this tab made of it in the later.
    const shown = stateOf(await docOf(this.page));
    const { record } = this.entry;
    const title = (state) => state.slice(0, state.lastIndexOf(" "));
    const later = this.records.findLast(
      ({ tab, time, state }) =>
        record && tab === this.tab && time > record.time && state === shown && title(state) === title(record.state),
    );
    await (later && shown !== record.state ? this.showRecord(later) : this.showAgain());
  }
}

const actions = {
  async edit(walk) {
    const value = (200 + ++walk.count) / 1000;
    const box = walk.page.getByRole("spinbutton", { name: "max value", exact: true });
    await box.fill(String(value));
    await box.press("Enter");
    walk.entry.state = walk.entry.state.replace(/\S+$/, value);
    walk.write("draft");
  },
  async save(walk) {
    await walk.page.keyboard.press("Control+s");
    walk.write("version");
  },
  async import(walk) {
    const name = `Image ${++walk.count}`;
    await importAsNewTerrain(walk.page, `${name}.png`, walk.png);
    await expectDoc(walk.page, (doc) => doc.name).toBe(name);
    await walk.show({ terrain: walk.newTerrain(), state: stateOf(await docOf(walk.page)) });
    walk.write("draft");
  },
  async "open a file"(walk) {
    const doc = plain(`File ${++walk.count}`);
    await dropFile(walk.page, "terrain.json", JSON.stringify(doc));
    await walk.show({ terrain: walk.newTerrain(), state: stateOf(doc) });
  },
  async "open a record"(walk, choice) {
    const stored = await walk.settle();
    if (stored.length === 0) return;
    const { terrain, time } = stored[choice % stored.length];
    const family = stored.filter((other) => other.terrain === terrain).reverse();
    await fromMenu(walk.page, "Saved terrains");
    const rows = walk.page.getByRole("group", { name: family[0].name, exact: true }).getByRole("listitem");
    await button(rows.nth(family.findIndex((other) => other.time === time)), /^Open/).click();
    await walk.page.getByRole("dialog").waitFor({ state: "detached" });
    await walk.showRecord(walk.records[stored.filter((other) => other.time < time).length]);
  },
  async "paste a link"(walk) {
    walk.tab.entries.length = ++walk.tab.index;
    await walk.follow();
  },
  back: (walk) => walk.travel(-1),
  forward: (walk) => walk.travel(1),
  async reload(walk) {
    await walk.page.reload();
    await walk.showAgain();
  },
  async close(walk) {
    await walk.page.close();
    walk.release();
    walk.tabs = walk.tabs.filter((tab) => tab !== walk.tab);
    await walk.newTab();
  },
  async "other tab"(walk) {
    await walk.settle();
    const other = walk.tabs.find((tab) => tab !== walk.tab);
    if (!other) return walk.newTab();
    walk.tab = other;
    // A headless browser leaves every tab focused.
    await walk.page.evaluate(() => dispatchEvent(new Event("focus")));
    walk.claim();
    await walk.settle();
  },
};

/** Every kind of step, in any order. Most come straight after an edit, and nothing waits for that to be saved. */
const kinds = [
  ...Object.keys(actions),
  "save",
  "paste a link",
  "back",
  "back",
  "forward",
  "other tab",
  "open a record",
];
const walks = fc.tuple(
  fc.shuffledSubarray(kinds, { minLength: kinds.length }),
  fc.array(fc.nat(999), { minLength: kinds.length, maxLength: kinds.length }),
);

test.each(seeds)("all that was promised saved is found under the right terrain (seed %i)", async (seed) => {
  const [[order, choices]] = fc.sample(fc.noBias(walks), { seed, numRuns: 1 });
  const png = (await exportTerrain(kit.engine, rough, { format: "png", resolution: 9 })).data;
  const walk = new Walk(await openBrowserWindow(kit), png);
  const taken = [];
  try {
    await walk.newTab();
    for (const [index, kind] of ["paste a link", ...order].entries()) {
      const choice = choices.at(index - 1);
      for (const step of choice % 3 === 0 ? [kind] : ["edit", kind]) {
        taken.push(step);
        await actions[step](walk, Math.floor(choice / 3));
      }
      await walk.checkStatus();
    }
    await walk.settle();
    expect(walk.window.warnings).toBe(0);
  } catch (error) {
    error.message += `\nAfter: ${taken.join(", ")}`;
    throw error;
  }
});
