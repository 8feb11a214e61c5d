import { css } from "lit";

export const outlineStyles = css`
  :host { --indent: 11px; display: flex; flex-direction: column; min-height: 0; }
  .top { padding: 10px 10px 4px; }
  .top button { width: 100%; justify-content: start; min-height: calc(var(--control-height) + 4px); padding-left: 9px; }
  .top svg { color: var(--esker-accent); }
  kbd { margin-left: auto; color: var(--esker-muted); font: inherit; font-size: 11px; }
  .scroll { flex: 1; min-height: 0; padding: 4px 6px 16px; overflow: hidden auto; scrollbar-width: thin; }
  .heading { display: flex; align-items: center; min-height: var(--control-height); margin: 8px 2px 0 8px; }
  h2 { flex: 1; margin: 0; color: var(--esker-muted); font-size: 12px; font-weight: 600; }
  .heading svg.glyph { width: 14px; }
  .empty { margin: 0 8px 2px; color: var(--esker-muted); font-size: 12px; }

  .item {
    position: relative;
    display: flex;
    align-items: center;
    height: 40px;
    padding: 0 4px 0 calc(min(var(--depth), 8) * var(--indent));
    border-radius: 8px;
    outline-offset: -2px;
    cursor: pointer;
    touch-action: pan-y;
    user-select: none;
    -webkit-user-select: none;
  }
  .item.slim { height: 32px; }
  .item::before {
    content: "";
    position: absolute;
    inset: 0 auto 0 8px;
    width: calc(min(var(--depth), 8) * var(--indent));
    background: linear-gradient(90deg, var(--esker-border) 1px, transparent 0) 0 0 / var(--indent);
  }
  .item:hover { background: var(--well); }
  .item[aria-selected="true"] { background: var(--tint); }
  .item[aria-selected="true"] .name { color: var(--esker-accent); font-weight: 600; }
  .item.lifted { opacity: 0.4; }
  .item.silent .picture { opacity: 0.3; }
  .item.silent .name { color: var(--esker-muted); text-decoration: line-through; }
  .item[data-drop="inside"] { box-shadow: inset 0 0 0 2px var(--esker-accent); }
  .item:is([data-drop="before"], [data-drop="after"])::after {
    content: "";
    position: absolute;
    inset: -1px 4px auto calc(16px + min(var(--depth), 8) * var(--indent));
    height: 2px;
    background: var(--esker-accent);
  }
  .item[data-drop="after"]::after { top: auto; bottom: -1px; }

  .twisty { display: grid; flex: none; place-items: center; width: 17px; height: 100%; color: var(--esker-muted); }
  .twisty svg.glyph { width: 14px; }
  [aria-expanded="false"] .twisty svg { rotate: -90deg; }
  .picture {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 6px;
    background: var(--well);
    color: var(--esker-muted);
  }
  .slim .picture { height: 24px; }
  .slim span.picture:has(svg) { background: none; }
  .text { flex: 1; min-width: 0; margin-left: 8px; line-height: 1.25; }
  .name, .detail { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .name { font-weight: 500; }
  .detail, esker-share { color: var(--esker-muted); font-size: 11px; }
  .detail svg.glyph { width: 10px; height: 10px; margin-right: 3px; vertical-align: -1px; }
  esker-share { margin: 0 4px; }
  .warning { display: grid; margin: 0 2px; color: var(--if-light, #a8620a) var(--if-dark, #f0b45a); }
  .toggles { display: flex; }
  .toggles button { width: 24px; min-height: 24px; }
  .toggles button[aria-pressed="false"] { display: none; }
  @media (hover: hover) {
    .item:hover .toggles button { display: inline-flex; }
    .item:hover:has(.toggles button) esker-share { display: none; }
  }
  @media (hover: none) {
    .item, .item.slim { height: 44px; }
    .toggles button { width: 36px; min-height: 36px; }
    [aria-selected="true"] .toggles button { display: inline-flex; }
    .twisty { width: 24px; }
    kbd { display: none; }
  }
`;
