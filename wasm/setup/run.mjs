// The entry of every npm script. It runs before anything is installed, so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { checkRequirements } from "./requirements/check.mjs";
import { launchOf, SetupError, thisMachine, withPath } from "./requirements/machine.mjs";

const root = fileURLToPath(new URL("../../", import.meta.url));

/** @returns {boolean} */
function packagesAreCurrent() {
  const installed = `${root}node_modules/.package-lock.json`;
  const wanted = `${root}package-lock.json`;
  if (!existsSync(`${root}node_modules/tsx`)) return false;
  // npm writes its record only after `prepare`, so a missing one means that an install is under way.
  if (!existsSync(installed) || !existsSync(wanted)) return true;
  return statSync(installed).mtimeMs + 5000 >= statSync(wanted).mtimeMs;
}

/** @returns {void} */
function installPackages() {
  process.stderr.write("» Installing the npm packages\n");
  const verb = existsSync(`${root}node_modules`) || !existsSync(`${root}package-lock.json`) ? "install" : "ci";
  const flags = ["--ignore-scripts", "--include=dev", "--global=false", "--dry-run=false", "--no-audit", "--no-fund"];
  const settingUp = withPath(thisMachine, [], { ESKER_SETTING_UP: "1" });
  const { file, words, options } = launchOf("npm", [verb, ...flags], settingUp);
  const { status } = spawnSync(file, words, { ...options, cwd: root, stdio: ["ignore", "ignore", 2] });
  if (status !== 0) throw new SetupError(`npm ${verb} failed.`);
}

// Installing runs `prepare`, which would come back here.
if (process.env.ESKER_SETTING_UP) process.exit(0);

try {
  const [name = "", ...args] = process.argv.slice(2);
  checkRequirements(name, thisMachine);
  if (!packagesAreCurrent()) installPackages();
  const { register } = await import("tsx/esm/api");
  register();
  const { runTask } = await import("./tasks.ts");
  await runTask(name, args);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
