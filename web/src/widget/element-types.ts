import type { CanonicalDocument, DocumentInput } from "../../../wasm/src/entries/document.ts";

export interface EskerTerrainEvents {
  /** Every view shows the current document at full detail. */
  "esker-render": CustomEvent<{ doc: CanonicalDocument }>;
  /** The reader moved a control or the camera (path "view"), or pressed Reset (no path). */
  "esker-change": CustomEvent<{ doc: CanonicalDocument; path?: string; value?: unknown }>;
  "esker-error": CustomEvent<{ error: unknown; message: string; path: string }>;
}

export interface EskerTerrainElement extends HTMLElement {
  /** The canonical document with the reader's edits, once the widget has started. Assign one to replace it. */
  get doc(): CanonicalDocument | undefined;
  set doc(doc: DocumentInput | undefined);
  /** Takes back the reader's edits and camera moves. */
  reset(): void;
  /** A PNG of the views as they lie side by side. Rejects unless `data-state` is "ready". */
  snapshot(): Promise<Blob>;
}

declare global {
  interface HTMLElementTagNameMap {
    "esker-terrain": EskerTerrainElement;
  }
  interface GlobalEventHandlersEventMap extends EskerTerrainEvents {}
}
