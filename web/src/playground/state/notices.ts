import { messageOf } from "../../../../wasm/src/entries/engine.ts";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed or an edit succeeds. */
  isError?: boolean;
  /** Has an error's sign, but passes like any other notice. */
  isWarning?: boolean;
  /** Stays until it is dismissed. */
  lasting?: boolean;
  /** Speaks of the last step, such as what Undo would do, so the next step ends it. */
  isUndoHint?: boolean;
  /** Text to show for copying by hand. */
  copyable?: string;
  action?: { label: string; run(): void };
}

/** The messages on show. Fires `change`. */
export class Notices extends EventTarget {
  list: Notice[] = [];

  show(notice: Notice): void {
    this.keep([...this.list.filter(({ text }) => text !== notice.text).slice(-2), notice]);
    if (notice.isError || notice.lasting) return;
    setTimeout(() => this.dismiss(notice), notice.action ? 10_000 : 3000 + 40 * notice.text.length);
  }

  showError(error: unknown, context = ""): void {
    this.show({ text: `${context} ${messageOf(error)}`.trim(), isError: true });
  }

  dismiss(notice: Notice): void {
    this.keep(this.list.filter((other) => other !== notice));
  }

  dismissErrors(): void {
    const rest = this.list.filter(({ isError, lasting }) => !isError || lasting);
    if (rest.length < this.list.length) this.keep(rest);
  }

  /** Warnings and offers are about one terrain, and would mislead over the next. */
  dismissAdvice(): void {
    this.keep(this.list.filter(({ isWarning, action, lasting }) => lasting || !(isWarning || action)));
  }

  dismissUndoHints(): void {
    for (const notice of this.list) if (notice.isUndoHint) this.dismiss(notice);
  }

  private keep(list: Notice[]): void {
    this.list = list;
    this.dispatchEvent(new Event("change"));
  }
}
