import { css, html, LitElement, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import type { SliderChoice } from "./embed-choices.ts";

/** A searchable list of parameters to tick. Fires `sliders-change` with the chosen paths, in the order of choosing. */
export class EmbedSliders extends LitElement {
  static override properties = { choices: { attribute: false }, chosen: { attribute: false }, search: { state: true } };
  declare choices: SliderChoice[];
  declare chosen: string[];
  declare private search: string | undefined;

  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-direction: column; gap: 6px; min-height: 0; }
      .list { flex: 1; overflow: auto; border: 1px solid var(--esker-border); border-radius: var(--esker-radius); }
      .owner, p { margin: 0; padding: 8px 10px; }
      .owner + .owner { border-top: 1px solid var(--esker-border); }
      .name { margin-bottom: 5px; font-size: 12px; font-weight: 600; overflow-wrap: anywhere; }
      .chips { display: flex; flex-wrap: wrap; gap: 4px; }
      label {
        position: relative;
        padding: 3px 9px;
        border-radius: 12px;
        background: var(--well);
        color: var(--esker-muted);
        font-size: 12px;
        cursor: pointer;
        overflow-wrap: anywhere;
      }
      label:hover { color: var(--esker-text); }
      label:has(:checked) { background: var(--esker-accent); color: var(--esker-surface); }
      label:has(:focus-visible) { outline: 2px solid var(--esker-accent); outline-offset: 1px; }
      label input[type="checkbox"] { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; }
      @media (forced-colors: active) {
        label:has(:checked) { outline: 2px solid; }
      }
    `,
  ];

  protected override render(): TemplateResult {
    const words = (this.search ?? "").toLowerCase().split(/\s+/);
    const found = this.choices.filter((choice) =>
      words.every((word) => `${choice.path} ${choice.words}`.toLowerCase().includes(word)),
    );
    const owners = [...new Set(found.map(({ owner }) => owner))];
    return html`<input type="search" aria-label="Find a parameter" placeholder="Find a parameter" @input=${this.find}>
      <div class="list">
        ${owners.map(
          (owner) => html`<div class="owner">
            <div class="name">${owner}</div>
            <div class="chips">${found.filter((choice) => choice.owner === owner).map((choice) => this.renderChip(choice))}</div>
          </div>`,
        )}
        <p class="muted" ?hidden=${found.length > 0}>No parameter has that name.</p>
      </div>`;
  }

  private renderChip({ path, words }: SliderChoice): TemplateResult {
    return html`<label>
      <input type="checkbox" aria-label=${path} .checked=${live(this.chosen.includes(path))} @change=${() => this.toggle(path)}>
      ${words || path}
    </label>`;
  }

  private find(event: Event): void {
    this.search = (event.target as HTMLInputElement).value;
  }

  private toggle(path: string): void {
    const paths = this.chosen.includes(path) ? this.chosen.filter((other) => other !== path) : [...this.chosen, path];
    this.dispatchEvent(new CustomEvent("sliders-change", { detail: { paths } }));
  }
}

define("esker-embed-sliders", EmbedSliders);
