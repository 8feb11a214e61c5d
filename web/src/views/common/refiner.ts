import type { JobOptions } from "../../../../wasm/src/entries/engine.ts";
import { nextFrame } from "./next-frame.ts";

export interface Pass extends JobOptions {
  signal: AbortSignal;
  draft: boolean;
}

/** What a view does to make its picture. `refine` says whether a slow filter was left out. */
export interface Painter {
  /** Whether full pictures come so quickly that a preview would only flicker. */
  isQuick(): boolean;
  /** `untilEdit` is for work that an edit makes useless, and a move of the viewpoint does not. */
  preview(pass: Pass, untilEdit: AbortSignal): Promise<void>;
  refine(pass: Pass, untilEdit: AbortSignal): Promise<{ draft: boolean }>;
  /** Runs the slow filters that the picture needs, so that the engine has them cached. */
  simulate(options: JobOptions): Promise<unknown>;
}

export interface RefinerListener {
  working(): void;
  /** Told the slow filters' progress, then undefined. */
  simulating(fraction: number | undefined): void;
  /** Told how far a picture has come, if its painter passes that on. */
  painting(fraction: number): void;
  finished(): void;
  failed(error: unknown): void;
}

/** A full picture that stands in for the preview is safe from newer requests for this long. */
const graceMilliseconds = 120;
/** An edit waits this long for the preview of the terrain before it. */
const stalePreviewMilliseconds = 1000;
const longestFrameMilliseconds = 25;
/** Half of a usual frame. */
const freshMilliseconds = 8;

/**
 * The newest edit wins. One picture is in flight at a time: a preview, which a newer request cancels only if it is very
 * slow, and then the full picture. Slow filters run beside that, so that moving the view does not restart them.
 */
export class Refiner {
  private wanted = false;
  private wantedAt = 0;
  private running = false;
  private simulated = false;
  private untilStop = new AbortController();
  private untilEdit = new AbortController();
  private simulation?: AbortSignal;
  private cancelPass?: () => void;

  constructor(
    private readonly painter: Painter,
    private readonly listener: RefinerListener,
  ) {}

  get busy(): boolean {
    return this.running || this.simulation !== undefined;
  }

  /** What is shown has changed. */
  edit(): void {
    this.endEdit();
    this.move();
  }

  /** Only the viewpoint or the styling has changed. */
  move(): void {
    this.wanted = true;
    this.wantedAt = performance.now();
    this.cancelPass?.();
    this.listener.working();
    if (!this.running) void this.run();
  }

  stop(): void {
    this.wanted = false;
    this.endEdit();
    this.untilStop.abort();
    this.untilStop = new AbortController();
  }

  private endEdit(): void {
    this.untilEdit.abort();
    this.untilEdit = new AbortController();
    this.simulated = false;
    if (this.simulation) this.listener.simulating(undefined);
    this.simulation = undefined;
  }

  private async run(): Promise<void> {
    this.running = true;
    while (this.wanted) {
      this.wanted = false;
      const stopped = this.untilStop.signal;
      try {
        const draft = await this.paint(stopped);
        // Going straight on with old input would leave many pictures of a drag late. A frame starts with the newest.
        const isStale = this.wanted && performance.now() - this.wantedAt > freshMilliseconds;
        if (isStale && !stopped.aborted && this.painter.isQuick()) await nextFrame(longestFrameMilliseconds);
        if (this.wanted || stopped.aborted) continue;
        if (draft) void this.simulate();
        else this.listener.finished();
      } catch (error) {
        if (!this.wanted && !stopped.aborted) this.listener.failed(error);
      }
    }
    this.running = false;
  }

  private passUntil(signal: AbortSignal): Pass {
    return { signal, draft: !this.simulated, onProgress: (fraction) => this.listener.painting(fraction) };
  }

  private async preview(stopped: AbortSignal): Promise<void> {
    const untilEdit = this.untilEdit.signal;
    const pass = new AbortController();
    const abort = (): void => pass.abort();
    const watch = setInterval(() => untilEdit.aborted && abort(), stalePreviewMilliseconds);
    stopped.addEventListener("abort", abort);
    try {
      await this.painter.preview(this.passUntil(pass.signal), untilEdit);
    } finally {
      clearInterval(watch);
      stopped.removeEventListener("abort", abort);
    }
  }

  private async paint(stopped: AbortSignal): Promise<boolean> {
    const quick = this.painter.isQuick();
    if (!quick) {
      await this.preview(stopped);
      if (this.wanted || stopped.aborted) return true;
    }
    const pass = new AbortController();
    const abort = (): void => pass.abort();
    const safeUntil = performance.now() + graceMilliseconds;
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.cancelPass = () => {
      if (quick) timer ??= setTimeout(abort, safeUntil - performance.now());
      else abort();
    };
    stopped.addEventListener("abort", abort);
    try {
      return (await this.painter.refine(this.passUntil(pass.signal), this.untilEdit.signal)).draft;
    } finally {
      clearTimeout(timer);
      stopped.removeEventListener("abort", abort);
      this.cancelPass = undefined;
    }
  }

  private async simulate(): Promise<void> {
    if (this.simulation) return;
    const { signal } = this.untilEdit;
    this.simulation = signal;
    const onProgress = (fraction: number | undefined): void => {
      if (this.simulation === signal) this.listener.simulating(fraction);
    };
    onProgress(0);
    try {
      await this.painter.simulate({ signal, onProgress });
      if (signal.aborted) return;
      this.simulated = true;
      this.move();
    } catch (error) {
      if (!signal.aborted) this.listener.failed(error);
    } finally {
      onProgress(undefined);
      if (this.simulation === signal) this.simulation = undefined;
    }
  }
}
