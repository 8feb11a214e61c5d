import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportTerrain } from "../../wasm/src/export/index.ts";
import { rough, tilted } from "../export/documents.ts";
import { largestDifference, scratchFolder, tool } from "../export/readers.ts";
import { caseFile } from "../import/support.ts";
import { button, docOf, expectDoc, ready, usePlayground } from "./playground-support.ts";
import { fingerOn, sideways, swipe } from "./support/touch.ts";

const kit = usePlayground();
const at = scratchFolder();
const exported = async (doc, options) => (await exportTerrain(kit.engine, doc, options)).data;
const samplesOf = async (doc, options) => (await kit.engine.render(doc, { resolution: 65, ...options })).data;

async function dropAll(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (encoded) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of encoded) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      }
      return transfer;
    },
    files.map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]),
  );
  await page.dispatchEvent("esker-playground", "drop", { dataTransfer });
  return page.getByRole("dialog", { name: `Import ${files.at(-1)[0]}` });
}

const drop = (page, name, bytes) => dropAll(page, [[name, bytes]]);
const dropCases = (page, ...names) =>
  dropAll(
    page,
    names.map((name) => [name, readFileSync(caseFile(name))]),
  );

async function accept(page, dialog) {
  await button(dialog, "Import").click();
  await dialog.waitFor({ state: "detached" });
  await expectDoc(page, (doc) => doc.images).toBeDefined();
  await ready(page);
  return docOf(page);
}

test("a dropped PNG becomes the terrain at full depth, and is still there after a reload", async () => {
  const page = await kit.open(tilted);
  const dialog = await drop(page, "land.png", await exported(rough, { format: "png", resolution: 65 }));
  await dialog.getByText("65 × 65, 16-bit PNG").waitFor();
  const doc = await accept(page, dialog);
  expect(largestDifference(await samplesOf(doc), await samplesOf(rough))).toBeLessThan(1 / 65535);

  await page.waitForURL((url) => url.hash === "");
  await page.getByText("Autosaved").waitFor();
  await page.reload();
  await ready(page);
  expect((await docOf(page)).images).toEqual(doc.images);
});

test("a raw file of unclear size and byte order is asked about, and nothing is guessed", async () => {
  const page = await kit.open(tilted);
  const window = { x: 0, y: 0, width: 96, height: 40 };
  const shades = await exported(rough, { format: "r16", resolution: 129, window, range: [0, 257] });
  const dialog = await drop(page, "wide.r16", shades);
  await dialog.getByRole("alert").getByText("What is its size?").waitFor();
  expect(await button(dialog, "Import").isDisabled()).toBe(true);
  await button(dialog, "96 × 40").click();
  await button(dialog, "Little-endian").click();
  await dialog.getByText("96 × 40, 16-bit raw, little-endian").waitFor();
  expect((await accept(page, dialog)).images.heightmap).toMatchObject({ width: 96, height: 40 });
});

test("an EXR is added to the terrain, and Undo takes it out", async () => {
  const page = await kit.open(tilted);
  const dialog = await drop(page, "bumps.exr", await exported(rough, { format: "exr", resolution: 65, metres: true }));
  await dialog.getByRole("radio", { name: "Added to this terrain" }).check();
  const [base, bumps] = [await samplesOf(tilted), await samplesOf(rough)];
  const sum = base.map((height, i) => height + bumps[i]);
  expect(largestDifference(await samplesOf(await accept(page, dialog)), sum)).toBeLessThan(1e-6);
  await button(page, "Undo").click();
  await expectDoc(page, (doc) => doc.images).toBeUndefined();
});

test("a TIFF becomes a mask, whose name is only text", async () => {
  tool("convert", "-size", "65x65", "gradient:black-white", "-depth", 16, "-compress", "LZW", at("mask.tif"));
  const page = await kit.open(tilted);
  const dialog = await drop(page, "<b>wet.tif", readFileSync(at("mask.tif")));
  await dialog.getByRole("radio", { name: "A mask" }).check();
  expect(await dialog.locator("b").count()).toBe(0);
  const mask = await samplesOf(await accept(page, dialog), { layer: "b wet" });
  expect(largestDifference(mask, await samplesOf(tilted, { layer: "south" }))).toBeLessThan(1 / 65535);
});

test("a damaged file gets an error, and the terrain stays", async () => {
  const page = await kit.open(tilted);
  const before = await docOf(page);
  const dialog = await drop(page, "cut.png", (await exported(rough, { format: "png" })).subarray(0, 999));
  expect(await dialog.getByRole("alert").textContent()).toBe("This PNG file is damaged: it is cut short.");
  expect(await button(dialog, "Import").isDisabled()).toBe(true);
  await button(dialog, "Cancel").click();
  await dialog.waitFor({ state: "detached" });
  expect(await docOf(page)).toEqual(before);
});

test("a world file is dropped with its image, and a grid is known whatever its ending", async () => {
  const page = await kit.edit(tilted);
  const dialog = await dropCases(page, "tfw.tfw", "tfw.tif");
  await dialog.getByText("Read with tfw.tfw").waitFor();
  expect(await dialog.getByRole("note").count()).toBe(0);
  expect((await accept(page, dialog)).world).toMatchObject({ size: 640, height: 1000 });

  const text = await drop(page, "grid.txt", readFileSync(caseFile("grid.asc")));
  await text.getByText("Cells of 10 m").waitFor();
  await button(text, "Cancel").click();
});

test("a guess is said with the buttons that change it", async () => {
  const page = await kit.edit(tilted);
  const dialog = await dropCases(page, "feet-stateplane.tif");
  await dialog.getByRole("note").getByText("assumed to be feet").waitFor();
  await button(dialog, "Metres").click();
  await dialog.getByText("From 100 to 1000 m").waitFor();
  expect(await dialog.getByRole("note").count()).toBe(0);
  await button(dialog, "Cancel").click();
  await dialog.waitFor({ state: "detached" });

  const jpeg = await dropCases(page, "grey.jpg");
  await jpeg.getByRole("note").getByText("only 8 bits").waitFor();
  await button(jpeg, "Cancel").click();
});

test("an oblong file is cropped where the slider says, and can be given a sea", async () => {
  const page = await kit.edit(tilted);
  const dialog = await dropCases(page, "oblong.tif");
  await dialog.getByRole("note").getByText("cropped to its middle 25%").waitFor();
  await dialog.getByRole("slider", { name: "West to east" }).fill("0");
  await dialog.getByRole("checkbox", { name: "It has a sea" }).check();
  const { world, maps, biomes } = await accept(page, dialog);
  expect([world.size, world.seaLevel, maps.height.offset]).toEqual([320, 0.235, [-1.5, 0]]);
  expect(biomes.at(-1).material).toBe("water");
});

test("a swipe from the crop's slider only scrolls, and a file that was not read is named", async () => {
  const page = await kit.open(tilted, { viewport: { width: 375, height: 560 }, hasTouch: true });
  const dialog = await dropCases(page, "tfw.tfw", "oblong.tif");
  await dialog.getByRole("note").getByText("Not read: tfw.tfw.").waitFor();
  const slider = dialog.getByRole("slider", { name: "West to east" });
  const finger = await fingerOn(page);
  const afterStroke = async (offsets) => {
    await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await finger.stroke(slider, offsets, { across: 0.9 });
    return slider.inputValue();
  };
  expect(await afterStroke(swipe(1))).toBe("0.5");
  expect(await afterStroke(sideways)).not.toBe("0.5");
});

test("Add detail puts erosion on the new terrain", async () => {
  const page = await kit.edit(tilted);
  const dialog = await dropCases(page, "utm.tif");
  // An eighth of its cells of 10 m.
  await dialog.getByRole("checkbox", { name: "Add detail: erode gullies down to 1.3 m" }).check();
  expect((await accept(page, dialog)).maps.height.filters).toMatchObject([{ name: "Detail", revision: 2, cell: 1.3 }]);
});

test("a survey that would tower over the terrain is offered a scale that suits", async () => {
  const page = await kit.edit(tilted);
  const dialog = await dropCases(page, "inland.tif");
  await dialog.getByRole("radio", { name: "Added to this terrain" }).check();
  await dialog.getByRole("note").getByText("would tower").waitFor();
  await button(dialog, "Scale it to suit").click();
  const base = await samplesOf(tilted);
  const added = (await samplesOf(await accept(page, dialog))).map((height, i) => height - base[i]);
  expect(Math.min(...added)).toBeCloseTo(0, 4);
  expect(Math.max(...added)).toBeCloseTo((Math.max(...base) - Math.min(...base)) / 2, 4);
});
