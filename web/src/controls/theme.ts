import { css } from "lit";

/**
 * A colour for both themes is written `var(--if-light, A) var(--if-dark, B)`, since the CSS function for it is newer than
 * anything else that Esker needs. A switch that is `initial` gives its colour, and an empty one gives nothing.
 */
export const lightScheme = "--if-light: initial; --if-dark: ;";
export const darkScheme = "--if-light: ; --if-dark: initial;";

/** The design tokens. Only an outermost element declares them, and it or its page sets the switches. */
export const themeStyles = css`
  :host {
    --esker-background: var(--if-light, #f1f0ec) var(--if-dark, #111417);
    --esker-surface: var(--if-light, #fdfdfb) var(--if-dark, #1a1e22);
    --esker-text: var(--if-light, #1d2327) var(--if-dark, #e7eaec);
    --esker-muted: var(--if-light, #59636b) var(--if-dark, #9ba5ad);
    --esker-border: var(--if-light, #dddcd6) var(--if-dark, #2d343a);
    --esker-accent: var(--if-light, #0a6e62) var(--if-dark, #5fd0b8);
    --esker-danger: var(--if-light, #b3261e) var(--if-dark, #ff938a);
    --esker-radius: 7px;
    --esker-font: Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  }
`;

/** Buttons (`.primary`, `.quiet`, `.icon`), inputs, `.muted` and `.error` text, and `<dialog>`. */
export const baseStyles = css`
  :host {
    --hover: color-mix(in srgb, var(--esker-text) 7%, transparent);
    --well: color-mix(in srgb, var(--esker-text) 5%, var(--esker-surface));
    --tint: color-mix(in srgb, var(--esker-accent) 12%, var(--esker-surface));
    --control-height: 28px;
    color: var(--esker-text);
    font: 400 13px / 1.45 var(--esker-font);
  }
  @media (pointer: coarse) {
    :host { --control-height: 36px; }
  }
  *, *::before, *::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--esker-accent); outline-offset: 1px; }
  a { color: var(--esker-accent); }
  .muted { color: var(--esker-muted); }
  .error { color: var(--esker-danger); }

  button, input, select, textarea { color: inherit; font: inherit; }
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: var(--control-height);
    padding: 0 11px;
    border: 1px solid var(--esker-border);
    border-radius: var(--esker-radius);
    background: var(--esker-surface);
    font-weight: 500;
    cursor: pointer;
  }
  button.quiet, button.icon { border-color: transparent; background: none; }
  button.icon { width: var(--control-height); padding: 0; color: var(--esker-muted); }
  button:hover:enabled { background: var(--hover); color: var(--esker-text); }
  button[aria-pressed="true"], button[aria-pressed="true"]:hover:enabled {
    background: var(--tint);
    color: var(--esker-accent);
  }
  button.primary, button.primary:hover:enabled {
    border-color: transparent;
    background: var(--esker-accent);
    color: var(--esker-surface);
    font-weight: 600;
  }
  button.primary:hover:enabled { filter: brightness(1.1); }
  :disabled { opacity: 0.4; cursor: default; }
  svg.glyph {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  input:not([type="range"], [type="checkbox"], [type="radio"], [type="color"]), select, textarea {
    min-width: 0;
    min-height: var(--control-height);
    padding: 3px 8px;
    border: 1px solid var(--esker-border);
    border-radius: var(--esker-radius);
    background: var(--well);
  }
  select { cursor: pointer; text-overflow: ellipsis; }
  @media (forced-colors: none) {
    select {
      --stroke: transparent 40%, currentColor 0 60%, transparent 0;
      padding-right: 24px;
      appearance: none;
      background:
        linear-gradient(45deg, var(--stroke)) right 13px center / 5px 5px no-repeat,
        linear-gradient(-45deg, var(--stroke)) right 9px center / 5px 5px no-repeat,
        var(--well);
    }
  }
  input[type="checkbox"], input[type="radio"], progress { accent-color: var(--esker-accent); }
  input[type="checkbox"], input[type="radio"] { width: 16px; height: 16px; margin: 0; cursor: pointer; }
  input[aria-invalid="true"] { outline: 2px solid var(--esker-danger); outline-offset: -1px; }
  ::placeholder { color: var(--esker-muted); }
  textarea, code, pre { font: 12px / 1.55 ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; }

  dialog {
    max-width: calc(100vw - 24px);
    max-height: calc(100dvh - 24px);
    padding: 22px 24px;
    border: 1px solid var(--esker-border);
    border-radius: calc(var(--esker-radius) * 2);
    background: var(--esker-surface);
    color: inherit;
    box-shadow: 0 24px 70px rgb(0 0 0 / 0.35);
  }
  dialog::backdrop { background: rgb(8 11 14 / 0.55); }
  dialog h2 { margin: 0 0 12px; font-size: 17px; font-weight: 600; letter-spacing: -0.01em; }
`;

/** A label and its control on one line. `--esker-label-width` sets the first column. */
export const rowStyles = css`
  :host { display: block; }
  .row { display: flex; align-items: center; gap: 6px; min-height: calc(var(--control-height) + 4px); }
  .label { flex: none; width: var(--esker-label-width, 84px); color: var(--esker-muted); overflow-wrap: anywhere; }
  .grow { flex: 1; width: 0; }
`;
