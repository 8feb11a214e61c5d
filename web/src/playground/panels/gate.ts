import { css, html, type TemplateResult } from "lit";
import { logo } from "../icons.ts";
import type { Gate, TerrainLoader } from "../state/loader.ts";

export const gateStyles = css`
  .gate { display: grid; flex: 1; place-content: center; justify-items: center; gap: 14px; padding: 24px; text-align: center; }
  .gate .logo { width: 48px; height: 48px; }
  .gate h1 { margin: 0; font-size: 22px; font-weight: 600; letter-spacing: -0.02em; }
  .gate p { max-width: 52ch; margin: 6px 0 0; font-size: 14px; overflow-wrap: anywhere; }
  .gate footer { display: flex; flex-wrap: wrap; gap: 8px; justify-content: center; margin-top: 6px; }
  .gate button { min-height: 36px; padding: 0 16px; }
`;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} seconds`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`;
}

/** The whole page while the engine starts, and when a terrain cannot open or must not yet. */
export function renderGate(loader: TerrainLoader, gate: Gate | undefined): TemplateResult {
  const page = (content: TemplateResult): TemplateResult => html`<main class="gate">${logo}${content}</main>`;
  const leave = (className: string): TemplateResult =>
    html`<button class=${className} @click=${() => loader.leaveGate()}>
      ${loader.editor ? "Back to my terrain" : "Open an example instead"}
    </button>`;
  switch (gate?.kind) {
    case undefined:
      return page(html`<p class="muted" role="status">Starting Esker</p>`);
    case "unsupported":
      return page(html`<div role="alert">
        <h1>Esker cannot start in this browser</h1>
        <p>${gate.message}</p>
        <p class="muted">It needs WebAssembly with SIMD, which current Chrome, Edge, Firefox and Safari all have.</p>
      </div>`);
    case "broken":
      return page(html`
        <div role="alert"><h1>This terrain cannot be opened</h1><p>${gate.message}</p></div>
        <footer>${leave("primary")}</footer>
      `);
    case "costly":
      return page(html`
        <div>
          <h1>This terrain is a heavy one</h1>
          <p>It may take about ${duration(gate.seconds)} to generate. Nothing has started yet.</p>
        </div>
        <footer><button class="primary" @click=${gate.proceed}>Generate it</button>${leave("")}</footer>
      `);
  }
}
