const mostSteps = 200;
/** Arrow keys end a drag at every press. Presses closer than this are one step. */
const repeatMilliseconds = 500;

/** Undo and redo. Edits that belong to one gesture, such as a drag, make one step. */
export class History<State> {
  private past: State[] = [];
  private future: State[] = [];
  private gesture?: { key: string; endedAt?: number };

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Notes the state before an edit that stands alone. */
  record(before: State): void {
    this.past = [...this.past.slice(1 - mostSteps), before];
    this.future = [];
    this.gesture = undefined;
  }

  /** Notes the state before an edit, unless the edit carries on the gesture called `key`. */
  recordInGesture(before: State, key: string, now: number): void {
    const carriesOn = this.gesture?.key === key && now - (this.gesture.endedAt ?? now) < repeatMilliseconds;
    if (!carriesOn) this.record(before);
    this.gesture = { key };
  }

  isInGesture(key: string): boolean {
    return this.gesture?.key === key && this.gesture.endedAt === undefined;
  }

  endGesture(now: number): void {
    if (this.gesture) this.gesture.endedAt = now;
  }

  /** The next edit starts a new step, however soon it comes. */
  seal(): void {
    this.gesture = undefined;
  }

  undo(current: State): State | undefined {
    return this.travel(this.past, this.future, current);
  }

  redo(current: State): State | undefined {
    return this.travel(this.future, this.past, current);
  }

  /** Undoes a step that was invalid or given up, so that it cannot be redone. */
  retract(): State | undefined {
    this.seal();
    return this.past.pop();
  }

  private travel(from: State[], to: State[], current: State): State | undefined {
    this.seal();
    const state = from.pop();
    if (state !== undefined) to.push(current);
    return state;
  }
}
