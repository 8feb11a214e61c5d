/** All that a widget needs before it starts. figure-styles.ts adds the rest. */
export const frameStyles = `
  :host { display: block; box-sizing: border-box; max-width: 100%; margin-block: 1em; break-inside: avoid; }
  :host([hidden]), [hidden] { display: none !important; }
  .probe { position: absolute; background: color-mix(in srgb, currentColor, currentColor); transition: color 1ms; }
  /* A container has no width of its own. Like an image, this asks a flex, grid or table for much, and accepts little. */
  .strut { display: grid; grid-template-columns: minmax(100px, 720px); height: 0; overflow: hidden; }
  .container { container: widget / inline-size; height: 100%; }
  .box {
    --columns: var(--wide-columns);
    --rows: var(--wide-rows);
    --ratio: var(--wide-ratio);
    --control-columns: 1;
    --control-rows: var(--controls);
    --row-height: 32px;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    height: 100%;
    overflow: clip;
    isolation: isolate;
    border: 1px solid var(--esker-border, color-mix(in srgb, currentColor 14%, transparent));
    border-radius: calc(var(--esker-radius, 7px) * 1.4);
    font: 400 13px / 1.45 var(--esker-font, system-ui, sans-serif);
  }
  @container widget (width < 460px) {
    .box { --columns: var(--narrow-columns); --rows: var(--narrow-rows); --ratio: var(--narrow-ratio); }
  }
  @container widget (width >= 820px) {
    .box { --control-columns: min(2, var(--controls)); --control-rows: var(--control-pairs); }
  }
  @media (pointer: coarse) {
    .box { --row-height: 40px; }
  }
  .stage {
    position: relative;
    flex: auto;
    min-height: 0;
    /* Unless the page chooses a shape, the sliders stay on the screen with the picture. */
    --chosen-height: calc((100cqi - 2px) / (var(--esker-aspect-ratio)));
    height: var(--chosen-height, min((100cqi - 2px) / var(--ratio), max(320px, 65svh) * var(--rows)));
    background: var(--esker-background, color-mix(in srgb, currentColor 5%, transparent));
  }
  .alt, .poster, .poster-captions, .live { position: absolute; inset: 0; }
  .alt { display: grid; place-content: center; padding: 12px 8%; overflow: hidden; text-align: center; }
  .has-poster .alt, .drawn .alt { display: none; }
  .poster { z-index: 1; overflow: hidden; font-size: 0; pointer-events: none; }
  .poster:focus-visible { outline: 2px solid var(--esker-accent, currentColor); outline-offset: -3px; }
  .drawn .poster { z-index: -1; }
  .poster img, ::slotted(img) {
    position: absolute;
    inset: 0;
    width: 100% !important;
    height: 100% !important;
    margin: 0 !important;
    object-fit: cover;
  }
  ::slotted(:not(img, picture)) { display: none !important; }
  .poster-captions { display: grid; grid: auto-flow 1fr / repeat(var(--wide-columns), 1fr); }
  .poster-captions > * { position: relative; }
  .caption, .wait {
    position: absolute;
    top: 8px;
    left: 8px;
    box-sizing: border-box;
    max-width: calc(100% - 16px);
    padding: 3px 9px;
    overflow: hidden;
    border-radius: var(--esker-radius, 7px);
    background: rgb(18 23 29 / 0.78);
    color: #f4f6f8;
    font-size: 12px;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
    pointer-events: none;
    -webkit-print-color-adjust: exact;
    print-color-adjust: exact;
  }
  .wait { inset: auto auto 8px 50%; z-index: 3; translate: -50%; animation: wait 0.3s step-end; }
  @keyframes wait { from { opacity: 0; } }
  .panel, .trouble { flex: none; min-height: calc(var(--control-rows) * var(--row-height) + min(1, var(--controls)) * 8px + 36px); }
  .trouble { display: flex; flex-wrap: wrap; gap: 4px 10px; place-content: center; align-items: center; box-sizing: border-box; padding: 4px 10px; overflow-wrap: anywhere; }
  .trouble button { padding: 2px 10px; border: 1px solid; border-radius: var(--esker-radius, 7px); background: none; color: inherit; font: inherit; cursor: pointer; }
  .trouble:not([hidden]) + .panel { display: none; }
  @media print {
    .panel, .trouble, .wait { display: none; }
    .stage { background: none; }
    .alt { color: #222; }
    .poster img, ::slotted(img) { object-fit: contain; }
    /* The poster stands in until the reader has changed something. It has no legends, so those of the views lie over it. */
    .box:not(.drawn) .live, .has-poster:not(.edited) .live { z-index: 2; visibility: hidden; }
    .drawn .pane > ::part(legend) { visibility: visible; }
    .drawn.edited .poster { display: none; }
  }
`;
