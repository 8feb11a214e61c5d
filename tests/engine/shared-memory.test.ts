import { expect, onTestFinished, test } from "vitest";
import { createEngine, presets } from "../../wasm/src/index.ts";

test.each([
  [600, 2],
  [100, 1],
])("where shared memories of over %i MB are refused, the engine runs on %i thread(s)", async (megabytes, threads) => {
  const { Memory } = WebAssembly;
  const refusing = new Proxy(Memory, {
    construct(_, [limits]) {
      if (limits.shared && limits.maximum > megabytes * 16) throw new RangeError("Out of memory");
      return new Memory(limits);
    },
  });
  WebAssembly.Memory = refusing;
  onTestFinished(() => void Object.assign(WebAssembly, { Memory }));
  const engine = await createEngine({ threads: 2 });
  onTestFinished(() => engine.dispose());
  expect(engine.info.threads).toBe(threads);
  expect(new Set((await engine.render(presets.island, { resolution: 200 })).data).size).toBeGreaterThan(1000);
});
