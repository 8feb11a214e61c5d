import { SharedResource } from "../../common/shared-resource.ts";
import { GlContext, NoWebGlError } from "./gl-context.ts";

const attemptsPerTurn = 3;

/** Lends the page's one WebGL context to views in turn, and replaces it when it is lost. */
export class ContextLender {
  private glContext?: GlContext;
  private queue: Promise<unknown> = Promise.resolve();

  /** Runs `work` alone on the context. If the context is lost meanwhile, it runs again on a new one. */
  turn<Result>(work: (glContext: GlContext) => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => this.attempt(work));
    this.queue = result.catch(() => undefined);
    return result;
  }

  close(): void {
    this.queue = this.queue.then(() => this.strike());
  }

  private async attempt<Result>(work: (glContext: GlContext) => Result | Promise<Result>): Promise<Result> {
    for (let attempt = 0; attempt < attemptsPerTurn; attempt++) {
      const recovering = attempt > 0 || this.glContext?.lost;
      try {
        const glContext = await this.open();
        const result = glContext.lost ? undefined : await work(glContext);
        if (!glContext.lost) return result as Result;
      } catch (error) {
        // A browser whose GPU has just been reset may refuse a context for a moment.
        if (!(error instanceof NoWebGlError ? recovering : this.glContext?.lost)) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, 400 * attempt));
    }
    throw new NoWebGlError("The browser keeps losing its WebGL context.");
  }

  private async open(): Promise<GlContext> {
    if (this.glContext?.lost) this.strike();
    if (this.glContext) return this.glContext;
    const glContext = new GlContext();
    this.glContext = glContext;
    await glContext.prepare();
    return glContext;
  }

  private strike(): void {
    this.glContext?.dispose();
    this.glContext = undefined;
  }
}

export const contextLenders = new SharedResource(
  () => new ContextLender(),
  (lender) => lender.close(),
);
