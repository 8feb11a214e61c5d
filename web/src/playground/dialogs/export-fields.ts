import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { glyph } from "../../controls/glyph.ts";
import { parseNumber } from "../../controls/numbers.ts";

// The form parts of the export and import dialogs.

export function dialogHeader(title: string, subtitle: string, close: () => void): TemplateResult {
  return html`<header>
    <div><h2 id="heading">${title}</h2><p class="muted">${subtitle}</p></div>
    <button class="icon" aria-label="Close" @click=${close}>${glyph("M4 4l8 8M12 4l-8 8")}</button>
  </header>`;
}

export function menu<Value>(
  title: string,
  choices: [Value, string][],
  chosen: Value,
  choose: (value: Value) => void,
): TemplateResult {
  const change = (event: Event): void => {
    const choice = choices[(event.target as HTMLSelectElement).selectedIndex];
    if (choice) choose(choice[0]);
  };
  return html`<label class="field"><span class="title">${title}</span>
    <select aria-label=${title} @change=${change}>
      ${choices.map(([value, label]) => html`<option .selected=${live(value === chosen)}>${label}</option>`)}
    </select>
  </label>`;
}

export function checkbox(title: string, checked: boolean, set: (checked: boolean) => void): TemplateResult {
  const change = (event: Event): void => set((event.target as HTMLInputElement).checked);
  return html`<label class="check wide"><input type="checkbox" .checked=${checked} @change=${change}>${title}</label>`;
}

/** An empty field gives undefined, and one that is no number within the limits says so and gives nothing. */
export function numberField(
  title: string,
  value: number | undefined,
  placeholder: string,
  set: (value: number | undefined) => void,
  limits: { min?: number; max?: number } = {},
): TemplateResult {
  const change = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const parsed =
      input.value.trim() === "" ? { value: undefined } : parseNumber(input.value, { kind: "number", ...limits });
    input.setCustomValidity("problem" in parsed ? parsed.problem : "");
    input.ariaInvalid = String(!input.reportValidity());
    if ("value" in parsed) set(parsed.value);
  };
  return html`<label class="field"><span class="title">${title}</span>
    <input type="text" .value=${String(value ?? "")} placeholder=${placeholder} @change=${change}>
  </label>`;
}

/** Whether every field holds what the dialog thinks it does. It points out the first that does not. */
export function fieldsAreValid(root: ParentNode): boolean {
  return [...root.querySelectorAll("input")].every((input) => input.reportValidity());
}

export function choiceRow(group: string, label: unknown, checked: boolean, choose: () => void): TemplateResult {
  return html`<label class="choice"><input type="radio" name=${group} .checked=${checked} @change=${choose}>${label}</label>`;
}
