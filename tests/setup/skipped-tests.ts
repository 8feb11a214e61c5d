// A Vitest reporter that ends a run with the name of every skipped test, and with what would let it run.
import { adviceFor } from "../../wasm/setup/requirements/install.mjs";
import { programs } from "../../wasm/setup/requirements/programs.mjs";

export default class SkippedTests {
  onInit(vitest) {
    this.vitest = vitest;
  }

  onTestRunEnd(modules) {
    const byReason = new Map();
    // After a failed hook, a file's tests count as skipped.
    for (const module of modules.filter((module) => module.state() !== "failed")) {
      for (const test of module.children.allTests("skipped")) {
        const { note } = test.result();
        if (!note && this.vitest.config.testNamePattern) continue;
        byReason.set(note, [...(byReason.get(note) ?? []), `  ${module.relativeModuleId} > ${test.fullName}`]);
      }
    }
    const lacking = [...byReason.keys()].filter((note) => note in programs);
    for (const [note, names] of byReason) {
      const reason = lacking.includes(note) ? `for want of ${programs[note].title}` : "on this system";
      console.log(`Skipped ${reason}:\n${names.join("\n")}`);
    }
    if (lacking.length > 0) console.log(`To run those too, install:\n${adviceFor(lacking)}`);
    if (byReason.size > 0 && process.env.ESKER_SKIP_NOTHING) {
      console.log("This run may skip nothing.");
      process.exitCode = 1;
    }
  }
}
