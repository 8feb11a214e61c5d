export type QuietJob = (signal: AbortSignal) => Promise<void>;

const quietMilliseconds = 150;
const longHoldMilliseconds = 1500;

/** Runs thumbnails, histograms and the like one at a time, and only while no edit or view wants the engine. */
export class QuietQueue {
  /** The newest job of each owner. */
  private readonly waiting = new Map<object, QuietJob>();
  private running?: { owner: object; job: QuietJob; abort: AbortController };
  private timer?: ReturnType<typeof setTimeout>;
  private held = false;
  private isHeldLong = false;
  private holdTimer?: ReturnType<typeof setTimeout>;
  private readonly awaited = new WeakSet<QuietJob>();

  request(owner: object, job: QuietJob): void {
    this.cancel(owner);
    this.waiting.set(owner, job);
    this.runNext();
  }

  /** As `request`, ahead of those that wait. */
  requestFirst(owner: object, job: QuietJob): void {
    this.cancel(owner);
    const others = [...this.waiting];
    this.waiting.clear();
    for (const [key, value] of [[owner, job] as const, ...others]) this.waiting.set(key, value);
    this.runNext();
  }

  /** As `request`, for what the user is waiting to see. It gives slow views only a head start. */
  requestAwaited(owner: object, job: QuietJob): void {
    this.awaited.add(job);
    this.request(owner, job);
  }

  cancel(owner: object): void {
    this.waiting.delete(owner);
    if (this.running?.owner === owner) this.running.abort.abort();
  }

  /** An edit came: give way, and take the interrupted job up again once all is quiet. */
  disturb(): void {
    if (this.running && !this.running.abort.signal.aborted) {
      this.waiting.set(this.running.owner, this.running.job);
      this.running.abort.abort();
    }
    this.timeHold();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.runNext();
    }, quietMilliseconds);
  }

  /** No job but an awaited one starts while the views are rendering. */
  hold(held: boolean): void {
    if (held === this.held) return;
    this.held = held;
    this.timeHold();
    this.runNext();
  }

  private timeHold(): void {
    clearTimeout(this.holdTimer);
    this.isHeldLong = false;
    if (!this.held) return;
    this.holdTimer = setTimeout(() => {
      this.isHeldLong = true;
      this.runNext();
    }, longHoldMilliseconds);
  }

  private runNext(): void {
    const next = [...this.waiting].find(([, job]) => !this.held || (this.isHeldLong && this.awaited.has(job)));
    if (!next || this.running || this.timer !== undefined) return;
    const [owner, job] = next;
    this.waiting.delete(owner);
    const abort = new AbortController();
    this.running = { owner, job, abort };
    // A preview that fails keeps its old picture. The views report whatever is wrong with the document.
    void job(abort.signal)
      .catch(() => undefined)
      .then(() => {
        this.running = undefined;
        this.runNext();
      });
  }
}
