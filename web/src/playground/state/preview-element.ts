import type { PropertyDeclarations } from "lit";
import type { Change } from "./editor.ts";
import { EditorElement } from "./editor-element.ts";
import type { PreviewInput } from "./measure.ts";

/** Shows something measured from the terrain, and measures again when that has changed, is quiet and is in sight. */
export abstract class PreviewElement extends EditorElement {
  static override properties: PropertyDeclarations = { pointer: {} };
  declare pointer: string;
  private measured?: string;
  private inSight = false;
  private readonly observer = new IntersectionObserver((entries) => {
    this.inSight = entries.at(-1)?.isIntersecting ?? false;
    this.refresh();
  });

  protected abstract measure(subject: PreviewInput): Promise<void>;

  protected override follows(change: Change): boolean {
    return change === "edit";
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.observer.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.observer.disconnect();
    this.measured = undefined;
  }

  protected override updated(): void {
    this.refresh();
  }

  private refresh(): void {
    const { editor } = this;
    const wanted = `${editor.terrainVersion} ${this.pointer}`;
    if (!this.inSight || wanted === this.measured) return;
    this.measured = wanted;
    editor.quiet.request(this, (signal) => this.measure({ engine: editor.engine, doc: editor.doc, signal }));
  }
}
