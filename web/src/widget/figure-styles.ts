import { css } from "lit";
import { baseStyles, darkScheme, lightScheme, themeStyles } from "../controls/theme.ts";

/**
 * The playground's tokens, as defaults: whatever the page sets on the element or on an ancestor wins.
 * A property cannot fall back on its own inherited value, so the page's value is first caught under another name.
 */
function tokenRules(): string {
  const tokens = [...themeStyles.cssText.matchAll(/--esker-([\w-]+):\s*([^;}]+)/g)];
  const caught = tokens.map(([, name]) => `--page-${name}: var(--esker-${name});`);
  const used = tokens.map(([, name, value]) => `--esker-${name}: var(--page-${name}, ${value});`);
  return `:host { ${caught.join("")} } .box { ${lightScheme} ${used.join("")} } .box.dark { ${darkScheme} }`;
}

const figureStyles = css`
  .box { position: relative; letter-spacing: normal; text-align: start; text-indent: 0; text-transform: none; white-space: normal; }
  .panes {
    display: grid;
    grid-template: repeat(var(--rows), minmax(0, 1fr)) / repeat(var(--columns), minmax(0, 1fr));
    gap: 2px;
    height: 100%;
    background: var(--esker-surface);
  }
  .pane { position: relative; overflow: hidden; }
  .pane > ::part(readout) { top: auto; bottom: 8px; }
  .pane > [legend]::part(readout) { top: 38px; bottom: auto; }

  .notice {
    position: absolute;
    inset: 0;
    z-index: 2;
    display: grid;
    place-content: safe center;
    justify-items: center;
    gap: 6px;
    padding: 16px 20px;
    overflow: auto;
    background: var(--esker-background);
    text-align: center;
    overflow-wrap: anywhere;
  }
  .box:has(.notice):has(.panel:empty) :is(.stage, .live) { position: static; }
  /* Of a view that works long, only its progress shows through the poster. */
  .has-poster:not(.drawn) .live:has([data-long]) { z-index: 2; visibility: hidden; }
  .has-poster:not(.drawn) .notice { background: color-mix(in srgb, var(--esker-background) 90%, transparent); }
  .notice strong { font-size: 14px; font-weight: 600; }
  .notice p { max-width: 60ch; margin: 0; }
  .notice button { margin-top: 8px; }

  .panel { background: var(--esker-surface); }
  .controls {
    --esker-label-width: var(--page-label-width, min(128px, 30cqi));
    display: grid;
    grid-template-columns: repeat(var(--control-columns), minmax(0, 1fr));
    column-gap: 22px;
    padding: 8px 8px 0 14px;
  }
  .controls .knob { padding-inline-end: 8px; }
  .panel:has(.knob) { display: flex; flex-direction: column; }
  .controls:has(.knob) { flex: 1; align-content: space-evenly; }
  .controls :is(.choice, .text) { padding-inline-end: 22px; }
  :host { --page-label-width: var(--esker-label-width); }
  .toolbar { display: flex; align-items: center; justify-content: flex-end; height: 36px; padding: 0 6px; font-size: 12px; }
  .toolbar button, .toolbar a {
    display: inline-flex;
    align-items: center;
    gap: 5px;
    min-height: 26px;
    padding: 0 8px;
    border-radius: var(--esker-radius);
    color: var(--esker-muted);
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
  }
  .toolbar a { color: var(--esker-accent); }
  .toolbar a:hover { background: var(--hover); }
  .toolbar .glyph { width: 13px; height: 13px; }
  .hint { flex: 1; padding-inline: 8px; color: var(--esker-muted); white-space: nowrap; }
  @container widget (width < 520px) {
    .hint { display: none; }
  }
  @container widget (width < 250px) {
    .controls { padding-left: 8px; }
    .controls :is(.number, .integer, .point, .range)::part(number) { display: none; }
    .toolbar button.quiet[part="reset"], .toolbar a { gap: 0; font-size: 0; }
  }
  @container widget (width < 170px) {
    .controls .seed::part(number) { display: none; }
  }
  @media (pointer: coarse) {
    .hint { display: none; }
  }
`;

export const figureSheet = new CSSStyleSheet();
figureSheet.replaceSync(tokenRules() + baseStyles.cssText.replaceAll(":host", ".box") + figureStyles.cssText);
