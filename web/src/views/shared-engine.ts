import { createEngine, type Engine } from "../../../wasm/src/entries/engine.ts";
import { SharedResource } from "./common/shared-resource.ts";

const engines: SharedResource<Promise<Engine>> = new SharedResource(
  () => {
    const engine = createEngine();
    // A failed start, such as a dropped download, must not be handed to later callers.
    engine.catch(() => engines.forget(engine));
    return engine;
  },
  (engine) => void engine.then((started) => started.dispose()).catch(() => undefined),
);

/** The page's one engine. It is disposed shortly after the last release. */
export function acquireEngine(): { engine: Promise<Engine>; release(): void } {
  const { value, release } = engines.acquire();
  return { engine: value, release };
}
