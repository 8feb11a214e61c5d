import { html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { cache } from "lit/directives/cache.js";
import { firstPreset, presets } from "../../../../wasm/src/entries/presets.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { pictureOfPreset } from "../dialogs/gallery-shelves.ts";
import { knobsOf } from "../editing/knob-edits.ts";
import { icons } from "../icons.ts";
import "../inspector/inspector.ts";
import type { Inspector } from "../inspector/inspector.ts";
import "../knobs/knob-panel.ts";
import type { KnobPanel } from "../knobs/knob-panel.ts";
import "../knobs/variation-sheet.ts";
import { type Command, send } from "../state/commands.ts";
import type { Change, Editor } from "../state/editor.ts";
import { EditorElement } from "../state/editor-element.ts";
import { noteTreeOpen, wasTreeOpen } from "../storage/open-trees.ts";
import "../tutorial/tutorial.ts";
import "./json-panel.ts";
import "./outline.ts";
import type { Outline } from "./outline.ts";
import "./view-area.ts";
import type { ViewArea } from "./view-area.ts";
import { workspaceStyles } from "./workspace-styles.ts";

/** The outline has a tab only on a small screen. Elsewhere it is on show whenever the tree is. */
const tabs = { outline: "Outline", parameters: "Parameters", knobs: "Knobs", variations: "Variations", json: "JSON" };
type Tab = keyof typeof tabs;
const readersTabs: Tab[] = ["knobs", "variations"];

/** Arranges the views and the panels for the size of the screen: only the knobs for a reader, all for an author. */
export class Workspace extends EditorElement {
  static override properties: PropertyDeclarations = {
    welcomes: { type: Boolean },
    hasTree: { state: true },
    tab: { state: true },
    folded: { state: true },
  };
  static override styles = [baseStyles, workspaceStyles];
  /** Offers a newcomer the tutorial. */
  declare welcomes: boolean;
  declare private hasTree: boolean;
  declare private tab: Tab;
  /** On a phone, the views have the panel's room too. */
  declare private folded: boolean;
  private shownOrigin?: Editor["origin"];
  private shownItem?: string;

  constructor() {
    super();
    this.hasTree = false;
    this.tab = "knobs";
    this.folded = false;
  }

  get viewArea(): ViewArea | null {
    return this.shadowRoot?.querySelector("esker-view-area") ?? null;
  }

  protected override follows(change: Change): boolean {
    return change === "tool" || change === "edit" || this.editor.selected !== this.shownItem;
  }

  /** Without the tree no row is on show, and no key may act on one. */
  get showsTree(): boolean {
    return this.hasTree;
  }

  /** The keyboard carries on at the new row, or on the view if a spot is still to be chosen. */
  async focusAfterAdding(): Promise<void> {
    this.showTree(true);
    await this.updateComplete;
    if (this.editor.picker) await this.viewArea?.focusPicture();
    else await this.find<Outline>("esker-outline")?.focusChosen();
  }

  protected override willUpdate(): void {
    const { origin, doc, selected } = this.editor;
    const isAuthors = origin.tutorialStep !== undefined || origin.unappliedJson !== undefined;
    if (origin !== this.shownOrigin)
      this.showTree(isAuthors || knobsOf(doc).length === 0 || wasTreeOpen(origin.terrain));
    // Whoever chooses a row wants to see it.
    if (this.hasTree && selected !== this.shownItem && readersTabs.includes(this.tab)) this.tab = "parameters";
    this.shownOrigin = origin;
    this.shownItem = selected;
    noteTreeOpen(origin.terrain, this.hasTree);
  }

  protected override render(): TemplateResult {
    const { editor, tab, folded, hasTree } = this;
    const tabButton = (name: Tab): TemplateResult =>
      html`<button class="for-${name}" aria-pressed=${tab === name} @click=${() => Object.assign(this, { tab: name, folded: false })}>
        ${tabs[name]}
      </button>`;
    const poster =
      this.welcomes && editor.doc.name === presets[firstPreset].name ? pictureOfPreset(firstPreset) : undefined;
    return html`<main class="${tab} ${hasTree ? "" : "simple"} ${folded ? "folded" : ""}" @playground-command=${this.obey}
      @knob-open=${this.openKnob}>
      ${hasTree ? html`<esker-outline .editor=${editor}></esker-outline>` : nothing}
      <div class="side">
        <div class="tabs" role="group" aria-label="Panel">
          ${(hasTree ? (Object.keys(tabs) as Tab[]) : readersTabs).map(tabButton)}
          ${hasTree ? nothing : html`<button class="tree" title="Every node, filter and parameter" @click=${this.switchTree}>${icons.outline}Whole tree</button>`}
          <button class="fold" aria-label=${folded ? "Show the panel" : "Hide the panel"}
            @click=${() => Object.assign(this, { folded: !folded })}>${icons.chevron}</button>
        </div>
        ${cache(tab === "variations" ? html`<esker-variation-sheet .editor=${editor}></esker-variation-sheet>` : nothing)}
        ${this.renderPanel()}
      </div>
      <esker-view-area .editor=${editor} ?simple=${!hasTree} .poster=${poster}>
        ${editor.origin.tutorialStep === undefined ? nothing : html`<esker-tutorial slot="below" .editor=${editor}></esker-tutorial>`}
      </esker-view-area>
    </main>`;
  }

  private renderPanel(): unknown {
    const { editor, tab, hasTree } = this;
    if (tab === "json") return html`<esker-json-panel .editor=${editor}></esker-json-panel>`;
    // That sheet is kept aside, to be found as it was left.
    if (tab === "variations") return nothing;
    if (tab !== "knobs") return html`<esker-inspector .editor=${editor}></esker-inspector>`;
    return html`<esker-knob-panel .editor=${editor} ?editable=${hasTree}>${this.renderFoot()}</esker-knob-panel>`;
  }

  private renderFoot(): unknown {
    if (this.hasTree && knobsOf(this.editor.doc).length > 0) {
      return html`<div class="foot">See it as readers do.<button class="quiet" @click=${this.switchTree}>Hide the tree</button></div>`;
    }
    if (this.hasTree || !this.welcomes) return nothing;
    return html`<div class="foot">Build your own.<button class="quiet" @click=${() => send(this, "tutorial")}>Take the tutorial</button></div>`;
  }

  private showTree(hasTree: boolean): void {
    if (hasTree !== this.hasTree) this.tab = hasTree ? "parameters" : "knobs";
    this.hasTree = hasTree;
  }

  private async switchTree(): Promise<void> {
    this.showTree(!this.hasTree);
    this.folded = false;
    await this.updateComplete;
    // Where the outline has a tab, it is what was asked for.
    if (this.hasTree && this.find(".for-outline")?.offsetParent) this.tab = "outline";
    await this.updateComplete;
    this.find('.tabs [aria-pressed="true"]')?.focus();
  }

  private async openKnob({ detail }: CustomEvent<number>): Promise<void> {
    this.tab = "knobs";
    await this.updateComplete;
    await this.find<KnobPanel>("esker-knob-panel")?.open(detail);
  }

  private async obey({ detail }: CustomEvent<Command>): Promise<void> {
    if (detail === "inspect" && this.tab !== "json") this.tab = "parameters";
    if (detail === "fold") this.folded = true;
    if (detail !== "rename") return;
    this.tab = "parameters";
    await this.updateComplete;
    const inspector = this.find<Inspector>("esker-inspector");
    await inspector?.updateComplete;
    inspector?.focusName();
  }
}

define("esker-workspace", Workspace);
