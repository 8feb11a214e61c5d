import { css, LitElement } from "lit";
import type { ViewElement } from "../common/view-element.ts";

/** White with a dark edge, to read against any terrain. */
export const overlayStyles = css`
  :host { position: absolute; inset: 0; pointer-events: none; }
  svg { position: absolute; width: 100%; height: 100%; fill: none; stroke-linecap: round; stroke-linejoin: round; }
  .edge { stroke: rgb(14 18 24 / 0.45); stroke-width: 3.5; }
  .line { stroke: #fff; stroke-width: 1.5; }
  @media print { :host { display: none; } }
`;

/** A press that stays this near is a click. */
export const clickPixels = 6;

export function isOnPicture(event: Event): boolean {
  return event.composedPath()[0] instanceof HTMLCanvasElement;
}

/** A child of a view that draws on its ground, and follows that as it moves. */
export class ViewOverlay extends LitElement {
  protected view!: ViewElement;
  private connection = new AbortController();

  /** Ends listeners when this leaves its view. */
  protected get whileConnected(): { signal: AbortSignal } {
    return { signal: this.connection.signal };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.view = this.parentElement as ViewElement;
    this.connection = new AbortController();
    this.view.addEventListener("ground-move", () => this.requestUpdate(), this.whileConnected);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection.abort();
    this.view.holdGround(false);
  }
}
