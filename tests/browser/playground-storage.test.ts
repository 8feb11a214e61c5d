import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import {
  dropFile,
  expectStatus,
  expectStored,
  max,
  openBrowserWindow,
  plain,
  useStore,
} from "./playground-store-support.ts";
import {
  button,
  docOf,
  expectDoc,
  fromMenu,
  patiently,
  ready,
  row,
  type,
  typeNumber,
  usePlayground,
} from "./playground-support.ts";

const kit = usePlayground();

test("every record of the frozen store opens, and can be renamed, deleted and brought back", async () => {
  const { records } = JSON.parse(await readFile(new URL("../fixtures/saved-terrains-1.json", import.meta.url), "utf8"));
  const page = await kit.open(plain("Other"));
  await useStore(page, [...records, { id: "junk", format: 1, document: 7 }]);
  const entries = [
    ["Small island", "Version 1", "a1"],
    ["Small island", "Version 2", "a2"],
    ["Small island", "Autosave", "a3"],
    ["Größe <b>2</b>", "Autosave", "b1"],
  ];
  expect(entries.map(([, , id]) => id)).toEqual(records.map(({ id }) => id));
  for (const [index, [name, label]] of entries.entries()) {
    await fromMenu(page, "Saved terrains");
    await page.getByRole("alert").filter({ hasText: "1 record is damaged" }).waitFor();
    await button(page.getByRole("group", { name }), `Open ${label}`).click();
    await expectDoc(page, (doc) => doc).toEqual(await kit.engine.check(records[index].document));
  }
  const stored = async () => (await useStore(page)).filter(({ id }) => id !== "junk");
  expect(await stored()).toEqual(records);

  await fromMenu(page, "Saved terrains");
  await button(page, "Delete Version 1").dblclick();
  await button(page, "Delete for good").click();
  await expectStored(page, ({ id, number }) => `${id} ${number ?? ""}`).toEqual(["a2 2", "a3 ", "b1 ", "junk "]);
  await page.keyboard.press("Escape");
  await fromMenu(page, "Saved terrains");
  await button(page, "Open Version 2").waitFor();

  await button(page.getByRole("group", { name: "Small island" }), "Rename the terrain").click();
  await type(page.getByRole("textbox", { name: "New title" }), "Skerry");
  await page.getByRole("heading", { name: "Skerry" }).waitFor();
  const renamed = await stored();
  expect(renamed.slice(0, 2).map(({ name, document }) => [name, JSON.parse(document)])).toEqual(
    records.slice(1, 3).map(({ document }) => ["Skerry", { ...JSON.parse(document), name: "Skerry" }]),
  );
  await button(page.getByRole("group", { name: "Skerry" }), "Delete the terrain").click();
  await button(page, "Delete for good").dblclick();
  await expectStored(page, ({ id }) => id).toEqual(["b1", "junk"]);
  await button(page.getByRole("dialog"), "Undo").click();
  await expect.poll(stored, patiently).toEqual(renamed);
});

test("versions are kept, duplicated and deleted, and a later visit reopens the latest work", async () => {
  const page = await kit.open(plain("Mine"));
  for (const value of [0.2, 0.3]) {
    await typeNumber(page, "max", value);
    await fromMenu(page, "Save a version");
    await page.getByText("Saved", { exact: true }).waitFor();
  }
  await fromMenu(page, "Saved terrains");
  await button(page, "Duplicate Version 1").click();
  await page.getByRole("heading", { name: "Mine (copy)" }).waitFor();
  await button(page, "Delete Version 2").click();
  await button(page, "Delete for good").click();
  await expectStored(page).toEqual(["version 0.2", "version 0.2"]);
  await page.keyboard.press("Escape");

  await typeNumber(page, "max", 0.4);
  await expectStored(page).toContain("draft 0.4");
  await page.goto(kit.site.url);
  await expectDoc(page, max).toBe(0.4);
});

test("opening a link keeps unsaved work, a reload carries on its autosave, and two tabs keep theirs apart", async () => {
  const context = await openBrowserWindow(kit);
  const [first, second] = [await context.newPage(), await context.newPage()];
  await first.goto(await kit.linkTo(plain("One")));
  await typeNumber(first, "max", 0.2);
  await first.goto(await kit.linkTo(plain("Two")));
  await expectDoc(first, (doc) => doc.name).toBe("Two");
  await typeNumber(first, "max", 0.3);
  await expectStored(first).toEqual(["draft 0.2", "draft 0.3"]);

  const link = await kit.linkTo(plain("Two", 0.3));
  await expect.poll(() => first.url(), patiently).toBe(link);
  await first.reload();
  await typeNumber(first, "max", 0.4);
  await expectStored(first).toEqual(["draft 0.2", "draft 0.4"]);

  await second.goto(kit.site.url);
  await expectDoc(second, max).toBe(0.4);
  await typeNumber(second, "max", 0.5);
  await expectStored(first).toEqual(["draft 0.2", "draft 0.4", "draft 0.5"]);
  await expectStored(first, ({ name }) => name).toEqual(["One", "Two", "Two (2)"]);

  // A link to saved work, such as a bookmark, is that terrain.
  await second.goto(await kit.linkTo(plain("One", 0.2)));
  await expectDoc(second, max).toBe(0.2);
  await typeNumber(second, "max", 0.6);
  await expectStored(first).toEqual(["draft 0.4", "draft 0.5", "draft 0.6"]);
});

test("the status claims no more than is stored", async () => {
  const page = await kit.open(plain("Mine"));
  const views = ({ document }) => JSON.stringify(JSON.parse(document).view);
  await row(page, "Sun and water").click();
  await expectStatus(page).toBe("");
  await typeNumber(page, "elevation", 12);
  await expectStatus(page).toBe("Autosaved");
  expect(JSON.parse((await useStore(page))[0].document).view.sun.elevation).toBe(12);
  await row(page, "World").click();
  await expectStatus(page).toBe("Autosaved");
  expect(views((await useStore(page))[0])).toContain('"selected":"/world"');

  const title = page.getByRole("textbox", { name: "Title of the terrain" });
  await title.fill("Typed");
  await title.press("Control+s");
  await expectStatus(page).toBe("Saved");
  await title.press("Control+s");
  await page.getByText("This version is saved already.").waitFor();
  await expectStored(page, ({ kind, name }) => `${kind} ${name}`).toEqual(["version Typed"]);
  await row(page, "Sun and water").click();
  await expectStatus(page).toBe("View not saved");

  await fromMenu(page, "Saved terrains");
  await button(page, "Rename the terrain").click();
  await type(page.getByRole("textbox", { name: "New title" }), "Renamed");
  await expectDoc(page, (doc) => doc.name).toBe("Renamed");
  await expectStored(page, ({ kind, name }) => `${kind} ${name}`).toEqual(["version Renamed"]);
  await button(page, "Delete the terrain").click();
  await button(page, "Delete for good").click();
  await expectStatus(page).toBe("Not saved");
  await button(page.getByRole("dialog"), "Undo").click();
  await expectStatus(page).toBe("View not saved");
  await page.evaluate(() => void indexedDB.deleteDatabase("esker"));
  await expectStatus(page).toBe("Not saved");
});

test("what the store had no time for outlives the tab, or else the tab warns", async () => {
  const window = await openBrowserWindow(kit);
  const side = 640;
  const images = { large: { width: side, height: side, data: Buffer.alloc(4 * side * side).toString("base64") } };
  const open = (page, name) =>
    page.locator("esker-playground").evaluate((playground, doc) => void Object.assign(playground, { doc }), {
      ...plain(name),
      images,
    });
  const stallStore = (page) =>
    page.evaluate(() => {
      IDBObjectStore.prototype.getAllKeys = function () {
        return this.transaction.mode === "readwrite" ? new Promise(() => undefined) : this.getAllKeysAsBefore();
      };
    });
  await window.addInitScript(() => {
    IDBObjectStore.prototype.getAllKeysAsBefore = IDBObjectStore.prototype.getAllKeys;
  });
  const first = await window.newPage();
  await first.goto(await kit.linkTo(plain("Other")));
  await ready(first);
  await open(first, "Large");
  await expectStored(first).toEqual(["draft 0.1"]);
  await stallStore(first);
  await typeNumber(first, "max", 0.2);
  await first.reload();
  await expectDoc(first, (doc) => [max(doc), doc?.images?.large.data === images.large.data]).toEqual([0.2, true]);
  expect(window.warnings).toBe(0);

  await stallStore(first);
  await open(first, "Not yet stored");
  await expectDoc(first, (doc) => doc.name).toBe("Not yet stored");
  await expectStatus(first).toBe("Saving…");
  await row(first, "World").click();
  await first.reload();
  expect(window.warnings).toBe(1);
  await first.getByRole("alert").getByText("not saved in this browser").waitFor();
  await expectStored(first).toEqual(["draft 0.2"]);
});

test("a reload shows the last edit even if the store fails just then", async () => {
  const page = await kit.open(plain("Mine"));
  await typeNumber(page, "max", 0.2);
  await expectStored(page).toEqual(["draft 0.2"]);
  await page.addInitScript(() => {
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = () => {
      IDBObjectStore.prototype.add = add;
      throw new DOMException("", "UnknownError");
    };
  });
  await page.evaluate(() => {
    IDBObjectStore.prototype.add = () => new Promise(() => undefined);
    history.replaceState = () => undefined;
  });
  await typeNumber(page, "max", 0.3);
  await page.reload();
  await expectDoc(page, max).toBe(0.3);
  await expectStored(page).toEqual(["draft 0.3"]);
});

test("a reload keeps to its terrain when the address changes under it, and to a link that is held back", async () => {
  const page = await kit.open(plain("Mine"));
  await page.evaluate(() => {
    const { replaceState } = history;
    history.replaceState = (...entry) => {
      window.writeLate = () => replaceState.apply(history, entry);
    };
    addEventListener("beforeunload", () => window.writeLate());
  });
  await typeNumber(page, "max", 0.2);
  await page.waitForFunction(() => window.writeLate);
  await page.reload();
  await ready(page);
  expect(max(await docOf(page))).toBe(0.2);
  await typeNumber(page, "max", 0.3);
  await expectStored(page).toEqual(["draft 0.3"]);

  await page.goto((await kit.linkTo(plain("Cut"))).slice(0, -9));
  await page.getByRole("alert").waitFor();
  await page.reload();
  await page.getByRole("alert").waitFor();
  expect(await docOf(page)).toBeUndefined();
});

test("the warning goes when storage recovers, and the work is saved unasked", async () => {
  const page = await kit.open(plain("Mine"));
  await page.evaluate(() => {
    window.add = IDBObjectStore.prototype.add;
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await typeNumber(page, "max", 0.2);
  await expectStatus(page).toBe("Not saved");
  await page.goto(await kit.linkTo(plain("Other")));
  await expectDoc(page, max).toBe(0.1);
  await page.goBack();
  await expectDoc(page, max).toBe(0.2);
  expect(await page.getByRole("alert").textContent()).toContain("not being saved");
  await page.evaluate(() => void Object.assign(IDBObjectStore.prototype, { add: window.add }));
  await expectStatus(page).toBe("Autosaved");
  expect(await page.getByRole("alert").count()).toBe(0);
  await expectStored(page).toEqual(["draft 0.2"]);
});

test.each([
  ["full", "IDBObjectStore", "add", "QuotaExceededError"],
  ["blocked", "IDBFactory", "open", "SecurityError"],
  ["damaged", "IDBDatabase", "transaction", "NotFoundError"],
])("%s storage is reported, and editing goes on", async (word, ...fault) => {
  const page = await kit.blankPage();
  await page.addInitScript(([type, method, name]) => {
    window[type].prototype[method] = () => {
      throw new DOMException("", name);
    };
  }, fault);
  await page.goto(await kit.linkTo(plain("Mine")));
  await typeNumber(page, "max", 0.2);
  expect(await page.getByRole("alert").textContent()).toContain(`storage is ${word}`);
  await fromMenu(page, "New empty terrain");
  await expectDoc(page, max).not.toBe(0.2);
  await button(page, "Undo").click();
  await ready(page);
  expect(max(await docOf(page))).toBe(0.2);
});

test("a download opens again when dropped, a bad file harms nothing, and a heightmap goes to the importer", async () => {
  const page = await kit.open(plain("Mine", 0.6));
  const original = await docOf(page);
  const [download] = await Promise.all([page.waitForEvent("download"), fromMenu(page, "Download as JSON")]);
  const drop = (name, text) => dropFile(page, name, text);
  await typeNumber(page, "max", 0.7);
  await drop("bad.json", '{ "version": 1,\n "maps" }');
  expect(await page.getByRole("alert").textContent()).toMatch(/bad\.json.*line 2/is);
  expect(max(await docOf(page))).toBe(0.7);

  await drop("mine.json", await readFile(await download.path(), "utf8"));
  await expectDoc(page, (doc) => doc).toEqual(original);
  await drop("heights.r16", "12345678");
  await page.locator("esker-import-dialog dialog[open]").waitFor();
});
