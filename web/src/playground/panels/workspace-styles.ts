import { css } from "lit";

export const workspaceStyles = css`
  :host { display: block; min-height: 0; }
  main {
    display: grid;
    grid-template: "outline views side" minmax(0, 1fr) / clamp(248px, 19vw, 300px) minmax(0, 1fr) clamp(300px, 22vw, 348px);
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
    padding: 0 8px;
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
  .welcome {
    position: absolute;
    top: 8px;
    left: 8px;
    display: flex;
    gap: 2px;
    align-items: center;
    padding: 4px 4px 4px 12px;
    border-radius: 10px;
    background: var(--esker-surface);
    box-shadow: 0 4px 18px rgb(0 0 0 / 0.25);
  }
  .welcome .quiet { padding: 0 7px; color: var(--esker-accent); font-weight: 600; }

  @media (max-width: 1099px) {
    main, main.json { grid-template: "outline views" minmax(0, 2fr) "side views" minmax(0, 3fr) / 300px minmax(0, 1fr); }
    .side { border: solid var(--esker-border); border-width: 1px 1px 0 0; }
  }
  @media (max-width: 1279px) {
    .welcome span { display: none; }
    .welcome { padding-left: 4px; }
  }
  /* One panel at a time. */
  @media (max-width: 699px), (max-width: 1099px) and (max-height: 499px) {
    main, main.json { grid-template: "side views" auto "outline views" minmax(0, 1fr) / 300px minmax(0, 1fr); }
    main:not(.outline) .side { grid-row-end: outline; }
    main:not(.outline) esker-outline, main.outline .side > :last-child { display: none; }
    .tabs button { flex: 1; }
    .tabs .for-outline { display: inline-flex; }
  }
  @media (max-width: 699px) {
    main, main.json { grid-template: "views" minmax(0, 6fr) "side" 41px "outline" minmax(0, 5fr) / minmax(0, 1fr); }
    main.folded { grid-template-rows: minmax(0, 1fr) 41px 0; }
    main.folded esker-outline, main.folded .side > :last-child { display: none; }
    .tabs .fold { display: inline-flex; flex: none; width: 40px; }
    .folded .fold svg { rotate: 180deg; }
    .folded .tabs button[aria-pressed="true"] { border-color: transparent; }
    .welcome { padding: 0; }
    .side, esker-outline { border-right: 0; }
    .side { border-radius: 14px 14px 0 0; }
  }
`;
