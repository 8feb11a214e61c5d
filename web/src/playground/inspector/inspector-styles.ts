import { css } from "lit";

export const inspectorStyles = css`
  :host { --esker-label-width: 98px; display: flex; flex-direction: column; min-height: 0; }
  header { display: flex; gap: 8px; align-items: center; padding: 12px 12px 8px 14px; }
  .picture {
    display: grid;
    flex: none;
    place-items: center;
    width: 44px;
    height: 44px;
    border-radius: 9px;
    background: var(--well);
    color: var(--esker-muted);
  }
  .titles { flex: 1; min-width: 0; }
  .titles h2, .titles input.name {
    width: 100%;
    min-height: 26px;
    margin: 0;
    padding: 0 5px;
    border: 1px solid transparent;
    background: none;
    font-size: 15px;
    font-weight: 600;
    letter-spacing: -0.01em;
    text-overflow: ellipsis;
  }
  .titles input.name:is(:hover, :focus) { border-color: var(--esker-border); background: var(--well); }
  .kind { padding-left: 6px; overflow: hidden; font-size: 12px; text-overflow: ellipsis; white-space: nowrap; }
  .actions { display: flex; gap: 2px; padding: 0 12px 8px 10px; }
  .actions span { flex: 1; }

  .body { flex: 1; min-height: 0; overflow: hidden auto; border-top: 1px solid var(--esker-border); scrollbar-width: thin; }
  section { padding: 12px 10px 12px 14px; contain: content; }
  section + section { border-top: 1px solid var(--esker-border); }
  section > p { margin: 4px 0 8px; }
  h3 { margin: 0 0 6px; font-size: 12px; font-weight: 600; }
  h4, h5 { flex: 1; margin: 0; font-size: 12px; font-weight: 500; overflow-wrap: anywhere; }
  .heading { display: flex; align-items: center; min-height: var(--control-height); }
  .heading button.icon svg, .line > button.icon svg { width: 13px; }
  .line { display: flex; align-items: start; contain: layout; }
  .line > button { margin-top: 2px; }
  .line.in-place > button.icon { width: 24px; margin-inline: -20px -4px; z-index: 1; }
  .control { flex: 1; min-width: 0; }
  .block { margin: 6px 0; }
  .card {
    --esker-label-width: 86px;
    margin: 0 0 8px;
    padding: 2px 4px 6px 9px;
    border: 1px solid var(--esker-border);
    border-radius: 10px;
  }
  .card:has(> details) { position: relative; padding-bottom: 2px; }
  .card > details + .heading { position: absolute; top: 2px; right: 4px; }
  summary { padding: calc((var(--control-height) - 18px) / 2) 76px calc((var(--control-height) - 18px) / 2) 0; font-size: 12px; font-weight: 500; overflow-wrap: anywhere; cursor: pointer; }
  summary::marker { color: var(--esker-muted); }
  .swatch { display: inline-block; width: 10px; height: 10px; margin: 0 6px 0 2px; border-radius: 3px; }
  .check { color: var(--esker-muted); }
  .coverage { display: block; margin: 2px 0 4px; color: var(--esker-accent); font-size: 12px; font-weight: 500; }
  .additions, .extras { display: flex; flex-wrap: wrap; gap: 6px; margin: 6px 0 2px; }
  .extras.wide { margin: 0 0 8px; }
  .extras:not(.wide) { margin: 2px 0 6px calc(var(--esker-label-width, 84px) + 6px); }
  .addition { gap: 4px; padding: 0 10px 0 7px; border-style: dashed; color: var(--esker-muted); font-size: 12px; }
  .addition svg.glyph { width: 13px; }
  .advice {
    margin: 12px 12px 0;
    padding: 10px 12px;
    border-radius: 10px;
    background: color-mix(in srgb, #e9a23b 17%, var(--esker-surface));
    overflow-wrap: anywhere;
  }
  esker-layer-field { display: block; }
  section .advice { margin: 6px 0; scroll-margin-bottom: 64px; }
  .upgrade { display: flex; gap: 8px; align-items: center; margin: 2px 0 6px; font-size: 12px; }
  .upgrade span { flex: 1; }
  .advice p { margin: 0 0 8px; }
  .advice b { font-weight: 600; }

  footer {
    flex: none;
    height: 88px;
    padding: 9px 14px;
    overflow: hidden;
    border-top: 1px solid var(--esker-border);
    color: var(--esker-muted);
    font-size: 12px;
  }
  @media (max-width: 1099px), (max-height: 620px) {
    :host { overflow: hidden auto; scrollbar-width: thin; }
    /* Sliders come before the buttons, and so into sight. */
    header { padding-block: 6px; }
    .picture { width: 32px; height: 32px; border-radius: 7px; }
    .titles { display: flex; align-items: baseline; }
    .titles > :is(h2, input.name) { flex: 1; min-width: 40%; }
    .kind { max-width: 55%; }
    .body { flex: 1 0 auto; overflow: visible; }
    section { padding-block: 6px; }
    .actions { order: 1; padding-top: 6px; border-top: 1px solid var(--esker-border); }
    footer { order: 2; }
    footer { position: sticky; bottom: 0; height: auto; padding-block: 6px; background: var(--esker-surface); }
    /* It appears under a finger that is still down, and must not take its tap. */
    footer.asked { pointer-events: none; }
    footer:not(.asked) { position: static; }
  }
`;
