// Checks the stored hashes in WebKitGTK, through its WebDriver server on a virtual display.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import { requirePrograms } from "../../wasm/setup/requirements/install.mjs";
import { listen } from "../../wasm/src/cli/serve.ts";
import { startEngineHarness } from "../browser/engine-browsers.ts";
import { groups, storedTerrains } from "../frozen/fixtures.ts";
import { unlessHung } from "./deadline.ts";

async function startDriver() {
  const { url, close } = await listen(createServer(), 0);
  await close();
  const command = ["-a", "WebKitWebDriver", `--port=${new URL(url).port}`];
  // WebKitGTK keeps shared memory off even on an isolated page.
  const env = { ...process.env, JSC_useSharedArrayBuffer: "1" };
  const { pid } = spawn("xvfb-run", command, { stdio: "ignore", detached: true, env });
  for (let tries = 0; tries < 100 && !(await fetch(`${url}status`).catch(() => false)); tries++) await setTimeout(300);
  return {
    stop: () => process.kill(-pid),
    async post(path, body) {
      const response = await fetch(url + path, { method: "POST", body: JSON.stringify(body) });
      const { value } = await response.json();
      assert.ok(response.ok, `WebKit refused ${path}: ${JSON.stringify(value)}`);
      return value;
    },
  };
}

export async function checkWebKit() {
  requirePrograms("WebKitWebDriver", "xvfb-run");
  const [site, driver] = await Promise.all([startEngineHarness(), startDriver()]);
  try {
    const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
    const session = await unlessHung("Starting WebKit", driver.post("session", { capabilities }));
    await driver.post(`session/${session.sessionId}/url`, { url: site.url });
    const fixtures = groups.flatMap(storedTerrains);
    const expected = Object.fromEntries(fixtures.map(({ name, hashes }) => [name, hashes]));
    const script = "return harness.hashes(...JSON.parse(arguments[0]))";
    for (const wanted of [1, 3]) {
      const args = [JSON.stringify([wanted, fixtures])];
      const { threads, result } = await driver.post(`session/${session.sessionId}/execute/sync`, { script, args });
      assert.deepEqual({ threads, result }, { threads: wanted, result: expected });
      console.log(
        `WebKitGTK ${session.capabilities.browserVersion}: ${fixtures.length} terrains right on ${threads} thread(s)`,
      );
    }
  } finally {
    driver.stop();
    await site.close();
  }
}
