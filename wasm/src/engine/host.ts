/** Owns the core. Jobs take turns of a few milliseconds, between which new requests and cancellations get through. */
import { EskerError, messageOf } from "../errors.ts";
import { type Core, isFailure, succeeded } from "./core.ts";
import { type RunningJob, startJob } from "./jobs.ts";
import { ParsedDocument } from "./parsed-document.ts";
import type { Connection, OnProgress, Outcome, Request } from "./protocol.ts";

/** Several views ask about one document in a row, and a drag overlaps two. */
const documentsKept = 4;
const encoder = new TextEncoder();

interface Turn {
  request: Request;
  /** Held until it is compiled, and then the job takes its place. */
  work: ParsedDocument | RunningJob;
  settle(outcome: Outcome): void;
}

/** Runs a callback as soon as waiting messages have been handled. Timers would add milliseconds. */
function taskScheduler(callback: () => void): () => void {
  if (typeof setImmediate === "function") return () => void setImmediate(callback);
  const channel = new MessageChannel();
  channel.port1.onmessage = callback;
  return () => channel.port2.postMessage(null);
}

function sameBytes(a: string | Uint8Array, b: Uint8Array): boolean {
  if (typeof a === "string" || a.length !== b.length) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length;
}

/** A piece at a time, so that no whole copy is made. Any other character leaves a byte that is not ASCII. */
function writeAscii(text: string, room: Uint8Array): void {
  const piece = new Uint8Array(2 ** 16);
  for (let at = 0; at < text.length; at += piece.length) {
    encoder.encodeInto(text.slice(at, at + piece.length), piece.fill(255));
    room.set(piece.subarray(0, text.length - at), at);
  }
}

export class Host implements Connection {
  readonly threads: number;
  private readonly core: Core;
  private readonly onProgress: OnProgress;
  private readonly documents = new Map<string | Uint8Array, ParsedDocument>();
  private readonly scheduleTurn = taskScheduler(() => this.takeTurn());
  private turns: Turn[] = [];
  private isScheduled = false;
  private crash: string | undefined;

  constructor(core: Core, threads: number, onProgress: OnProgress) {
    this.threads = threads;
    this.core = core;
    core.startEngine(threads);
    this.onProgress = onProgress;
  }

  perform(request: Request): Promise<Outcome> {
    return new Promise((settle) => {
      const outcome = this.guarded(() => this.begin(request, settle));
      if (outcome) settle(outcome);
    });
  }

  cancel(id: number): void {
    const turn = this.turns.find(({ request }) => request.id === id);
    if (turn) this.end(turn, { cancelled: true });
  }

  close(): void {
    for (const turn of this.turns) this.end(turn, { cancelled: true });
    this.crash ??= "The engine was disposed.";
    this.core.PThread?.terminateAllThreads();
  }

  private begin(request: Request, settle: Turn["settle"]): Outcome | undefined {
    const refusal = this.updateImages(request);
    if (refusal) return refusal;
    const turn: Turn = { request, work: this.parse(request.document).hold(), settle };
    // A new job goes first: it is the newest edit, and most finish in one turn.
    this.turns.unshift(turn);
    this.advance(turn);
    // Its caller may change the points while it waits for the document.
    if (turn.work instanceof ParsedDocument && request.task.kind === "sample") {
      request.task.points = request.task.points.slice();
    }
    this.keepGoing();
    return undefined;
  }

  private updateImages({ newImages, staleImages }: Request): Outcome | undefined {
    for (const key of staleImages) {
      this.core.removeImage(key);
      // A parsed document would keep the image in memory.
      for (const text of this.documents.keys()) {
        if (typeof text === "string" && text.includes(`"@${key}"`)) this.forget(text);
      }
    }
    const failures = newImages.flatMap(([key, base64]) => {
      const failure = this.core.addImage(key, base64.length, (room) => writeAscii(base64, room));
      return isFailure(failure) ? [{ key, failure }] : [];
    });
    return failures[0] && { failure: failures[0].failure, badImages: failures.map(({ key }) => key) };
  }

  private parse(text: string | Uint8Array): ParsedDocument {
    const isText = typeof text === "string";
    // Bytes are known by what they hold, and are copied, since their owner may change them.
    const key = isText
      ? text
      : ([...this.documents.keys()].find((kept) => sameBytes(kept, text)) ?? new Uint8Array(text));
    const document = this.documents.get(key) ?? new ParsedDocument(this.core, isText ? encoder.encode(text) : text);
    this.documents.delete(key);
    this.documents.set(key, document);
    for (const oldest of [...this.documents.keys()].slice(0, -documentsKept)) this.forget(oldest);
    return document;
  }

  private forget(text: string | Uint8Array): void {
    this.documents.get(text)?.release();
    this.documents.delete(text);
  }

  private keepGoing(): void {
    if (this.isScheduled || this.turns.length === 0) return;
    this.isScheduled = true;
    this.scheduleTurn();
  }

  private takeTurn(): void {
    this.isScheduled = false;
    const turn = this.turns.shift();
    if (!turn) return;
    this.turns.push(turn);
    this.advance(turn);
    this.keepGoing();
  }

  private advance(turn: Turn): void {
    const { work } = turn;
    const outcome = this.guarded(() =>
      work instanceof ParsedDocument ? this.start(turn, work) : this.step(turn, work),
    );
    if (outcome) this.end(turn, outcome);
  }

  private start(turn: Turn, document: ParsedDocument): Outcome | undefined {
    if (!document.compile()) return undefined;
    const { task } = turn.request;
    if (task.kind === "canonical" || task.kind === "minimal") {
      return { product: { text: this.core[task.kind](document.handle), buffers: [], draft: false } };
    }
    const running = startJob(this.core, document.handle, task);
    turn.work = running;
    document.release();
    // Most descriptions are ready at once, and then come back in the order in which they were asked for.
    return task.kind === "describe" ? this.step(turn, running) : undefined;
  }

  private step({ request }: Turn, { job, gather }: RunningJob): Outcome | undefined {
    if (succeeded(this.core.step(job))) {
      return { product: { ...gather(), draft: this.core.isDraft(job), coarse: this.core.isCoarse(job) } };
    }
    if (request.wantsProgress) this.onProgress(request.id, this.core.progress(job));
    return undefined;
  }

  private end(turn: Turn, outcome: Outcome): void {
    if (!this.turns.includes(turn)) return;
    this.turns = this.turns.filter((other) => other !== turn);
    if (this.crash === undefined) {
      if (turn.work instanceof ParsedDocument) turn.work.release();
      else this.core.deleteJob(turn.work.job);
    }
    turn.settle(outcome);
  }

  private guarded(work: () => Outcome | undefined): Outcome | undefined {
    try {
      return this.crash === undefined ? work() : { crash: this.crash };
    } catch (error) {
      if (error instanceof EskerError) return { failure: { path: error.path, message: error.message } };
      this.crash = messageOf(error);
      return { crash: this.crash };
    }
  }
}
