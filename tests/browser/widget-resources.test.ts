import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { resolvePath } from "../../wasm/src/document/paths.ts";
import { presets } from "../../wasm/src/index.ts";
import { picturesOf, settled, useWidgetHosts, widgetFolder } from "./support/widget.ts";

const { hosts, newPage, show } = useWidgetHosts();
const patient = { timeout: 30_000 };

/** A page that records every WebGL context made in it. */
async function watchedPage() {
  const page = await newPage({ viewport: { width: 320, height: 300 } });
  await page.addInitScript(() => {
    window.contexts = new Set();
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
      const { getContext } = prototype;
      prototype.getContext = function (kind, options) {
        const context = getContext.call(this, kind, options);
        if (context && kind.startsWith("webgl")) window.contexts.add(context);
        return context;
      };
    }
  });
  const census = async () => ({
    workers: page.workers().length,
    contexts: await page.evaluate(() => [...window.contexts].filter((context) => !context.isContextLost()).length),
  });
  return { page, census };
}

test.each([
  ["map", 320],
  ["3d", 520],
])(
  "the bytes fetched up to a first picture of view=%s are within %i KB, and 20 KB out of view",
  async (view, budget) => {
    const { requests } = hosts.cdn;
    const fetched = () =>
      requests.reduce((sum, name) => sum + gzipSync(readFileSync(join(widgetFolder, name))).length, 0) / 1000;
    requests.length = 0;
    const { page } = await watchedPage();
    await show(
      `<style>main { width: 130px; }</style><div style="height: 2000px"></div>
    <esker-terrain preset="island" view="${view}" controls="Land.scale, Edge.power, seed" alt="An island"></esker-terrain>`,
      page,
    );
    await page.waitForLoadState("networkidle");
    const outOfView = fetched();
    await page.locator("esker-terrain").scrollIntoViewIfNeeded();
    expect(await settled(page.locator("esker-terrain"))).toBe("ready");
    console.info(
      `view=${view}: ${outOfView.toFixed(1)} KB out of view, ${fetched().toFixed(1)} KB at the first picture`,
    );
    expect(requests.filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
    expect(outOfView).toBeLessThanOrEqual(20);
    expect(fetched()).toBeLessThanOrEqual(budget);
    // The help comes only now.
    const slider = page.getByRole("slider").nth(1);
    await slider.focus();
    const { help } = resolvePath(presets.island, "Edge.power").field;
    expect(help).not.toBe("");
    await expect.poll(() => slider.getAttribute("aria-description")).toBe(help);
  },
);

test("mounting and removing a widget 50 times leaves no more than once did", async () => {
  const { page, census } = await watchedPage();
  await show("", page);
  const cycle = (times) =>
    page.evaluate(async (count) => {
      for (let round = 0; round < count; round++) {
        const main = document.querySelector("main");
        main.innerHTML = '<esker-terrain preset="pockmarks" view="3d" style="width: 130px"></esker-terrain>';
        // Some rounds run to the end, and the others are cut short at a different moment each.
        if (round % 25 === 0) await new Promise((resolve) => addEventListener("esker-render", resolve, { once: true }));
        else await new Promise((resolve) => setTimeout(resolve, round * 1.5));
        main.replaceChildren();
      }
    }, times);
  await cycle(1);
  expect(await page.evaluate(() => window.contexts.size)).toBe(1);
  await expect.poll(census, patient).toEqual({ workers: 0, contexts: 0 });
  await cycle(50);
  await expect.poll(census, patient).toEqual({ workers: 0, contexts: 0 });
  expect(page.problems).toEqual([]);
});

test("30 widgets share one worker and one context, and none is blank after scrolling or a lost context", async () => {
  const { page, census } = await watchedPage();
  // A 3D view is always in sight, so that the context is never given up on purpose.
  const figure = (_, seed) =>
    `<esker-terrain preset="pockmarks" set="seed=${seed}" view="${seed % 3 ? "height" : "3d"}" style="width: 130px"></esker-terrain>`;
  await show(Array.from({ length: 30 }, figure).join(""), page);
  const widgets = await page.locator("esker-terrain").all();
  const visit = async (order) => {
    const pictures = [];
    for (const widget of order) {
      await widget.evaluate((element) => element.scrollIntoView());
      expect(await settled(widget)).toBe("ready");
      pictures.push(...(await picturesOf(widget)));
    }
    expect(pictures).not.toContain("blank");
    expect(new Set(pictures).size).toBe(order.length);
    return pictures;
  };
  await visit(widgets);
  expect(await census()).toEqual({ workers: 1, contexts: 1 });
  await page.evaluate(() =>
    [...window.contexts].map((context) => context.getExtension("WEBGL_lose_context")?.loseContext()),
  );
  const before = (await visit(widgets.toReversed())).at(-1);
  await widgets[0].evaluate((element) => element.setAttribute("set", "seed=99"));
  expect(await visit([widgets[0]])).not.toContain(before);
  expect(await census()).toEqual({ workers: 1, contexts: 1 });
}, 300_000);
