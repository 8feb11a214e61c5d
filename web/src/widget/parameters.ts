import { html, type TemplateResult } from "lit";
import {
  type CanonicalDocument,
  type Field,
  getAt,
  resolvePath,
  setAt,
  setPath,
} from "../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../wasm/src/entries/engine.ts";
import { type FieldControl, simpleKinds } from "../controls/field-control.ts";
import type { FieldEvent } from "../controls/field-events.ts";
import { clamp } from "../views/common/numbers.ts";
import type { ControlRequest, Override } from "./attributes.ts";
import { labelOf } from "./labels.ts";

/** A parameter that the reader may change. */
export interface ReaderControl {
  path: string;
  pointer: string;
  field: Field;
  label: string;
  step?: number;
  /** The author's value. */
  start: unknown;
}

const slidingKinds = ["number", "integer", "point", "range"];

export function applyOverrides(doc: CanonicalDocument, overrides: Override[]): CanonicalDocument {
  return overrides.reduce((changed, [path, value]) => setPath(changed, path, value), doc);
}

export function resolveControl(doc: CanonicalDocument, request: ControlRequest): ReaderControl {
  const { path, step } = request;
  const { pointer, field, value } = resolvePath(doc, path);
  if (!simpleKinds.includes(field.kind)) {
    const advice =
      field.kind === "trapezoid" ? `Name one of its points, such as ${path}.0.` : "Name a value inside it.";
    throw new EskerError(`There is no control for ${path}, which is a ${field.kind}. ${advice}`, pointer);
  }
  if (value === null)
    throw new EskerError(`${path} is open (null), so it has no slider. Give it a number with "set".`, pointer);
  const start = value ?? field.default ?? field.example;
  const label = request.label ?? labelOf(doc, path);
  // A point's limits are its neighbours, which the reader may move too. `applyEdit` keeps to them as they then stand.
  const limits = /\.\d+$/.test(path) && field.kind === "number" ? { min: undefined, max: undefined } : {};
  return {
    path,
    pointer,
    label,
    step,
    start,
    field: {
      ...withRange(field, request, start),
      ...limitsOf({ ...field, ...limits }, request),
      default: start as Field["default"],
    },
  };
}

/** The author's range also holds for what is typed. */
function limitsOf(field: Field, { min, max }: ControlRequest): Pick<Field, "min" | "max"> {
  return {
    min: min === undefined ? field.min : clamp(min, field.min, field.max),
    max: max === undefined ? field.max : clamp(max, field.min, field.max),
  };
}

/** A slider covers the author's value and the author's range, as far as the parameter's own limits allow. */
function withRange(field: Field, { path, min, max }: ControlRequest, start: unknown): Field {
  if (!slidingKinds.includes(field.kind) && !(field.kind === "seed" && max !== undefined)) return field;
  const starts = [start].flat() as number[];
  const usual = field.slider ?? {
    min: field.kind === "seed" ? 0 : (field.min ?? 0),
    max: field.max ?? 1,
    logarithmic: false,
  };
  const low = min ?? Math.min(usual.min, ...starts);
  const high = max ?? Math.max(usual.max, ...starts);
  if (low > high) throw new EskerError(`The slider of ${path} cannot run from ${low} down to ${high}.`);
  const chosen = min !== undefined || max !== undefined;
  return {
    ...field,
    kind: field.kind === "seed" ? "integer" : field.kind,
    slider: { min: low, max: high, logarithmic: usual.logarithmic && !chosen },
  };
}

/** Sets a control's value, holding a trapezoid's point between its neighbours. */
export function applyEdit(
  doc: CanonicalDocument,
  control: ReaderControl,
  wanted: unknown,
): [CanonicalDocument, unknown] {
  const { field } = resolvePath(doc, control.path);
  const value = typeof wanted === "number" ? clamp(wanted, field.min, field.max) : wanted;
  return [value === getAt(doc, control.pointer) ? doc : setAt(doc, control.pointer, value), value];
}

/** Most readers never touch a control, so its help is fetched then. It works as well without. */
async function addHelp(doc: CanonicalDocument, control: ReaderControl, element: FieldControl): Promise<void> {
  if (control.field.help) return;
  await import("../controls/catalog-help.ts").catch(() => undefined);
  control.field = { ...control.field, help: resolvePath(doc, control.path).field.help };
  element.field = control.field;
}

export function renderControl(
  doc: CanonicalDocument,
  control: ReaderControl,
  edit: (value: unknown) => void,
): TemplateResult {
  const listener = (event: FieldEvent): void => {
    event.stopPropagation();
    edit(event.detail.value);
  };
  const explain = (event: Event): void => void addHelp(doc, control, event.currentTarget as FieldControl);
  return html`<esker-field-control class=${control.field.kind} part="control" exportparts="label, slider, number"
    .field=${control.field} .label=${control.label} .step=${control.step} .value=${getAt(doc, control.pointer) ?? control.start}
    @field-input=${listener} @field-commit=${listener} @pointerenter=${explain} @focusin=${explain}></esker-field-control>`;
}

/** What to call the terrain without some overrides, and with them. */
export function comparisonCaptions(doc: CanonicalDocument, overrides: Override[]): [string, string] {
  const describe = (valueAt: (override: Override) => unknown): string =>
    overrides.map((override) => caption(doc, override[0], valueAt(override))).join(", ");
  return [describe(([path]) => resolvePath(doc, path).value), describe(([, value]) => value)];
}

function caption(doc: CanonicalDocument, path: string, value: unknown): string {
  if (path.endsWith(".mute"))
    return `${value === true ? "Without" : "With"} ${labelOf(doc, path.slice(0, -".mute".length))}`;
  return `${labelOf(doc, path)}: ${typeof value === "string" ? value : (JSON.stringify(value) ?? "none")}`;
}
