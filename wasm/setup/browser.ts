/** The browser that most tests drive: the machine's own, or else one that Playwright fetches, which needs no root. */
import { chromium } from "playwright-core";
import { adviceFor } from "./requirements/install.mjs";
import { findProgram, outputOf, SetupError, thisMachine } from "./requirements/machine.mjs";
import { locate } from "./requirements/programs.mjs";
import { packageScript } from "./shell.ts";
import { step } from "./steps.ts";

const findChromium = (): string | undefined => locate("chromium") ?? findProgram(chromium.executablePath());

export function chromiumPath(): string {
  const path = findChromium();
  if (path) return path;
  throw new SetupError(`The tests need a browser, which ESKER_CHROMIUM may name:\n${adviceFor(["chromium"])}`);
}

export async function provideChromium(): Promise<void> {
  if (!findChromium()) {
    const args = [packageScript("playwright"), "install", "--no-shell", "chromium"];
    // The step shows why it failed, and the next line says what to do.
    await step("Fetching Chromium", process.execPath, args).catch(() => undefined);
  }
  const path = chromiumPath();
  if (thisMachine.platform === "linux" && !locate("chromium") && outputOf(path, ["--version"]) === undefined) {
    throw new SetupError("Chromium lacks system libraries. Run:\n  npx playwright-core install-deps chromium");
  }
}
