import { expect } from "vitest";
import { button, patiently } from "./playground-support.ts";

/** Without a moisture map this layout has no views, so nothing is drawn. */
export const plain = (name, max = 0.1) => ({
  version: 1,
  name,
  maps: { height: { max } },
  view: { layout: "moisture" },
});

export const max = (doc) => doc?.maps.height.max;

/** Puts records into the store as format 1 lays it out, and gives back all that it then holds. */
export function useStore(page, records = []) {
  return page.evaluate(
    (records) =>
      new Promise((resolve, reject) => {
        const opening = indexedDB.open("esker", 1);
        opening.onerror = () => reject(opening.error);
        opening.onupgradeneeded = () => opening.result.createObjectStore("terrains", { keyPath: "id" });
        opening.onsuccess = () => {
          const store = opening.result.transaction("terrains", "readwrite").objectStore("terrains");
          for (const record of records) store.put(record);
          const all = store.getAll();
          store.transaction.oncomplete = () => resolve(all.result);
          opening.result.close();
        };
      }),
    records,
  );
}

export function expectStored(page, summary = ({ kind, document }) => `${kind} ${max(JSON.parse(document))}`) {
  return expect.poll(async () => (await useStore(page)).map(summary).sort(), patiently);
}

export function expectStatus(page) {
  return expect.poll(() => page.locator("esker-top-bar .status").textContent(), patiently);
}

/** Tabs of one browser. `warnings` counts the times that one asked before it was left. */
export async function openBrowserWindow(kit, options = {}) {
  const context = await kit.browser.newContext({
    viewport: { width: 1100, height: 700 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(patiently.timeout);
  const window = Object.assign(context, { problems: [], warnings: 0 });
  context.on("weberror", (failure) => window.problems.push(failure.error().message));
  context.on("dialog", (dialog) => {
    window.warnings++;
    void dialog.accept();
  });
  kit.pages.push(window);
  return window;
}

export function dropFile(page, name, content) {
  return page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...Buffer.from(content)]],
  );
}

export async function importAsNewTerrain(page, name, png) {
  await dropFile(page, name, png);
  const dialog = page.getByRole("dialog", { name: `Import ${name}` });
  await button(dialog, "Import").click();
  await dialog.waitFor({ state: "detached" });
}
