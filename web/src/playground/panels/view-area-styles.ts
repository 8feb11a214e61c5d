import { css } from "lit";

export const viewAreaStyles = css`
  :host { display: flex; flex-direction: column; min-width: 0; min-height: 0; container-type: inline-size; }
  .bar { display: flex; flex: none; gap: 2px; align-items: center; padding: 6px 8px; overflow: auto hidden; scrollbar-width: none; }
  .bar > div { display: flex; gap: 2px; }
  .bar button { padding: 0 9px; color: var(--esker-muted); }
  .bar button.icon { padding: 0; }
  :host([simple]) .bar :is(.stamps, hr, :disabled) { display: none; }
  .bar button[aria-pressed="true"] { color: var(--esker-accent); }
  .layouts, .bar select { margin-right: auto; }
  .bar select { display: none; background-color: var(--esker-surface); font-weight: 500; }
  .bar .layouts button[aria-pressed="true"] {
    background: var(--esker-surface);
    color: var(--esker-text);
    box-shadow: 0 0 0 1px var(--esker-border), 0 1px 2px rgb(0 0 0 / 0.08);
  }
  hr { flex: none; height: 16px; margin: 0 4px; border: 0; border-left: 1px solid var(--esker-border); }
  @container (max-width: 1020px) {
    .bar button { padding: 0 7px; }
    .stamps span { display: none; }
  }
  @container (max-width: 840px) {
    .layouts button[aria-pressed="false"] span { display: none; }
  }
  @container (max-width: 600px) {
    .bar { gap: 0; padding: 4px 4px 4px 8px; }
    .bar > div { gap: 0; }
    .bar button, .bar button.icon { gap: 4px; width: auto; padding: 0 6px; }
    hr { margin: 0 2px; }
  }
  @container (max-width: 540px) {
    .bar .layouts { display: none; }
    .bar select { display: block; min-width: 0; }
  }

  .area { position: relative; flex: 1; min-height: 0; margin: 0 8px 8px; container: area / size; }
  .panes { display: grid; gap: 8px; height: 100%; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); }
  .panes.split { grid-template: minmax(0, 1fr) clamp(96px, 29%, 50cqw) / 1fr 1fr; grid-auto-flow: row; }
  .split > :first-child { grid-column: span 2; }
  @container area (min-aspect-ratio: 5 / 4) {
    .panes.split { grid-template: 1fr 1fr / minmax(0, 1fr) min(28%, 50cqh); }
    .split > :first-child { grid-column: auto; grid-row: span 2; }
  }
  @container area (max-aspect-ratio: 5 / 4) {
    .panes:not(.split) { grid-auto-flow: row; grid-auto-rows: minmax(0, 1fr); }
  }
  @container area (max-width: 480px) {
    .panes { gap: 4px; }
  }
  .pane {
    position: relative;
    min-width: 0;
    min-height: 0;
    overflow: hidden;
    border-radius: 10px;
    background: var(--esker-surface);
    container-type: size;
  }
  .pane > :first-child { min-height: 0; }
  @container (max-height: 170px) {
    /* The tiles' legend gives their shares of the view, so it stays. */
    .pane > :not(esker-tile-view)::part(legend), .pane > ::part(tools) { display: none; }
  }
  /* Fingers pinch. */
  @media (pointer: coarse) {
    @container (max-height: 320px) {
      .pane > ::part(tools) { display: none; }
    }
  }
  @container (max-width: 200px) {
    .pane > ::part(legend), .pane > ::part(tools) { display: none; }
  }
  .pane .caption {
    position: absolute;
    top: 8px;
    right: 8px;
    display: flex;
    align-items: center;
    max-width: calc(100% - 16px);
    min-height: 26px;
    padding: 0 9px;
    border: 0;
    border-radius: var(--esker-radius);
    background-color: rgb(18 23 29 / 0.78);
    color: #f4f6f8;
    color-scheme: dark;
    font-size: 12px;
    font-weight: 500;
    field-sizing: content;
  }
  .pane select.caption { display: block; padding-right: 24px; }
  /* The top belongs to the sun's dial and to messages, and the corner to the zoom buttons. */
  .pane esker-terrain-view + .caption { inset: auto 48px 8px auto; max-width: calc(100% - 56px); }
  .pane esker-walk-view + .caption { inset: auto 8px 8px auto; max-width: calc(100% - 116px); }
  @container (max-width: 200px) {
    .pane .caption { top: 4px; right: 4px; max-width: calc(100% - 8px); min-height: 24px; padding-left: 7px; font-size: 11px; }
  }
  .pane span.caption { pointer-events: none; }
  .caption :is(option, optgroup) { background: #1a1e22; }
  .missing { display: grid; gap: 12px; place-content: center; justify-items: center; padding: 24px; text-align: center; }
  .missing p { max-width: 38ch; margin: 0; }
  .banner {
    position: absolute;
    top: 8px;
    left: 8px;
    display: flex;
    gap: 8px;
    align-items: center;
    max-width: calc(100% - 16px);
    padding: 4px 4px 4px 12px;
    border-radius: 10px;
    background: var(--esker-surface);
    box-shadow: 0 4px 18px rgb(0 0 0 / 0.25);
    overflow-wrap: anywhere;
  }
  .banner > svg { color: var(--esker-accent); }
`;
