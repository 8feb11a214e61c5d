import "../controls/catalog-help.ts";
import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { CanonicalDocument, DocumentInput } from "../../../wasm/src/entries/document.ts";
import { define } from "../controls/define.ts";
import { baseStyles, themeStyles } from "../controls/theme.ts";
import { acquireEngine } from "../views/shared-engine.ts";
import { useClipboardEvent } from "./clipboard/actions.ts";
import { switchColorScheme } from "./color-scheme.ts";
import { type Dialog, loadDialog, renderDialog } from "./dialogs/mount.ts";
import { pressOncePerDoubleClick } from "./double-clicks.ts";
import { emptyTerrain } from "./editing/additions.ts";
import { chooseFile, downloadDocument, isDocumentFile, mainFileOf, openableFiles } from "./files.ts";
import { gateStyles, renderGate } from "./panels/gate.ts";
import { noticeList, noticeStyles } from "./panels/notice-list.ts";
import type { State } from "./panels/view-area.ts";
import "./panels/top-bar.ts";
import "./panels/workspace.ts";
import type { Workspace } from "./panels/workspace.ts";
import { commitTyping, isFreeForWalking, isInText, noteTyping, shortcutFor } from "./shortcuts.ts";
import type { Command } from "./state/commands.ts";
import { copyLink } from "./state/copy-link.ts";
import { TerrainLoader } from "./state/loader.ts";
import { drawingCourse, drawingStart } from "./tutorial/drawing-lessons.ts";
import { tutorialStart } from "./tutorial/lessons.ts";

/** The page's root. `data-state` is rendering, ready or error, and `data-threads` is the thread count in use. */
export class Playground extends LitElement {
  static override properties = { dialog: { state: true }, isDropping: { state: true } };
  declare private dialog: Dialog | undefined;
  declare private isDropping: boolean;
  private readonly loader = new TerrainLoader(acquireEngine().engine);
  /** What was last given to `doc`, until the core has checked it. */
  private offered?: DocumentInput;
  private listening?: AbortController;

  static override styles = [
    themeStyles,
    baseStyles,
    gateStyles,
    noticeStyles,
    css`
      :host {
        position: fixed;
        inset: 0;
        display: flex;
        flex-direction: column;
        background: var(--esker-background);
        -webkit-font-smoothing: antialiased;
        -webkit-tap-highlight-color: transparent;
      }
      esker-top-bar { border-bottom: 1px solid var(--esker-border); background: var(--esker-surface); contain: content; }
      esker-workspace { flex: 1; }
      .drop {
        position: fixed;
        inset: 12px;
        z-index: 4;
        display: grid;
        place-content: center;
        border: 2px dashed var(--esker-accent);
        border-radius: 16px;
        background: color-mix(in srgb, var(--esker-surface) 88%, transparent);
        font-size: 18px;
        font-weight: 600;
      }
    `,
  ];

  constructor() {
    super();
    this.loader.addEventListener("change", () => this.refresh());
    this.loader.notices.addEventListener("change", () => this.requestUpdate());
    this.addEventListener("views-state", () => this.reflectState());
    this.addEventListener("playground-command", (event) => this.run((event as CustomEvent<Command>).detail));
    this.addEventListener("pointerdown", () => this.loader.editor?.sealStep());
    this.addEventListener("beforeinput", noteTyping);
    pressOncePerDoubleClick(this);
    // A script may have set `doc` before this class was defined, which hides the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "doc");
    if (early && Reflect.deleteProperty(this, "doc")) this.doc = early.value;
  }

  /** A copy of the canonical document. Setting it opens another, as one undo step; a bad one is reported and ignored. */
  get doc(): CanonicalDocument | undefined {
    const isObject = typeof this.offered === "object" && !(this.offered instanceof Uint8Array);
    if (isObject) return structuredClone(this.offered as CanonicalDocument);
    return this.loader.gate ? undefined : structuredClone(this.loader.editor?.doc);
  }

  set doc(input: DocumentInput) {
    this.offered = input;
    void this.loader.openDocument(input).then(() => {
      if (this.offered === input) this.offered = undefined;
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.listenToWindow();
    if (!this.hasUpdated && !this.offered) void this.loader.start();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening?.abort();
  }

  protected override render(): TemplateResult {
    const { loader, dialog } = this;
    const { editor, gate, saver, notices, isFirstVisit } = loader;
    const closeDialog = (): void => this.closeDialog(dialog);
    return html`
      ${
        editor && !gate
          ? html`<esker-top-bar .editor=${editor} .status=${saver?.status}></esker-top-bar>
              <esker-workspace .editor=${editor} .welcomes=${isFirstVisit}></esker-workspace>
              ${dialog ? keyed(dialog, html`<div @dialog-close=${{ handleEvent: closeDialog, capture: true }}>${renderDialog(dialog, loader, editor)}</div>`) : nothing}`
          : renderGate(loader, gate)
      }
      ${noticeList(notices)}
      ${this.isDropping ? html`<div class="drop" @dragleave=${this.endDrop}>Drop a terrain or a heightmap</div>` : nothing}
    `;
  }

  private get workspace(): Workspace | null {
    return this.shadowRoot?.querySelector("esker-workspace") ?? null;
  }

  private get state(): State {
    const { gate, editor, isOpening, refused } = this.loader;
    if (isOpening && gate?.kind !== "unsupported") return "rendering";
    if (gate) return gate.kind === "costly" ? "ready" : "error";
    if (refused) return "error";
    return editor?.pendingEdits ? "rendering" : (this.workspace?.viewArea?.state ?? "rendering");
  }

  private refresh(): void {
    this.requestUpdate();
    const { editor } = this.loader;
    if (editor) {
      this.dataset.threads ??= String(editor.engine.info.threads);
      const title = editor.doc.name ? `${editor.doc.name} · Esker` : "Esker";
      if (document.title !== title) document.title = title;
    }
    this.reflectState();
  }

  private reflectState(): void {
    const { state } = this;
    if (this.dataset.state !== state) this.dataset.state = state;
  }

  private listenToWindow(): void {
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    const { loader } = this;
    const isFileDrag = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
    const activeEditor = (): typeof loader.editor => (loader.gate || this.dialog ? undefined : loader.editor);
    const hasRows = (): boolean => this.workspace?.showsTree ?? false;
    const useClipboard = (event: ClipboardEvent): void => {
      const editor = activeEditor();
      if (editor && hasRows() && !isInText()) useClipboardEvent(editor, event);
    };
    const press = (event: KeyboardEvent): void => {
      const editor = activeEditor();
      if (editor && isFreeForWalking(event, hasRows())) this.workspace?.viewArea?.walkView?.offerKey(event);
      const action = editor && shortcutFor(event, editor, hasRows(), (command) => this.run(command));
      if (action) event.preventDefault();
      action?.();
    };
    const hover = (event: DragEvent): void => {
      if (!isFileDrag(event)) return;
      event.preventDefault();
      this.isDropping = !this.dialog;
    };
    const drop = (event: DragEvent): void => {
      const [file, ...others] = event.dataTransfer?.files ?? [];
      this.endDrop();
      if (!file) return;
      event.preventDefault();
      void this.openFiles(file, ...others);
    };
    const travel = (): void => {
      commitTyping();
      // A dialog's choices were made for the terrain that is being left.
      this.dialog = undefined;
      void loader.followAddress();
    };
    const leave = (event: Event): void => {
      commitTyping();
      if (loader.saver?.prepareToLeave() === false) event.preventDefault();
    };
    const comeOrGo = (): unknown => (document.hidden ? loader.saver?.prepareToLeave() : loader.saver?.refresh());
    addEventListener("keydown", press, options);
    for (const type of ["cut", "copy", "paste"] as const) document.addEventListener(type, useClipboard, options);
    addEventListener("dragover", hover, options);
    addEventListener("drop", drop, options);
    addEventListener("popstate", travel, options);
    addEventListener("beforeunload", leave, options);
    addEventListener("focus", comeOrGo, options);
    document.addEventListener("visibilitychange", comeOrGo, options);
  }

  private endDrop(): void {
    this.isDropping = false;
  }

  private run(command: Command): void {
    const { loader } = this;
    const { editor } = loader;
    if (!editor) return;
    const actions: Partial<Record<Command, () => unknown>> = {
      add: () => this.openDialog({ name: "add" }),
      gallery: () => this.openDialog({ name: "gallery" }),
      library: () => this.openDialog({ name: "library" }),
      embed: () => this.openDialog({ name: "embed" }),
      picture: () => this.openDialog({ name: "picture", subjects: this.workspace?.viewArea?.subjects ?? [] }),
      export: () => {
        const view = this.workspace?.viewArea?.terrainView;
        return this.openDialog({ name: "export", snapshot3d: view ? () => view.snapshot() : undefined });
      },
      new: () => loader.openDocument(emptyTerrain),
      save: () => {
        commitTyping();
        return loader.saver?.saveVersion();
      },
      "open-file": () => chooseFile(openableFiles, (...files) => this.openFiles(...files), true),
      download: () => downloadDocument(editor.doc),
      "copy-link": () => copyLink(editor).catch((error) => loader.notices.showError(error, "No link could be made.")),
      tutorial: () => loader.openDocument(tutorialStart(), 0),
      "drawing-lesson": () => loader.openDocument(drawingStart(), drawingCourse.first),
      theme: switchColorScheme,
    };
    actions[command]?.();
  }

  private async openFiles(first: File, ...others: File[]): Promise<void> {
    commitTyping();
    const file = mainFileOf(first, others);
    // The loader says why a file cannot be read.
    const isDocument = await isDocumentFile(file).catch(() => true);
    if (!isDocument) return this.openDialog({ name: "import", file, beside: [first, ...others] });
    this.dialog = undefined;
    void this.loader.openFile(file);
  }

  private async openDialog(dialog: Dialog): Promise<void> {
    try {
      await loadDialog(dialog);
      this.dialog = dialog;
    } catch (error) {
      this.loader.notices.showError(error, "That part of Esker could not be fetched.");
    }
  }

  private closeDialog(dialog: Dialog | undefined): void {
    if (this.dialog === dialog) this.dialog = undefined;
    if (dialog?.name === "add") void this.workspace?.focusAfterAdding();
  }
}

define("esker-playground", Playground);

declare global {
  interface HTMLElementTagNameMap {
    "esker-playground": Playground;
  }
}
