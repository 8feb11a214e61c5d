/** Marks the terrain that this tab has open, so that other tabs leave its autosave alone. The browser ends it with the tab. */
export class TerrainLock {
  private held?: { terrain: string; release(): void };
  private lastClaim: Promise<unknown> = Promise.resolve();

  /** Lets go of any other terrain. Resolves to false if another tab has this one. */
  claim(terrain: string): Promise<boolean> {
    // Insecure and sandboxed pages have no locks. There the store still notices an autosave that has been overtaken.
    const claimed = this.lastClaim.then(() => this.take(terrain)).catch(() => true);
    this.lastClaim = claimed;
    return claimed;
  }

  private async take(terrain: string): Promise<boolean> {
    if (this.held?.terrain === terrain) return true;
    this.held?.release();
    this.held = undefined;
    return new Promise((resolve, reject) => {
      const hold = (lock: Lock | null): Promise<void> =>
        new Promise((release) => {
          if (lock) this.held = { terrain, release };
          else release();
          resolve(lock !== null);
        });
      navigator.locks.request(`esker-terrain-${terrain}`, { ifAvailable: true }, hold).catch(reject);
    });
  }
}
