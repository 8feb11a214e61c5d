/** Starts a core: in a worker where there is a page to keep responsive, and otherwise in this thread. */
import { transfer, wrap } from "comlink";
import { EskerError, messageOf } from "../errors.ts";
import { runtimeFiles } from "./assets.ts";
import type { Connection, OnProgress, Outcome } from "./protocol.ts";
import { hasOpaqueOrigin, startableScript } from "./same-origin.ts";
import type { ProgressMessage, Pulse, WorkerApi } from "./worker.ts";

/** The smallest module that uses a SIMD type: one function with a v128 local. */
const simdProbe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

const silenceLimitMilliseconds = 2000;
const threadedAttempts = 4;

/** Resolves if a worker that has begun to start falls silent before it has `started`. */
function fallsSilent(worker: Worker, started: Promise<unknown>): Promise<"stuck"> {
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    worker.addEventListener("message", ({ data }: MessageEvent<unknown>) => {
      if (data !== ("starting" satisfies Pulse)) return;
      clearTimeout(timer);
      timer = setTimeout(() => resolve("stuck"), silenceLimitMilliseconds);
    });
    void started.then(() => clearTimeout(timer));
  });
}

function isProgress(message: unknown): message is ProgressMessage {
  return typeof message === "object" && message !== null && "progressOf" in message;
}

async function connectToWorker(wantedThreads: number, onProgress: OnProgress, attempt = 1): Promise<Connection> {
  const files = runtimeFiles();
  const script = startableScript(files.worker);
  const worker = new Worker(script, { type: "module", name: "esker" });
  const remote = wrap<WorkerApi>(worker);
  // A dead worker answers nothing, so whoever waits is told from here.
  const waiting = new Set<(outcome: Outcome) => void>();
  let ending: Outcome | undefined;
  const end = (outcome: Outcome): void => {
    ending ??= outcome;
    worker.terminate();
    URL.revokeObjectURL(script);
    for (const settle of waiting) settle(outcome);
  };
  const untilEnded = <T>(answer: Promise<T>): Promise<T | Outcome> =>
    new Promise((settle) => {
      waiting.add(settle);
      answer.then(settle, (error: unknown) => end({ crash: messageOf(error) })).finally(() => waiting.delete(settle));
    });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    end({ crash: event.message || "its script could not be loaded" });
  });
  worker.addEventListener("message", ({ data }: MessageEvent<unknown>) => {
    if (isProgress(data)) onProgress(data.progressOf, data.fraction);
  });

  // Now and then, Firefox never returns from the `new Worker` with which a worker starts its threads.
  const started = untilEnded(remote.start(files, wantedThreads));
  const threads = await (wantedThreads > 1 ? Promise.race([started, fallsSilent(worker, started)]) : started);
  if (threads === "stuck") {
    end({ cancelled: true });
    return connectToWorker(attempt < threadedAttempts ? wantedThreads : 1, onProgress, attempt + 1);
  }
  if (typeof threads !== "number") {
    throw new EskerError(`The terrain engine could not start: ${"crash" in threads ? threads.crash : "it was closed"}`);
  }
  return {
    threads,
    async perform(request) {
      const lent = request.task.kind === "render" ? request.task.into : [];
      const buffers = lent.map((array) => array?.buffer).filter((buffer) => buffer instanceof ArrayBuffer);
      return ending ?? untilEnded<Outcome>(remote.perform(transfer(request, buffers)));
    },
    cancel: (id) => void remote.cancel(id),
    close: () => end({ cancelled: true }),
  };
}

async function connectHere(wantedThreads: number, onProgress: OnProgress): Promise<Connection> {
  const [{ Host }, { loadCore }] = await Promise.all([import("./host.ts"), import("./load-core.ts")]);
  const { module, threads } = await loadCore(runtimeFiles(), wantedThreads);
  return new Host(module, threads, onProgress);
}

export function isNode(): boolean {
  return typeof process === "object" && Boolean(process.versions?.node) && typeof location === "undefined";
}

export function connect(wantedThreads: number, onProgress: OnProgress): Promise<Connection> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(simdProbe))) {
    throw new EskerError(
      "This browser cannot run Esker, because it lacks WebAssembly SIMD. Any current Chrome, Edge, Firefox or Safari has it.",
    );
  }
  if (isNode() || typeof Worker === "undefined") return connectHere(wantedThreads, onProgress);
  return connectToWorker(globalThis.crossOriginIsolated && !hasOpaqueOrigin() ? wantedThreads : 1, onProgress);
}
