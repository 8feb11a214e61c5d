import { html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { iconButton, icons } from "../icons.ts";
import "../inspector/inspector.ts";
import type { Inspector } from "../inspector/inspector.ts";
import { type Command, send } from "../state/commands.ts";
import type { Change } from "../state/editor.ts";
import { EditorElement } from "../state/editor-element.ts";
import { recall, remember } from "../storage/preferences.ts";
import "../tutorial/tutorial.ts";
import "./json-panel.ts";
import "./outline.ts";
import type { Outline } from "./outline.ts";
import "./view-area.ts";
import type { ViewArea } from "./view-area.ts";
import { workspaceStyles } from "./workspace-styles.ts";

/** The outline has a tab only on a small screen. Elsewhere it is always on show. */
type Tab = "outline" | "parameters" | "json";

/** Arranges the outline, the views and the inspector for the size of the screen. */
export class Workspace extends EditorElement {
  static override properties: PropertyDeclarations = {
    welcomes: { type: Boolean },
    tab: { state: true },
    folded: { state: true },
  };
  static override styles = [baseStyles, workspaceStyles];
  /** Offers a newcomer the tutorial. */
  declare welcomes: boolean;
  declare private tab: Tab;
  /** On a phone, the views have the panel's room too. */
  declare private folded: boolean;

  constructor() {
    super();
    this.tab = "parameters";
    this.folded = false;
  }

  get viewArea(): ViewArea | null {
    return this.shadowRoot?.querySelector("esker-view-area") ?? null;
  }

  protected override follows(change: Change): boolean {
    return change === "tool" || change === "edit";
  }

  /** Where the keyboard carries on after a dialog. */
  focusOutline(): void {
    void this.find<Outline>("esker-outline")?.focusChosen();
  }

  protected override render(): TemplateResult {
    const { editor, tab, folded } = this;
    const tabButton = (name: Tab, label: string): TemplateResult =>
      html`<button class="for-${name}" aria-pressed=${tab === name} @click=${() => Object.assign(this, { tab: name, folded: false })}>
        ${label}
      </button>`;
    return html`<main class="${tab} ${folded ? "folded" : ""}" @playground-command=${this.obey}>
      <esker-outline .editor=${editor}></esker-outline>
      <div class="side">
        <div class="tabs" role="group" aria-label="Panel">
          ${tabButton("outline", "Outline")} ${tabButton("parameters", "Parameters")} ${tabButton("json", "JSON")}
          <button class="fold" aria-label=${folded ? "Show the panel" : "Hide the panel"}
            @click=${() => Object.assign(this, { folded: !folded })}>${icons.chevron}</button>
        </div>
        ${
          tab === "json"
            ? html`<esker-json-panel .editor=${editor}></esker-json-panel>`
            : html`<esker-inspector .editor=${editor}></esker-inspector>`
        }
      </div>
      <esker-view-area .editor=${editor}>${this.renderGuide()}</esker-view-area>
    </main>`;
  }

  private renderGuide(): unknown {
    const { picker, preview, canUndo, origin } = this.editor;
    const hasBanner = picker !== undefined || preview.solo !== undefined || preview.muted.length > 0;
    if (origin.tutorialStep !== undefined) {
      return html`<esker-tutorial slot="below" .editor=${this.editor}></esker-tutorial>`;
    }
    if (!this.welcomes || hasBanner || canUndo || recall("welcomed")) return nothing;
    const dismiss = (): void => {
      remember("welcomed", "yes");
      this.welcomes = false;
    };
    return html`<div class="welcome">
      <span>Drag any slider to reshape it.</span>
      <button class="quiet" @click=${() => send(this, "tutorial")}>Take the tutorial</button>
      ${iconButton(icons.close, "Dismiss the hint", dismiss)}
    </div>`;
  }

  private async obey({ detail }: CustomEvent<Command>): Promise<void> {
    if (detail === "inspect" && this.tab === "outline") this.tab = "parameters";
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
