import { html, type TemplateResult } from "lit";
import { type CanonicalDocument, resolvePath } from "../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../wasm/src/entries/engine.ts";
import type { FieldEvent } from "../controls/field-events.ts";
import "../controls/knob-control.ts";
import { turnKnob, type WiredKnob, wireKnobs } from "../controls/knobs.ts";
import type { ControlRequest } from "./attributes.ts";

type Change = (doc: CanonicalDocument, detail: { path: string; value: number }) => void;

/** Draws one knob. */
export type KnobRow = (doc: CanonicalDocument, change: Change) => TemplateResult;

/** For `knobs`, or `knobs.Rain`. Undefined for another path, or one that starts at something called "knobs". */
export function knobRowsFor(authored: CanonicalDocument, request: ControlRequest): KnobRow[] | undefined {
  const { path, label, ...range } = request;
  if (!/^knobs($|\.)/.test(path) || (path !== "knobs" && isParameter(authored, path))) return undefined;
  const all = wireKnobs(authored);
  const wanted = all.filter((knob) => path === "knobs" || path === pathOf(knob));
  if (wanted.length === 0) {
    const known = all.length > 0 ? `its knobs are ${all.map(pathOf).join(", ")}` : "it has no knobs";
    throw new EskerError(`The "controls" attribute asks this terrain for "${path}", but ${known}.`);
  }
  const [extra] = Object.keys(range);
  if (extra) throw new EskerError(`"${path}" takes no "${extra}": a knob's ends are in the document.`);
  return wanted.map((knob) => rowOf({ ...knob, label: (path !== "knobs" && label) || knob.label }, pathOf(knob)));
}

function isParameter(doc: CanonicalDocument, path: string): boolean {
  try {
    resolvePath(doc, path);
    return true;
  } catch {
    return false;
  }
}

function pathOf({ label }: WiredKnob): string {
  return `knobs.${label}`;
}

function rowOf(knob: WiredKnob, path: string): KnobRow {
  return (doc, change) => {
    const turn = (event: FieldEvent<number>): void => {
      event.stopPropagation();
      const { value } = event.detail;
      const turned = turnKnob(doc, knob, value);
      if (turned !== doc) change(turned, { path, value });
    };
    return html`<esker-knob-control class="knob" part="control" exportparts="label, slider" .knob=${knob} .doc=${doc}
      @field-input=${turn} @field-commit=${turn}></esker-knob-control>`;
  };
}
