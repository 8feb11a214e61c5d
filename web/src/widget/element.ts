import type { CanonicalDocument, DocumentInput } from "../../../wasm/src/entries/document.ts";
import type { EskerTerrainElement } from "./element-types.ts";
import type { Figure } from "./figure.ts";
import { createFrame, type Frame, showTrouble, updateFrame } from "./frame.ts";
import { isPageDark } from "./page-theme.ts";
import { noCodeMessage, Retries } from "./retries.ts";

const sourceAttributes = ["preset", "link", "src"];
const terrainAttributes = [
  ...sourceAttributes,
  "set",
  "compare",
  "view",
  "controls",
  "labels",
  "legend",
  "handles",
  "playground",
];

/** Site generators import their components in Node, where there is no HTMLElement. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** `<esker-terrain>`. This part is all that a page pays for until the element comes into view; figure.ts does the rest. */
export class TerrainWidget extends Base implements EskerTerrainElement {
  static observedAttributes = [...terrainAttributes, "alt", "poster", "theme"];

  readonly #frame: Frame = createFrame(this);
  readonly #sight = new IntersectionObserver((entries) => this.#setVisible(entries.at(-1)?.isIntersecting === true), {
    rootMargin: "100px 0px",
  });
  readonly #children = new MutationObserver(() => this.#childrenChanged());
  readonly #retries = new Retries(() => this.#start());
  #figure: Figure | undefined;
  #assigned: DocumentInput | undefined;
  #skipsSet = false;
  #inlineText: string | undefined;
  #visible = false;

  constructor() {
    super();
    this.#frame.probe.addEventListener("transitionend", () => this.#followTheme());
    this.#frame.box.addEventListener("keydown", (event) => {
      // Documentation themes turn the page on "." or an arrow key, and cannot see that a field in here has the focus.
      const forThePage = event.key === "Tab" || event.key === "Escape" || event.ctrlKey || event.metaKey;
      if (!forThePage) event.stopPropagation();
    });
  }

  get doc(): CanonicalDocument | undefined {
    // A copy, so that a page may change it in place and assign it back.
    return structuredClone(this.#figure?.doc) ?? (this.#assigned as CanonicalDocument | undefined);
  }

  set doc(doc: DocumentInput | undefined) {
    // A document read from `doc` has been through `set` already, and what the page changed in it must stand.
    this.#skipsSet = doc !== undefined && this.#figure !== undefined;
    this.#assigned = doc;
    this.#figure?.forgetDocument();
    this.#reload();
  }

  reset(): void {
    this.#figure?.reset();
  }

  async snapshot(): Promise<Blob> {
    if (this.dataset.state !== "ready" || !this.#figure) throw new Error("The terrain is not drawn yet.");
    return this.#figure.snapshot();
  }

  connectedCallback(): void {
    // A page may set `doc` before this script has loaded, which hides the accessor.
    if (Object.hasOwn(this, "doc")) {
      const early = this.doc;
      Reflect.deleteProperty(this, "doc");
      this.doc = early;
    }
    if (!this.#figure) this.dataset.state = "rendering";
    this.#sight.observe(this);
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
    this.#childrenChanged();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back before this runs, and keeps the reader's edits.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#sight.disconnect();
      this.#children.disconnect();
      this.#visible = false;
      this.#stop();
    });
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now || !this.isConnected) return;
    updateFrame(this.#frame, this);
    if (name === "theme") this.#followTheme();
    if (sourceAttributes.includes(name)) this.#assigned = undefined;
    if (sourceAttributes.includes(name) || name === "set") this.#skipsSet = false;
    if (terrainAttributes.includes(name)) this.#reload();
  }

  #childrenChanged(): void {
    updateFrame(this.#frame, this);
    // MkDocs Material drops a script's `type` when it navigates, so any inline script counts.
    const text = this.querySelector("script:not([src])")?.textContent ?? undefined;
    if (text === this.#inlineText) return;
    this.#inlineText = text;
    this.#reload();
  }

  #reload(): void {
    if (!this.#frame.trouble.hidden) this.#start();
    this.#figure?.load({ assigned: this.#assigned, inline: this.#inlineText, skipsSet: this.#skipsSet });
  }

  #followTheme(): void {
    const chosen = this.getAttribute("theme");
    const dark = chosen === "dark" || (chosen !== "light" && isPageDark(this.#frame.probe));
    this.#frame.box.style.setProperty("color-scheme", dark ? "dark" : "light");
    this.#frame.box.classList.toggle("dark", dark);
  }

  #setVisible(visible: boolean): void {
    this.#visible = visible && this.isConnected;
    if (this.#visible) this.#followTheme();
    if (this.#figure) this.#figure.setResting(!visible);
    else this.#start();
  }

  #start(): void {
    const { trouble, poster, wait } = this.#frame;
    if (this.#figure || !this.#visible || !wait.hidden) return;
    this.#retries.cancel();
    if (trouble.matches(":focus-within")) poster.focus({ preventScroll: true });
    trouble.hidden = true;
    wait.hidden = false;
    this.dataset.state = "rendering";
    import("./figure.ts").then(
      ({ Figure }) => {
        wait.hidden = true;
        if (this.#figure || !this.#visible) return;
        this.#figure = new Figure(this, this.#frame, (error) => this.#interrupt(error, error.message));
        this.#reload();
      },
      (error: unknown) => this.#interrupt(error, error instanceof TypeError ? noCodeMessage : String(error)),
    );
  }

  #stop(): void {
    this.#retries.cancel();
    this.#figure?.dispose();
    this.#figure = undefined;
  }

  /** A download has failed. The element goes back to how it was before it started, so that it can start again. */
  #interrupt(error: unknown, message: string): void {
    this.#stop();
    showTrouble(this.#frame, message, () => this.#start());
    if (this.isConnected) this.#retries.schedule();
    this.dataset.state = "error";
    this.dispatchEvent(
      new CustomEvent("esker-error", { detail: { error, message, path: "" }, bubbles: true, composed: true }),
    );
  }
}

export function defineWidget(): void {
  // A page may load the script twice, and Node has no registry.
  if (globalThis.customElements && !customElements.get("esker-terrain"))
    customElements.define("esker-terrain", TerrainWidget);
}
