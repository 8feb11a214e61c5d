import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Sun } from "./orbit.ts";
import { clockOf, daylightHours, hourOf, sunAt } from "./time-of-day.ts";

export interface Scene {
  sun: Sun;
  mist: number;
  /** Absent where there is no block to choose instead. */
  backdrop?: boolean;
}

export const scenePanelStyles = css`
  .scene { position: absolute; right: 62px; top: 8px; z-index: 1; color: #f4f6f8; color-scheme: dark; }
  .scene summary, .scene > div { border-radius: var(--esker-radius, 6px); background: rgb(18 23 29 / 0.78); }
  .scene summary { display: flex; gap: 6px; align-items: center; height: 28px; padding: 0 9px; font-weight: 500; cursor: pointer; }
  .scene summary::-webkit-details-marker { display: none; }
  .scene summary:hover, .scene[open] summary, .scene > div { background: rgb(18 23 29 / 0.92); }
  .scene summary:focus-visible { outline: 2px solid var(--esker-accent, #4c9be8); outline-offset: -2px; }
  .scene > div { position: absolute; right: 0; top: calc(100% + 4px); box-sizing: border-box; width: min(240px, 100cqw - 70px); padding: 6px 10px; }
  .scene label { display: flex; gap: 8px; align-items: center; min-height: 28px; }
  .scene label > span { flex: none; width: 34px; }
  .scene label > span:last-child { text-align: right; }
  .scene input { margin: 0; accent-color: var(--esker-accent, #4c9be8); }
  .scene [type="range"] { flex: 1; min-width: 0; height: 28px; }
  @media (pointer: coarse) { .scene summary, .scene label { min-height: 34px; } }
  @container (max-width: 220px) { .scene { display: none; } }
  @media print { .scene { display: none; } }
`;

/** The time of day, the mist and the backdrop, folded away beside the sun's dial. */
export function scenePanel({ sun, mist, backdrop }: Scene, change: (scene: Partial<Scene>) => void): unknown {
  const hour = hourOf(sun);
  const close = (event: KeyboardEvent): void => {
    const panel = event.currentTarget as HTMLDetailsElement;
    if (event.key !== "Escape" || !panel.open) return;
    event.preventDefault();
    panel.open = false;
    panel.querySelector("summary")?.focus();
  };
  return html`<details class="scene" @keydown=${close} @toggle=${closeAtPressOutside}>
    <summary title="Time of day, mist and backdrop">
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M1.5 10.5h13M4 13.5h8M4.5 10.5a3.5 3.5 0 0 1 7 0M8 2.5v1.5M2.7 5l1 1M13.3 5l-1 1" /></svg>Sky
    </summary>
    <div>
      ${slider("Time", hour, clockOf(hour), { ...daylightHours, step: 0.1 }, (to) => change({ sun: sunAt(to) }))}
      ${slider("Mist", mist, `${Math.round(mist * 100)}%`, { min: 0, max: 1, step: 0.02 }, (to) => change({ mist: to }))}
      ${
        backdrop === undefined
          ? nothing
          : html`<label><input type="checkbox" .checked=${live(backdrop)} @change=${() => change({ backdrop: !backdrop })}>
              Land to the horizon</label>`
      }
    </div>
  </details>`;
}

function closeAtPressOutside({ target }: Event): void {
  const panel = target as HTMLDetailsElement;
  const press = (event: Event): void => {
    if (panel.open && event.composedPath().includes(panel)) return;
    panel.open = false;
    removeEventListener("pointerdown", press, true);
  };
  if (panel.open) addEventListener("pointerdown", press, true);
}

function slider(
  label: string,
  value: number,
  text: string,
  { min, max, step }: Record<"min" | "max" | "step", number>,
  move: (value: number) => void,
): unknown {
  return html`<label><span>${label}</span>
    <input type="range" min=${min} max=${max} step=${step} aria-valuetext=${text} .value=${live(String(value))}
      @input=${(event: Event) => move((event.target as HTMLInputElement).valueAsNumber)}>
    <span aria-hidden="true">${text}</span></label>`;
}
