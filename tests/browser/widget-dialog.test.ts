import { readFile } from "node:fs/promises";
import axe from "axe-core";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { encodeLink } from "../../dist/lib/index.js";
import { button, docOf, setDoc } from "./playground-support.ts";
import { siteFolder, startHost } from "./support/index.ts";
import { picturesOf, settled, useWidgetHosts } from "./support/widget.ts";

const { hosts, newPage } = useWidgetHosts();
const name = `"><img src=x onerror='ran=1'>, </script>{{ 7*7 }}`;
const doc = { version: 1, name, view: { layout: "2d" }, maps: { height: { name, source: { type: "perlin" } } } };

async function openDialog(host, replacement = undefined) {
  const page = await newPage({
    viewport: { width: 800, height: 620 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.goto(`${host.url}#${await encodeLink(doc)}`);
  await page.locator('esker-playground[data-state="ready"]').waitFor();
  if (replacement) await setDoc(page, replacement);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "Embed" }).click();
  const dialog = page.locator("esker-embed-dialog");
  expect(await settled(dialog.locator("esker-terrain"))).toBe("ready");
  return { page, dialog };
}

async function startSiteHost() {
  const host = await startHost(siteFolder, "esker", { "Access-Control-Allow-Origin": "*" });
  onTestFinished(() => host.close());
  return host;
}

test("the dialog's snippets show what it previewed, with names as text", async () => {
  const { page, dialog } = await openDialog(await startSiteHost());
  const preview = dialog.locator("esker-terrain");
  await dialog.getByRole("checkbox", { name: `${name}.scale`, exact: true }).check();
  await dialog.getByRole("combobox", { name: "Beside it" }).selectOption("3d");
  await dialog.getByRole("textbox", { name: "Label of" }).fill(`${name} size`);
  await dialog.getByRole("combobox", { name: "Theme" }).selectOption("dark");
  await preview.getByRole("slider").press("End");
  await dialog.getByRole("button", { name: "Low" }).click();
  expect(await settled(preview)).toBe("ready");
  const previewed = await preview.evaluate((element) => element.doc);
  expect(previewed.view.camera.elevation).toBeLessThan(20);
  expect(previewed.maps.height.source.scale).toBe((await docOf(page)).maps.height.source.scale);
  expect(await preview.locator(".panel").evaluate((panel) => getComputedStyle(panel).backgroundColor)).toBe(
    "rgb(26, 30, 34)",
  );
  expect(await dialog.getByText("points at localhost").isVisible()).toBe(true);
  await page.evaluate(axe.source);
  expect(await dialog.evaluate(async (element) => (await window.axe.run(element)).violations)).toEqual([]);

  const [download] = await Promise.all([page.waitForEvent("download"), dialog.getByText("Download poster").click()]);
  const poster = decode(await readFile(await download.path()));
  expect(new Set(poster.data).size).toBeGreaterThan(100);
  const copy = async (kind) => {
    await dialog.getByRole("button", { name: kind }).click();
    await dialog.getByRole("button", { name: "Copy snippet" }).click();
    await page.waitForFunction(
      async (tag) => (await navigator.clipboard.readText()).startsWith(tag),
      kind === "Iframe" ? "<iframe" : "<script",
    );
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const snippets = [await copy("Script tag"), await copy("Iframe")];
  expect(snippets[0]).toContain(`<img src="${download.suggestedFilename()}"`);
  expect(snippets.join()).not.toMatch(/\{\{|<img src=x/);
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });

  await page.setViewportSize({ width: 300, height: 500 });
  for (const snippet of snippets) {
    hosts.pages.pages.set("pasted.html", `<!doctype html>${snippet}`);
    await page.goto(`${hosts.pages.url}pasted.html`);
    const within = snippet.startsWith("<iframe") ? page.frameLocator("iframe") : page;
    const widget = within.locator('esker-terrain[data-state="ready"]');
    expect(await widget.evaluate((element) => element.doc)).toEqual(previewed);
    expect(await widget.getAttribute("alt")).toContain(name);
    expect(await widget.getByRole("slider", { name: `${name} size` }).count()).toBe(1);
    expect(await widget.getAttribute("theme")).toBe("dark");
    expect((await picturesOf(widget)).filter((picture) => picture !== "blank")).toHaveLength(2);
    expect(await page.locator("img[src=x]").count()).toBe(0);
  }
});

test("snippets use the public address that the host has set", async () => {
  const host = await startSiteHost();
  const index = await readFile(`${siteFolder}/index.html`, "utf8");
  host.pages.set("", index.replace(/(name="esker-public-url" content=")[^"]*/, "$1https://example.org/maps"));
  const { dialog } = await openDialog(host);
  await expect
    .poll(() => dialog.getByRole("textbox", { name: "Snippet" }).inputValue())
    .toContain('src="https://example.org/maps/esker-widget.js"');
  expect(await dialog.getByText("points at localhost").isVisible()).toBe(false);
});

test("a frame finds a published heightmap, messages are in sight and current, and any figure gets a poster", async () => {
  const host = await startSiteHost();
  const data = Buffer.from(Float32Array.from({ length: 16 }, (_, index) => index / 16).buffer).toString("base64");
  const images = { survey: { width: 4, height: 4, data } };
  const maps = { height: { source: { type: "image", image: "survey" } } };
  const { page, dialog } = await openDialog(host, { ...doc, images, maps });
  const status = dialog.locator("esker-embed-output").getByRole("status");
  const save = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(dialog, name).click()]);
    return [download.suggestedFilename(), await readFile(await download.path())];
  };

  await button(dialog, "Poster only").click();
  await dialog
    .getByRole("textbox", { name: "markup" })
    .fill('<esker-terrain preset="pockmarks" view="height" compare="seed=5">');
  const poster = decode((await save("Download poster"))[1]);
  expect([poster.width, poster.height]).toEqual([720, 360]);
  expect(new Set(poster.data).size).toBeGreaterThan(100);

  await button(dialog, "Iframe").click();
  expect([await status.innerText(), await button(dialog, "Copy snippet").isDisabled()]).toEqual(["", true]);
  const [name, text] = await save("Download document");
  host.pages.set(`maps/${name}`, String(text));
  await dialog.getByRole("textbox", { name: "published at" }).fill(`${host.url}maps`);
  await button(dialog, "Copy snippet").click();
  await status.getByText("Copied").waitFor();
  for (const message of [status, ...(await dialog.locator(".warning").all())]) {
    const { y, height } = await message.boundingBox();
    expect(y + height).toBeLessThan(620);
  }
  const snippet = await dialog.getByRole("textbox", { name: "Snippet" }).inputValue();
  await dialog.getByRole("textbox", { name: "Alt text" }).fill("Changed");
  expect(await status.innerText()).toBe("");

  hosts.pages.pages.set("pasted.html", `<!doctype html>${snippet}`);
  await page.goto(`${hosts.pages.url}pasted.html`);
  const widget = page.frameLocator("iframe").locator('esker-terrain[data-state="ready"]');
  await widget.waitFor();
  expect(await picturesOf(widget)).toEqual([expect.not.stringContaining("blank")]);
});
