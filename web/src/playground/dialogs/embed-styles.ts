import { css, unsafeCSS } from "lit";
import { themeStyles } from "../../controls/theme.ts";

export const segmentStyles = css`
  .segments { display: flex; gap: 2px; padding: 2px; border-radius: var(--esker-radius); background: var(--well); }
  .segments button { flex: 1; min-height: calc(var(--control-height) - 2px); border: 0; background: none; color: var(--esker-muted); white-space: nowrap; }
  .segments button[aria-pressed="true"], .segments button[aria-pressed="true"]:hover:enabled {
    background: var(--esker-surface);
    color: var(--esker-accent);
    box-shadow: 0 0 0 1px var(--esker-border);
  }
`;

/** To the preview, the playground's tokens would be a page's own colours, which win over its theme. */
const withoutTokens = themeStyles.cssText.match(/--esker-[\w-]+:/g)?.map((name) => `${name} initial;`);

export const embedStyles = css`
  dialog { width: 1020px; height: 780px; overflow: hidden; }
  dialog[open] { display: flex; flex-direction: column; }
  .top { display: flex; align-items: start; justify-content: space-between; gap: 16px; margin-bottom: 14px; }
  .top h2 { margin-bottom: 2px; }
  p { margin: 0; }
  .columns { display: grid; flex: 1; grid-template: minmax(0, 1fr) / 298px minmax(0, 1fr); gap: 16px; min-height: 0; margin: -4px; }
  .choices, .result { display: flex; flex-direction: column; padding: 4px; overflow: hidden auto; scrollbar-width: thin; }
  .choices { gap: 14px; }
  .field { display: flex; flex-direction: column; gap: 5px; }
  .title { font-size: 12px; font-weight: 600; }
  .title span { color: var(--esker-muted); font-weight: 400; }
  .pair { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 8px; }
  .wide-first { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); }
  .sliders { flex: 1; }
  esker-embed-sliders { flex: 1 0 170px; contain: size; }
  esker-terrain { ${unsafeCSS(withoutTokens?.join(""))} flex: 1 1 0; min-height: 240px; margin: 0; }
  esker-terrain::part(stage) { min-height: 170px; }
  esker-terrain::part(frame) { overflow-y: auto; }
  @media (width < 780px) {
    dialog { padding: 16px; }
    .columns { display: flex; flex-direction: column; gap: 0; margin-bottom: 0; padding: 4px 4px 0; overflow: hidden auto; }
    .choices { flex: none; margin-top: 16px; padding: 0; overflow: visible; }
    .result { display: contents; }
    esker-terrain { flex: none; order: -1; min-height: 0; }
    esker-terrain::part(stage) { min-height: 110px; }
    esker-embed-sliders { flex-basis: 200px; }
  }
`;
