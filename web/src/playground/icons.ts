import { html, nothing, type TemplateResult } from "lit";
import { diceGlyph, glyph } from "../controls/glyph.ts";

const eye = "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM8 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z";
const ring = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Z";
const frame = "M3.5 2.5h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-9a1 1 0 0 1 1-1Z";

export const icons = {
  add: glyph("M8 3v10M3 8h10"),
  close: glyph("m4 4 8 8M12 4l-8 8"),
  check: glyph("m3.5 8.5 3 3 6-7"),
  chevron: glyph("m5 6.5 3 3 3-3"),
  up: glyph("M8 13V3M4 7l4-4 4 4"),
  down: glyph("M8 3v10M4 9l4 4 4-4"),
  out: glyph("M13 8H3M7 4 3 8l4 4"),
  in: glyph("M3 8h10M9 4l4 4-4 4"),
  undo: glyph("M5.5 3 2.5 6l3 3M2.5 6h7a3.75 3.75 0 0 1 0 7.5H7"),
  redo: glyph("m10.5 3 3 3-3 3M13.5 6h-7a3.75 3.75 0 0 0 0 7.5H9"),
  dice: diceGlyph,
  menu: glyph("M2.5 4h11M2.5 8h11M2.5 12h11"),
  more: glyph("M3.5 7.5v1M8 7.5v1M12.5 7.5v1"),
  link: glyph("m6.5 9.5 3-3M7.2 4.2l.9-.9a3.25 3.25 0 0 1 4.6 4.6l-.9.9M8.8 11.8l-.9.9a3.25 3.25 0 0 1-4.6-4.6l.9-.9"),
  download: glyph("M8 2.5V10M5 7l3 3 3-3M2.5 10.5v2a1 1 0 0 0 1 1h9a1 1 0 0 0 1-1v-2"),
  export: glyph("M8 10V2.5M5 5.5l3-3 3 3M2.5 9.5v3a1 1 0 0 0 1 1h9a1 1 0 0 0 1-1v-3"),
  code: glyph("M5 4.5 1.5 8 5 11.5M11 4.5 14.5 8 11 11.5M9 3 7 13"),
  folder: glyph("M2 4a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1Z"),
  file: glyph("M9 2H4.5a1 1 0 0 0-1 1v10a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.5ZM9 2v3.5h3.5"),
  save: glyph("M4 3a1 1 0 0 1 1-1h6a1 1 0 0 1 1 1v11l-4-3-4 3Z"),
  history: glyph(`${ring}M8 4.8V8l2.2 1.5`),
  gallery: glyph(`${frame}M2.5 11l3-3.5 3 3 2-1.5 3 2.5M10.5 5.5h.1`),
  tutorial: glyph("M8 3 1.5 6.2 8 9.4l6.5-3.2ZM4 7.6v3.5c2.3 2 5.7 2 8 0V7.6M14.5 6.2v4"),
  manual: glyph("M8 4.2C6.5 3 4.5 2.8 2 3v9.3c2.5-.2 4.5 0 6 1.2 1.5-1.2 3.5-1.4 6-1.2V3c-2.5-.2-4.5 0-6 1.2Zv9.3"),
  theme: glyph("M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7Z"),
  sun: glyph(
    "M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4ZM8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.8.8M11.8 11.8l.8.8M3.4 12.6l.8-.8M11.8 4.2l.8-.8",
  ),
  world: glyph(`${ring}M2 8h12M8 2c-3.3 3.3-3.3 8.7 0 12M8 2c3.3 3.3 3.3 8.7 0 12`),
  visible: glyph(eye),
  hidden: glyph(`${eye}M3 13 13 3`),
  solo: glyph(`${ring}M8 6.8a1.2 1.2 0 1 0 0 2.4 1.2 1.2 0 0 0 0-2.4Z`),
  duplicate: glyph(
    "M6.5 5.5h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1ZM2.5 10V3.5a1 1 0 0 1 1-1H10",
  ),
  rename: glyph("M2.5 13.5l.7-3.2 7.6-7.6a1.4 1.4 0 0 1 2 0l.5.5a1.4 1.4 0 0 1 0 2l-7.6 7.6ZM9.5 4 12 6.5"),
  trash: glyph("M2.5 4.2h11M6 4V2.5h4V4M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4"),
  warning: glyph("M8 2.2 1.5 13.5h13ZM8 6.5v3M8 11.5v.1"),
  filter: glyph("M2.5 3h11L9.5 8v4.5l-3 1.2V8Z"),
  pin: glyph(
    "M8 14.2S3.5 10 3.5 6.5a4.5 4.5 0 0 1 9 0C12.5 10 8 14.2 8 14.2ZM8 5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3Z",
  ),
  tack: glyph("M5.5 2h5M6.3 2v4L4 9.5h8L9.7 6V2M8 9.5v5"),
  swap: glyph("M2.5 5.5h11L11 3M13.5 10.5h-11L5 13"),
  outline: glyph("M2.5 3.5h11M4.5 3.5v9h2M4.5 8h2M9 8h4.5M9 12.5h4.5"),
  search: glyph("M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.5 10.5l3 3"),
  tree: glyph("M8 1.8 4.5 7h1.7l-3 4.5h9.6L9.8 7h1.7ZM8 11.5v3"),
  split: glyph(`${frame}M2.5 9.5h11M8 9.5v4`),
  map: glyph("m2 4 4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5ZM6 2.5V12M10 4v9.5"),
  mountain: glyph("M1.5 13 6 3.5l3 6L10.8 7l3.7 6Z"),
  tiles: glyph(`${frame}M2.5 8h11M8 2.5v11`),
  drop: glyph("M8 2S3.8 6.5 3.8 9.7a4.2 4.2 0 0 0 8.4 0C12.2 6.5 8 2 8 2Z"),
  explore: glyph("M13.5 2.5 2.5 7.2l4.6 1.7 1.7 4.6Z"),
  walk: glyph(
    "M9 1.6a.9.9 0 1 0 0 1.8.9.9 0 0 0 0-1.8ZM8.3 5.5l-.8 4 2.3 2 .5 3M7.5 9.5 6.7 12 5 14.3M8.3 5.5 5.5 6.7 4.8 8.7M8.3 5.5l1.5 2.3 2 .7",
  ),
  camera: glyph(
    "M2 5.5a1 1 0 0 1 1-1h2L6 3h4l1 1.5h2a1 1 0 0 1 1 1V12a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1ZM8 6.3a2.2 2.2 0 1 0 0 4.4 2.2 2.2 0 0 0 0-4.4Z",
  ),
  shade: glyph(`${ring}M8 2v12M8 5l2.3-2.3M8 8.5l4.3-4.3M8 12l5.6-5.6`),
  contours: glyph(
    "M8 2c4 0 6 2.5 6 6.5S10.5 14 7 14 2 11.5 2 8.5 4.5 2 8 2ZM8.3 5.2c1.8 0 2.7 1.3 2.7 3S9.3 11 7.7 11 5.2 9.8 5.2 8.4s1.4-3.2 3.1-3.2Z",
  ),
  draw: glyph("M1.5 11.5C3 6 5 3.5 6.5 4S5 11.5 7.5 12 10 7.5 11.5 7.5s1 3 3 3"),
  Hill: glyph("M1.5 12C5 12 5 4.5 8 4.5S11 12 14.5 12"),
  Pit: glyph("M1.5 4.5C5 4.5 5 12 8 12s3-7.5 6.5-7.5"),
  Deposit: glyph("M2 13.5 8 7l6 6.5ZM8 2v.1M8 4.4v.1"),
};

export const logo = html`<svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
  <rect width="32" height="32" rx="7" fill="#17635a" />
  <path d="M3 24 12.5 8l5 8.4 3-4.4L29 24Z" fill="#f4f1e8" />
  <path d="m12.5 8 1 7-2.5 3.5 2 5.5H3Z" fill="#9fd0bf" />
</svg>`;

interface IconButtonOptions {
  disabled?: boolean;
  pressed?: boolean;
  /** Both halves of a double click count. */
  repeats?: boolean;
  shortcut?: string;
}

export function iconButton(
  icon: TemplateResult,
  label: string,
  action: (event: Event) => unknown,
  { disabled, pressed, repeats, shortcut }: IconButtonOptions = {},
): TemplateResult {
  return html`<button class="icon" aria-label=${label} title=${shortcut ? `${label} (${shortcut})` : label}
    aria-pressed=${pressed ?? nothing} ?data-repeats=${repeats} ?disabled=${disabled} @click=${action}>${icon}</button>`;
}
