import { css, html, LitElement, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { define } from "../../controls/define.ts";
import { glyph } from "../../controls/glyph.ts";
import { baseStyles } from "../../controls/theme.ts";
import { iconButton, icons } from "../icons.ts";
import { option, valueOfSelect } from "../panels/layer-options.ts";
import { send } from "../state/commands.ts";
import { type Paint, paintsOf } from "./brush.ts";
import type { Drawing, Tool } from "./drawing.ts";

const tools: Record<Tool, [icon: TemplateResult, hint: string]> = {
  Move: [glyph("M3.5 2.5 12.5 8l-4 1.2L6.8 13.5Z"), "Choose a line, then drag its points."],
  Ridge: [icons.mountain, "Drag along the crest, or click point by point."],
  Valley: [glyph("M1.5 4h2.5l4 8.5L12 4h2.5"), "Drag along its floor. A loop makes a basin or a bay."],
  River: [
    glyph("M2 5.5c2-2.5 4 2.5 6 0s4 2.5 6 0M2 10.5c2-2.5 4 2.5 6 0s4 2.5 6 0"),
    "Drag from the spring down to the mouth.",
  ],
  Road: [
    glyph("M5.5 2.5 2.5 13.5M10.5 2.5l3 11M8 3v1.5M8 7v2M8 11.5v2"),
    "Click the places to visit. It finds its own way.",
  ],
  Site: [glyph("M1.5 13.5h13M4 13.5V7.5l4-4 4 4v6"), "Outline the ground to level, or click a spot."],
  Coast: [
    glyph("M4 4.5C6 1.5 9 4 11.5 3.5s3 3.5 1.5 5.5-2 4.5-5 4S1 12 2.5 9 3 6 4 4.5Z"),
    "Outline an island. All else becomes sea.",
  ],
  Brush: [glyph("M13.5 2.5 7 9M7 9c-2.5-1-3.5 1-3.5 2.5 0 1-.5 1.5-1 2 3 .5 6-1 4.5-4.5Z"), ""],
};

/** The drawing tools, and under them one line: a hint, or the brush's settings. */
export class ToolBar extends LitElement {
  /** The state is inside `drawing`, so the bar is drawn again whenever it is handed that. */
  static override properties: PropertyDeclarations = { drawing: { attribute: false, hasChanged: () => true } };
  static override styles = [
    baseStyles,
    css`
      :host { display: block; flex: none; margin: 0 8px 6px; padding: 4px; border-radius: 10px; background: var(--esker-surface); }
      .tools, .line, label { display: flex; gap: 2px; align-items: center; }
      .tools button { padding: 0 9px; }
      .tools button[aria-pressed="false"] svg { color: var(--esker-muted); }
      /* One height for all that it may hold, so that the views hold still. */
      .line { gap: 10px; height: calc(var(--control-height) + 2px); padding: 2px 0 0 10px; font-size: 12px; }
      .line p { flex: 1; margin: 0; line-height: 1.2; }
      .line select { max-width: 30%; margin-left: -8px; }
      label { flex: 0 1 190px; gap: 6px; min-width: 0; color: var(--esker-muted); }
      input { flex: 1; width: 0; accent-color: var(--esker-accent); }
      @container (max-width: 690px) {
        .tools { gap: 0; }
        .tools button { flex: 1; flex-direction: column; gap: 1px; min-width: 0; padding: 4px 0 2px; font-size: 11px; }
      }
    `,
  ];
  declare drawing: Drawing;

  protected override render(): TemplateResult {
    const { drawing } = this;
    const button = (tool: Tool): TemplateResult =>
      html`<button class="quiet" aria-pressed=${tool === drawing.tool} @click=${() => drawing.chooseTool(tool)}>
        ${tools[tool][0]}${tool}
      </button>`;
    return html`<div class="tools" role="group" aria-label="Drawing tools">${(Object.keys(tools) as Tool[]).map(button)}</div>
      <div class="line">${drawing.tool === "Brush" ? this.renderBrush() : this.renderHint()}</div>`;
  }

  private renderHint(): TemplateResult {
    const { drawing } = this;
    const { tool, chosenName: name, chosenPoint: index, editor } = drawing;
    let [hint, action] = [
      tools[tool][1],
      iconButton(icons.tutorial, "Drawing lesson", () => send(this, "drawing-lesson")),
    ];
    if (drawing.isExtending) {
      hint = "Click to add the next point.";
      action = html`<button @click=${() => drawing.endLine()}>End the line</button>`;
    } else if (name !== undefined && index !== undefined && tool === "Move") {
      hint = "Drag the point, or its handles.";
      action = html`<button @click=${() => drawing.remove(name, index)}>Remove the point</button>`;
    } else if (tool === "Move" && name !== undefined) hint = "Drag a point or click it. Small dots add points.";
    else if (tool === "Move" && !editor.doc.shapes) hint = "Choose a tool, and draw on the terrain.";
    return html`<p class="muted" aria-live="polite">${hint}</p>${action}`;
  }

  private renderBrush(): TemplateResult {
    const { drawing } = this;
    const { paint, radius, strength, erases } = drawing.brush;
    const paints = paintsOf(drawing.editor.doc, drawing.editor.description.biomes);
    const keyOf = ({ map, label }: Paint): string => (map === undefined ? label : `/${map}`);
    const choose = (event: Event): void =>
      drawing.choosePaint(paints.find((other) => keyOf(other) === valueOfSelect(event)));
    const group = (title: Paint["group"]): TemplateResult =>
      html`<optgroup label=${title}>
        ${paints.map((other) => (other.group === title ? option(keyOf(other), other.label, keyOf(paint)) : nothing))}
      </optgroup>`;
    const slider = (label: string, value: number, min: number, max: number, set: (value: number) => void): unknown =>
      html`<label>${label}<input type="range" min=${min} max=${max} step="0.1" .value=${String(value)}
        @input=${({ target }: Event) => set((target as HTMLInputElement).valueAsNumber)}></label>`;
    return html`
      <select aria-label="What the brush paints" @change=${choose}>${group("Ground")}${group("Masks")}${group("Biomes")}</select>
      ${slider("Size", Math.log2(radius), -9, -2, (power) => drawing.setBrush({ radius: 2 ** power }))}
      ${
        paint.sign
          ? slider("Strength", strength, 0.1, 1, (value) => drawing.setBrush({ strength: value }))
          : html`<button aria-pressed=${erases} @click=${() => drawing.setBrush({ erases: !erases })}>Erase</button>`
      }
    `;
  }
}

define("esker-tool-bar", ToolBar);
