/** Sends tasks to a core, turns what comes back into results and errors, and starts a new core after a crash. */
import type { DocumentInput } from "../document/types.ts";
import { abortError, EskerError } from "../errors.ts";
import { connect } from "./connect.ts";
import { ImageKeys, type PackedDocument } from "./image-keys.ts";
import { expectOption } from "./options.ts";
import type { Connection, Outcome, Product, Task } from "./protocol.ts";
import type { JobOptions } from "./types.ts";

interface Line {
  connection: Connection;
  images: ImageKeys;
}

export class WorkerClient {
  private readonly wantedThreads: number;
  private readonly listeners = new Map<number, (fraction: number) => void>();
  private line: Line | undefined;
  private opening: Promise<Line> | undefined;
  private nextId = 0;
  private isDisposed = false;

  constructor(wantedThreads: number) {
    this.wantedThreads = wantedThreads;
  }

  /** Gives the number of threads really in use. */
  async start(): Promise<number> {
    return (await this.open()).connection.threads;
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await this.opening?.catch(() => undefined);
    this.line?.connection.close();
    this.line = undefined;
  }

  async perform(
    doc: DocumentInput,
    task: Task,
    options: JobOptions = {},
    isVerbatim = false,
  ): Promise<Product & Pick<PackedDocument, "restore">> {
    const { signal, onProgress } = options;
    expectOption(onProgress === undefined || typeof onProgress === "function", "/onProgress", "a function", onProgress);
    expectOption(!signal || typeof signal.addEventListener === "function", "/signal", "an AbortSignal", signal);
    if (this.isDisposed) throw new EskerError("This engine has been disposed. Create a new one.");
    // No waiting while a core is running, so that the document is read before the caller can change it.
    const line = this.line ?? (await this.open());
    if (signal?.aborted) throw abortError();

    const { restore, pathOf, isShortened, ...packed } = line.images.pack(doc, isVerbatim);
    const id = this.nextId++;
    const outcome = await this.watched(id, line.connection, options, () =>
      line.connection.perform({ ...packed, id, task, wantsProgress: Boolean(onProgress) }),
    );
    if ("crash" in outcome) {
      line.connection.close();
      if (this.line === line) this.line = undefined;
      throw new EskerError(`The terrain engine stopped (${outcome.crash}). It will restart for the next call.`);
    }
    if ("failure" in outcome) {
      const { failure, badImages = [] } = outcome;
      line.images.forget(badImages);
      if (isShortened && /line \d+, column/.test(failure.message)) return this.perform(doc, task, options, true);
      throw new EskerError(failure.message, badImages[0] === undefined ? failure.path : pathOf(badImages[0]));
    }
    if ("cancelled" in outcome || signal?.aborted) throw abortError();
    onProgress?.(1);
    return { ...outcome.product, restore };
  }

  /** Passes on progress and aborts while the work runs. A listener that throws fails its own call, and no other. */
  private async watched(
    id: number,
    connection: Connection,
    options: JobOptions,
    work: () => Promise<Outcome>,
  ): Promise<Outcome> {
    const cancel = (): void => connection.cancel(id);
    const thrown: unknown[] = [];
    options.signal?.addEventListener("abort", cancel);
    this.listeners.set(id, (fraction) => {
      try {
        options.onProgress?.(fraction);
      } catch (error) {
        thrown.push(error);
        cancel();
      }
    });
    try {
      const outcome = await work();
      if (thrown.length > 0) throw thrown[0];
      return outcome;
    } finally {
      options.signal?.removeEventListener("abort", cancel);
      this.listeners.delete(id);
    }
  }

  private open(): Promise<Line> {
    this.opening ??= connect(this.wantedThreads, (id, fraction) => this.listeners.get(id)?.(fraction))
      .then((connection) => {
        this.line = { connection, images: new ImageKeys() };
        return this.line;
      })
      .finally(() => {
        this.opening = undefined;
      });
    return this.opening;
  }
}
