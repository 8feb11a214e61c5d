import { css } from "lit";

/** Shared by the export and import dialogs. */
export const fileDialogStyles = css`
  /* Centred, it would move from under the pointer whenever a choice changes its height. */
  dialog { --top: max(12px, 50dvh - 320px); width: 760px; max-height: calc(100dvh - var(--top) - 12px); margin-top: var(--top); }
  header { display: flex; align-items: start; justify-content: space-between; gap: 16px; margin-bottom: 16px; }
  dialog header h2 { margin-bottom: 2px; overflow-wrap: anywhere; }
  p { margin: 0; }
  fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
  fieldset:disabled :disabled:not([type="radio"]) { opacity: 1; }
  legend, .title { padding: 0; font-size: 12px; font-weight: 600; }
  .stack { display: flex; flex-direction: column; gap: 12px; min-width: 0; }
  .fields { display: grid; grid-template-columns: 1fr 1fr; align-items: end; gap: 10px 12px; }
  .field { display: flex; flex-direction: column; gap: 4px; min-width: 0; }
  .wide { grid-column: 1 / -1; }
  .check { display: flex; align-items: center; gap: 8px; min-height: var(--control-height); }
  .check input { flex: none; }
  .choice { position: relative; display: block; padding: 5px 10px; border-radius: var(--esker-radius); cursor: pointer; }
  .choice input { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; }
  .choice:hover { background: var(--hover); }
  .choice:has(:checked) { background: var(--tint); color: var(--esker-accent); font-weight: 600; }
  .choice:has(:focus-visible) { outline: 2px solid var(--esker-accent); }
  .choice small { display: block; color: var(--esker-muted); font-size: 12px; font-weight: 400; }
  canvas { flex: none; border-radius: var(--esker-radius); background: var(--well); }
  .note { padding: 8px 10px; border-radius: var(--esker-radius); background: var(--well); font-size: 12px; overflow-wrap: anywhere; }
  .note.warning { background: var(--if-light, #fbf1d5) var(--if-dark, #372f18); }
  .note button { margin: 6px 6px 0 0; }
  footer {
    position: sticky;
    bottom: 0;
    display: flex;
    align-items: center;
    gap: 8px;
    margin-top: 8px;
    padding-top: 10px;
    background: var(--esker-surface);
    /* Covers what scrolls through the dialog's padding. */
    box-shadow: 0 14px 0 10px var(--esker-surface);
  }
  footer .status { display: flex; flex: 1; align-items: center; gap: 10px; min-width: 0; overflow-wrap: anywhere; }
  progress { flex: 1; min-width: 0; }
  @media (width < 640px) {
    dialog { padding: 16px; }
  }
`;

export const exportStyles = css`
  .columns { display: grid; grid-template-columns: 170px minmax(0, 1fr); gap: 22px; min-height: 372px; }
  .kinds legend { margin-bottom: 3px; padding-inline: 10px; color: var(--esker-muted); }
  .summary { display: flex; align-items: start; gap: 14px; }
  .summary canvas { width: 96px; height: 96px; }
  h3 { margin: 0 0 3px; font-size: 15px; font-weight: 600; }
  dl { display: grid; grid-template-columns: auto 1fr; gap: 2px 16px; margin: 6px 0 0; }
  dt { color: var(--esker-muted); }
  dd { margin: 0; font-variant-numeric: tabular-nums; user-select: all; }
  .chips { display: flex; flex-wrap: wrap; gap: 6px; }
  .chips button { max-width: 100%; padding-right: 6px; font-weight: 400; }
  .chips span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .command { margin-top: auto; color: var(--esker-muted); }
  .command code { user-select: all; }
  @media (width < 640px) {
    .columns { display: flex; flex-direction: column; gap: 14px; }
    .kinds .choice { display: inline-block; padding-block: 8px; }
  }
`;
