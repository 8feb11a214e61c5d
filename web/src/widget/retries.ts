/** Reloading is named because older browsers remember for good that a module could not be fetched. */
export const noCodeMessage =
  "The terrain could not be loaded. Check the connection, then try again or reload the page.";

const pausesInSeconds = [2, 4, 8, 16, 32];

/** Tries again after a failed download: when the browser comes back online, and after a few ever longer pauses. */
export class Retries {
  #count = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly retry: () => void) {}

  schedule(): void {
    const pause = pausesInSeconds[this.#count++];
    if (pause) this.#timer = setTimeout(this.retry, 1000 * pause);
    addEventListener("online", this.retry);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    removeEventListener("online", this.retry);
  }
}
