import { mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { serveSite } from "../../wasm/src/cli/serve.ts";
import { temporaryFolder } from "../browser/support/site.ts";

const folder = await temporaryFolder();
const root = join(folder, "site");
await mkdir(join(root, "manual"), { recursive: true });
await writeFile(join(root, "manual/index.html"), "Manual");
await writeFile(join(root, "core.wasm"), "");
await writeFile(join(folder, "site-notes.txt"), "Private");
await symlink(folder, join(root, "link"), "junction");
const site = await serveSite({ root, port: 0 });
afterAll(() => site.close().then(() => rm(folder, { recursive: true })));

/** Unlike fetch, this sends the path as it is written. */
const statusOf = (path, method = "GET") =>
  new Promise((resolve) =>
    request(site.url, { path, method }, (response) => resolve(response.resume().statusCode)).end(),
  );

test("files come from the loopback address with their types and the isolation headers", async () => {
  expect(site.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(Object.fromEntries((await fetch(`${site.url}core.wasm`)).headers)).toMatchObject({
    "content-type": "application/wasm",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  });
  const manual = await fetch(`${site.url}manual`);
  expect([manual.url, await manual.text()]).toEqual([`${site.url}manual/`, "Manual"]);
});

test("nothing outside the site is given out", async () => {
  for (const path of [
    "/../site-notes.txt",
    "/..%2fsite-notes.txt",
    "/%2e%2e/site-notes.txt",
    "/link/site-notes.txt",
    "/%",
    "/%00",
  ]) {
    expect(await statusOf(path), path).toBe(404);
  }
  expect(await statusOf("/core.wasm", "PUT")).toBe(405);
  expect(await statusOf("/core.wasm")).toBe(200);
});

test("a busy port, a bad port and a missing site are explained", async () => {
  await expect(serveSite({ root, port: Number(new URL(site.url).port) })).rejects.toThrow("already in use");
  await expect(serveSite({ root, port: 70000 })).rejects.toThrow("0 to 65535");
  await expect(serveSite({ root: join(folder, "none"), port: 0 })).rejects.toThrow("npm run build");
});
