import { css } from "lit";

/** What lies over a picture is light on dark in either theme, since it has to read against any terrain. */
export const viewStyles = css`
  :host {
    display: block;
    position: relative;
    box-sizing: border-box;
    width: 100%;
    height: 100%;
    min-height: 96px;
    overflow: hidden;
    contain: layout paint;
    container-type: inline-size;
    background: var(--esker-surface, #20262c);
    font: 12px / 1.35 var(--esker-font, system-ui, sans-serif);
    font-variant-numeric: tabular-nums;
    user-select: none;
    -webkit-user-select: none;
  }
  :host([hidden]), [hidden] { display: none !important; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; cursor: grab; touch-action: none; }
  /* A layer of its own, so that a new picture does not repaint the page around it. */
  canvas { will-change: transform; }
  canvas:active { cursor: grabbing; }
  :host([drawing]) canvas { cursor: crosshair; }
  :host([embedded]) canvas { touch-action: pan-y; }
  canvas:focus-visible, button:focus-visible { outline: 2px solid var(--esker-accent, #4c9be8); outline-offset: -2px; }
  .chip, button {
    box-sizing: border-box;
    border-radius: var(--esker-radius, 6px);
    background: rgb(18 23 29 / 0.78);
    color: #f4f6f8;
  }
  .chip { position: absolute; max-width: calc(100% - 60px); padding: 5px 9px; pointer-events: none; }
  .tools { position: absolute; right: 8px; bottom: 8px; display: grid; gap: 3px; justify-items: end; }
  button { display: grid; place-items: center; width: 28px; height: 28px; padding: 0; border: 0; cursor: pointer; }
  button:hover { background: rgb(18 23 29 / 0.95); }
  svg { width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linecap: round; }
  @media (hover: hover) {
    .tools { opacity: 0; }
    :host(:hover) .tools, :host(:focus-within) .tools { opacity: 1; }
  }
  @media (pointer: coarse) { button { width: 34px; height: 34px; } }
  /* In a page, a picture is only a picture until it is pointed at or tapped. */
  @media (hover: none) {
    :host([embedded]:not(:focus-within)) :is(.tools, .sun) { visibility: hidden; }
  }
  .busy { position: absolute; inset: 0 0 auto; height: 2px; background: var(--esker-accent, #4c9be8); opacity: 0.8; }
  .progress { left: 50%; top: 10px; translate: -50%; display: flex; gap: 8px; align-items: center; }
  .progress { width: max-content; max-width: calc(100% - 8px); }
  /* Here the corners' buttons would lie over it. */
  @container (max-width: 480px) { :host(:not([embedded])) .progress { top: 58px; } }
  :host([data-long]) .progress { visibility: visible; }
  .progress label { min-width: 0; overflow: hidden; display: flex; gap: 8px; align-items: center; }
  .progress button { flex: none; width: auto; height: 24px; margin: -3px -6px -3px 0; padding: 0 8px; font: inherit; pointer-events: auto; }
  .progress button { background: rgb(255 255 255 / 0.16); }
  .progress button:hover { background: rgb(255 255 255 / 0.28); }
  progress { width: 72px; height: 8px; accent-color: var(--esker-accent, #4c9be8); }
  .message { left: 50%; top: 10px; translate: -50%; width: max-content; margin: 0; overflow-wrap: anywhere; }
  .error { border-left: 3px solid var(--esker-danger, #e5604d); }
  .legend { left: 8px; bottom: 8px; max-height: 45%; overflow: hidden; }
  .legend ul { display: flex; flex-wrap: wrap; gap: 1px 12px; margin: 0; padding: 0; list-style: none; }
  .legend li { display: flex; gap: 5px; align-items: center; white-space: nowrap; }
  @container (max-width: 260px) {
    .legend { padding: 3px 5px; font-size: 10px; line-height: 1.2; }
    .legend ul { gap: 0 7px; }
  }
  .swatch { width: 10px; height: 10px; border-radius: 2px; box-shadow: 0 0 0 1px rgb(255 255 255 / 0.35); }
  .swatch, .ramp { forced-color-adjust: none; }
  .readout { left: 8px; top: 8px; }
  @container (max-width: 260px) {
    :host([embedded]) .tools { display: none; }
    :host([embedded]) .message { max-width: calc(100% - 8px); }
    :host([embedded]) .legend { inset: auto 0 0; max-width: none; max-height: 100%; padding: 1px 4px; border-radius: 0; }
    :host([embedded]:not(:hover, :focus-within)) .legend { max-height: 26px; }
    :host([embedded]) .ramp { width: auto; }
  }
  @media print {
    canvas { object-fit: contain; }
    .tools, .busy, .progress, .readout, .border { display: none; }
    .chip { -webkit-print-color-adjust: exact; print-color-adjust: exact; }
    :host([embedded]) .chip.legend { max-height: 100% !important; }
  }
`;
