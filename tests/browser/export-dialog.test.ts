import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exportTerrain } from "../../wasm/src/export/index.ts";
import { start } from "../cli/support.ts";
import { eroded, forest, splat, tileWorld, watered } from "../export/documents.ts";
import { readBytes, scratchFolder, tool } from "../export/readers.ts";
import { button, expectDoc, type, usePlayground } from "./playground-support.ts";

const at = scratchFolder();

async function openExport(kit, doc, options?) {
  const page = await kit.open(doc, options);
  await button(page, "Export").click();
  const dialog = page.getByRole("dialog", { name: "Export" });
  const choose = async (kind, menus = {}) => {
    await dialog.getByRole("radio", { name: kind, exact: true }).check();
    for (const [name, label] of Object.entries(menus)) {
      await dialog.getByRole("combobox", { name, exact: true }).selectOption({ label });
    }
  };
  const download = async () => {
    const [file] = await Promise.all([page.waitForEvent("download"), button(dialog, "Download").click()]);
    await file.saveAs(at(file.suggestedFilename()));
    return at(file.suggestedFilename());
  };
  return { page, dialog, choose, download };
}

/** Runs the command that the dialog shows, on the document, and gives the file that it writes. */
async function fromCommandLine(dialog, doc) {
  const [, ...words] = (await dialog.locator("code").textContent()).split(" ");
  writeFileSync(at(words[1]), JSON.stringify(doc));
  expect((await start(at(), words).result).code).toBe(0);
  return at(words[words.indexOf("-o") + 1]);
}

function previewOf(dialog) {
  return dialog.locator("canvas").evaluate((canvas) => {
    // Read through a copy, since Chromium complains of many readings of one canvas.
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    return context.getImageData(0, 0, canvas.width, canvas.height).data.join();
  });
}

describe("without WebGL", () => {
  const kit = usePlayground();

  test("every kind of export has the bytes of the command that the dialog shows", async () => {
    const doc = { ...watered, scatter: forest.scatter };
    const { dialog, choose, download } = await openExport(kit, doc);
    const names = [];
    for (const [kind, menus] of [
      ["Unity", { Resolution: "33 × 33", Tiles: "2 × 2" }],
      ["Unreal", { Resolution: "127 × 127", Tiles: "2 × 2", "Extra layers": "Colour map" }],
      ["Godot", { Resolution: "64 × 64" }],
      ["glTF", { Resolution: "65 × 65" }],
      ["Tiled", {}],
      ["OBJ", { Resolution: "65 × 65", "Extra layers": "slope" }],
      ["STL", { Resolution: "65 × 65" }],
      ["GeoTIFF", { Resolution: "65 × 65" }],
      ["Layer", { Layer: "slope", Resolution: "257 × 257" }],
      ["Layer", { Layer: "height", Format: "32-bit EXR" }],
      ["Colour map", { Resolution: "257 × 257" }],
      ["Normal map", { Resolution: "257 × 257" }],
      ["Placed objects", {}],
    ]) {
      await choose(kind, menus);
      const [ours, theirs] = await Promise.all([download(), fromCommandLine(dialog, doc)]);
      expect(readFileSync(ours).equals(readFileSync(theirs)), kind).toBe(true);
      names.push(ours.slice(at("rough-").length));
    }
    expect(names.join(" ")).toBe(
      "unity.zip unreal.zip godot.zip gltf.zip tiled.zip obj.zip stl.zip geotiff.zip " +
        "slope.png height.exr map.png map-normal.png objects.csv",
    );
  });

  test("the colour map has its water unless that is unticked, and the preview shows what is saved", async () => {
    const { dialog, choose, download } = await openExport(kit, watered);
    await choose("Colour map", { Resolution: "257 × 257" });
    for (const water of [true, false]) {
      const box = dialog.getByRole("checkbox", { name: "Paint rivers and lakes" });
      if (water) expect(await box.isChecked()).toBe(true);
      else await box.uncheck();
      const made = async (resolution) =>
        (await exportTerrain(kit.engine, watered, { format: "png", layer: "map", resolution, water })).data;
      expect(readFileSync(await download()).equals(await made(257))).toBe(true);
      writeFileSync(at("small.png"), await made(192));
      await expect.poll(() => previewOf(dialog)).toBe(readBytes(at("small.png"), "rgba").join());
    }
  });

  test("the preview for Tiled shows the tiles, and an engine's limit is pointed out before the download", async () => {
    const { dialog, choose } = await openExport(kit, tileWorld);
    await choose("Tiled");
    const { data } = await kit.engine.tiles(tileWorld, { x: 0, y: 0, width: 12, height: 12 });
    const cellColors = async () => {
      const rgba = Buffer.from((await previewOf(dialog)).split(","));
      const middle = (i) => 4 * (192 * (16 * Math.floor(i / 12) + 8) + 16 * (i % 12) + 8);
      return Array.from(data, (_, i) => `#${rgba.toString("hex", middle(i), middle(i) + 3)}`);
    };
    await expect.poll(cellColors).toEqual(Array.from(data, (index) => tileWorld.tiles.entries[index].color));

    await choose("Godot", { Resolution: "16 × 16", "Extra layers": "Normal map" });
    await dialog.getByText("A resolution of 32 fits.").waitFor();
    expect(await dialog.locator("code").textContent()).toContain("--layer map.normal");
    await button(dialog, "Leave out Normal map").click();
    expect(await dialog.locator("code").textContent()).not.toContain("--layer");
  });

  test("a splat pixel with no alpha survives the browser, and the numbers to type are shown", async () => {
    const { dialog, choose, download } = await openExport(kit, splat);
    await choose("Unity", { Resolution: "33 × 33" });
    tool("python3", "-m", "zipfile", "-e", await download(), at("splat"));
    expect([...readBytes(at("splat/splat-0.png"), "rgba").subarray(0, 4)]).toEqual([200, 55, 0, 0]);
    const { terrainSize } = JSON.parse(readFileSync(at("splat/manifest.json"))).settings;
    expect(await dialog.locator("dd").first().textContent()).toBe(terrainSize.join(", "));
  });

  test("a long export shows progress, and cancelling it saves nothing and spoils nothing", async () => {
    const { page, dialog, choose, download } = await openExport(kit, splat);
    const saved = [];
    page.on("download", (file) => saved.push(file.suggestedFilename()));
    await choose("Unity", { Resolution: "4097 × 4097", Tiles: "16 × 16" });
    await button(dialog, "Download").click();
    await expect.poll(() => dialog.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
    await button(dialog, "Cancel").click();
    await choose("Colour map", { Resolution: "257 × 257" });
    expect(await dialog.getByRole("alert").count()).toBe(0);
    await download();
    expect(saved).toEqual(["terrain-map.png"]);
  });

  test("a double click on Download saves one file", async () => {
    const { page, dialog, choose } = await openExport(kit, splat);
    const saved = [];
    page.on("download", (file) => saved.push(file.suggestedFilename()));
    await choose("Colour map", { Resolution: "257 × 257" });
    await button(dialog, "Download").dblclick();
    await dialog.getByText("Saved terrain-map.png").waitFor();
    await expect.poll(() => saved).toEqual(["terrain-map.png"]);
  });

  test("the list of kinds stays in place, a field refuses a bad width, and Back closes the dialog", async () => {
    const { page, dialog, choose } = await openExport(kit, eroded);
    const listTop = async () => (await dialog.getByRole("radio").first().boundingBox()).y;
    await choose("Tiled");
    const top = await listTop();
    await choose("STL", { "Extra layers": "slope" });
    expect(await listTop()).toBe(top);

    const width = dialog.getByLabel("Width in millimetres");
    await type(width, 0);
    expect(await width.evaluate((input) => input.validationMessage)).toBe("The least allowed is 1.");

    await button(dialog, "Close").click();
    await page.goto(await kit.linkTo({ ...splat, name: "Second" }));
    await expectDoc(page, (doc) => doc.name).toBe("Second");
    await button(page, "Export").click();
    await dialog.waitFor();
    await page.goBack();
    await expectDoc(page, (doc) => doc.name).not.toBe("Second");
    expect(await dialog.count()).toBe(0);
  });

  test("a coarse grid is pointed out, and the finer one that is offered can be undone", async () => {
    const { page, dialog, choose } = await openExport(kit, eroded);
    await choose("Unity", { Resolution: "129 × 129" });
    expect(await dialog.getByText("coarser").count()).toBe(0);
    await choose("Unity", { Resolution: "257 × 257" });
    await dialog.getByText("on a grid of 65, 4 times coarser").waitFor();
    await button(dialog, "Use a grid of 257").click();
    await dialog.getByText("coarser").waitFor({ state: "detached" });
    await expectDoc(page, (doc) => doc.world.grid).toBe(257);
    await button(dialog, "Close").click();
    await button(page, "Undo").click();
    await expectDoc(page, (doc) => doc.world.grid).toBe(65);
  });
});

describe("with WebGL", () => {
  const kit = usePlayground({ webgl: true });

  test("the picture of the 3D view shows the terrain in its colour", async () => {
    const doc = { ...splat, biomes: [{ name: "Red", color: "#ff0000" }] };
    const { choose, download } = await openExport(kit, doc, { viewport: { width: 820, height: 560 } });
    await choose("3D picture");
    const rgb = readBytes(await download(), "rgb");
    const red = rgb.filter((value, i) => i % 3 === 0 && value > 2 * rgb[i + 1] + 20).length / (rgb.length / 3);
    expect(red).toBeGreaterThan(0.05);
    expect(red).toBeLessThan(0.9);
  });
});
