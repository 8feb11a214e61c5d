import { css } from "lit";

export const workspaceStyles = css`
  :host { display: block; min-height: 0; }
  main {
    display: grid;
    grid-template: "outline views side" minmax(0, 1fr) / clamp(248px, 19vw, 300px) minmax(0, 1fr) clamp(308px, 22vw, 348px);
    height: 100%;
  }
  main.json { grid-template-columns: clamp(248px, 19vw, 300px) minmax(0, 1fr) clamp(320px, 29vw, 480px); }
  esker-outline { grid-area: outline; border-right: 1px solid var(--esker-border); background: var(--esker-surface); }
  esker-view-area { grid-area: views; }
  /* So that a slider's move lays out and paints its own panel alone. */
  esker-outline, esker-view-area, .side { contain: content; }
  .side {
    display: flex;
    flex-direction: column;
    grid-area: side;
    min-height: 0;
    border-left: 1px solid var(--esker-border);
    background: var(--esker-surface);
  }
  .side > :last-child { flex: 1; }
  .tabs { display: flex; flex: none; gap: 2px; padding: 0 6px; border-bottom: 1px solid var(--esker-border); }
  .tabs button, .tabs button[aria-pressed], .tabs button[aria-pressed]:hover:enabled {
    height: 39px;
    margin-bottom: -1px;
    padding: 0 7px;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    outline-offset: -4px;
    background: none;
    color: var(--esker-muted);
  }
  .tabs button[aria-pressed="true"], .tabs button[aria-pressed="true"]:hover:enabled {
    border-color: var(--esker-accent);
    color: var(--esker-text);
  }
  .tabs .for-outline, .tabs .fold { display: none; }
  .tabs button.tree { margin-left: auto; color: var(--esker-accent); }
  .foot { display: flex; flex: none; align-items: center; justify-content: space-between; padding: 6px 10px 8px 20px; color: var(--esker-muted); }
  .foot .quiet { color: var(--esker-accent); }
  [editable] .foot { padding-left: 14px; }
  main.simple { grid-template: "views side" minmax(0, 1fr) / minmax(0, 1fr) clamp(308px, 22vw, 348px); }
  .simple .tabs { padding-inline: 12px; }

  @media (max-width: 1099px) {
    main, main.json { grid-template: "outline views" minmax(0, 2fr) "side views" minmax(0, 3fr) / 300px minmax(0, 1fr); }
    main:not(.simple) .side { border: solid var(--esker-border); border-width: 1px 1px 0 0; }
  }
  /* One panel at a time. */
  @media (max-width: 699px), (max-width: 1099px) and (max-height: 499px) {
    main, main.json { grid-template: "side views" auto "outline views" minmax(0, 1fr) / 300px minmax(0, 1fr); }
    main:not(.outline, .simple) .side { grid-row-end: outline; }
    main:not(.outline) esker-outline, main.outline .side > :last-child { display: none; }
    main:not(.simple) .tabs { gap: 0; padding: 0 2px; font-size: 12px; }
    main:not(.simple) .tabs button:not(.fold) { flex: auto; padding: 0 2px; }
    .tabs .for-outline { display: inline-flex; }
  }
  @media (max-width: 699px) {
    main, main.json { grid-template: "views" minmax(0, 6fr) "side" 41px "outline" minmax(0, 5fr) / minmax(0, 1fr); }
    /* The knobs take the height that they need, and the terrain has the rest. */
    main.simple { grid-template: "views" minmax(0, 1fr) "side" auto / minmax(0, 1fr); }
    .simple .side { max-height: 50dvh; }
    .simple .side > :last-child { flex: 0 1 auto; }
    .simple .tabs { padding-inline: 8px 2px; }
    .foot, [editable] .foot { padding: 0 6px 4px 16px; }
    main.folded:not(.simple) { grid-template-rows: minmax(0, 1fr) 41px 0; }
    main.folded esker-outline, main.folded .side > :last-child { display: none; }
    .tabs .fold { display: inline-flex; flex: none; width: 40px; }
    .folded .fold svg { rotate: 180deg; }
    .folded .tabs button[aria-pressed="true"] { border-color: transparent; }
    main.simple .side, main:not(.simple) .side { border-width: 1px 0 0; }
    esker-outline { border-right: 0; }
    .side { border: solid var(--esker-border); border-radius: 14px 14px 0 0; }
  }
`;
