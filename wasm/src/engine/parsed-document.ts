import { type Core, type CoreDocument, type Failure, succeeded } from "./core.ts";

/** A document in the core's memory. A large one takes several turns to compile, which all who wait for it share. */
export class ParsedDocument {
  readonly handle: CoreDocument;
  private readonly core: Core;
  private compiled: boolean | Failure = false;
  private holders = 1;

  constructor(core: Core, bytes: Uint8Array) {
    this.core = core;
    this.handle = succeeded(core.parse(bytes));
  }

  /** Works for a few milliseconds if need be, and says whether it can now be used. */
  compile(): boolean {
    this.compiled ||= this.core.compile(this.handle);
    return succeeded(this.compiled);
  }

  hold(): this {
    this.holders++;
    return this;
  }

  /** Once for its making, and once for each `hold`. */
  release(): void {
    if (--this.holders === 0) this.core.deleteDocument(this.handle);
  }
}
