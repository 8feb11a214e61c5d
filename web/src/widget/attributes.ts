import { EskerError, messageOf } from "../../../wasm/src/entries/engine.ts";
import { itemsOf, viewsOf } from "./lists.ts";

export interface ControlRequest {
  path: string;
  label?: string;
  min?: number;
  max?: number;
  step?: number;
}

export type Override = [path: string, value: unknown];

/** The attributes that say how a document is shown, read and checked. */
export interface Settings {
  views: string[];
  labels: string[];
  legend: boolean;
  /** The shapes whose points the reader may drag. Empty for all of them. */
  handles?: string[];
  controls: ControlRequest[];
  set: Override[];
  compare: Override[];
}

const mostViews = 6;
const controlKeys: Record<string, string> = {
  path: "string",
  label: "string",
  min: "number",
  max: "number",
  step: "number",
};

export function readSettings(host: Pick<Element, "getAttribute">): Settings {
  const read = <Value>(name: string, parse: (text: string | null) => Value): Value => {
    try {
      return parse(host.getAttribute(name));
    } catch (error) {
      const reason = error instanceof SyntaxError ? `It is not valid JSON: ${error.message}` : messageOf(error);
      throw new EskerError(`The "${name}" attribute cannot be read. ${reason}`);
    }
  };
  return {
    views: read("view", parseViews),
    labels: read("labels", (text) => itemsOf(text).map(String)),
    legend: host.getAttribute("legend") !== null,
    handles: read("handles", (text) => (text === null ? undefined : itemsOf(text).map(String))),
    controls: read("controls", (text) => itemsOf(text).map(parseControl)),
    set: read("set", parseOverrides),
    compare: read("compare", parseOverrides),
  };
}

function parseViews(text: string | null): string[] {
  const views = viewsOf(text);
  if (views.length > mostViews) throw new Error(`It lists ${views.length} views, and the limit is ${mostViews}.`);
  return views;
}

function parseControl(item: unknown): ControlRequest {
  if (typeof item === "string") return { path: item };
  if (typeof item !== "object" || item === null || !("path" in item)) {
    throw new Error('Each control needs a path, as in { "path": "Land.scale", "label": "Size" }.');
  }
  for (const [key, value] of Object.entries(item)) {
    if (!Object.hasOwn(controlKeys, key))
      throw new Error(`A control has no "${key}". It may have ${Object.keys(controlKeys).join(", ")}.`);
    if (typeof value !== controlKeys[key]) throw new Error(`A control's "${key}" must be a ${controlKeys[key]}.`);
  }
  const request = item as ControlRequest;
  if ((request.step ?? 1) <= 0) throw new Error(`The step of ${request.path} must be above 0.`);
  return request;
}

/** Reads `Land.scale=5, Land.offset=[0.1, 0]`, or a JSON object of paths and values. */
export function parseOverrides(text: string | null): Override[] {
  if (!text?.trim()) return [];
  if (text.trimStart().startsWith("{")) return Object.entries(JSON.parse(text) as Record<string, unknown>);
  const pairs: string[] = [];
  for (const piece of text.replace(/[,;\s]+$/, "").split(/(?=[,;])/)) {
    // A piece without "=" carries on the value before it: an array's next item, or a decimal comma's digits.
    if (piece.includes("=")) pairs.push(piece.replace(/^[,;]/, ""));
    else if (pairs.length > 0) pairs.push(`${pairs.pop()}${piece}`);
    else throw new Error(`Write path=value, as in "Land.scale=5", not "${piece.trim()}".`);
  }
  return pairs.map((pair) => {
    const equals = pair.indexOf("=");
    return [pair.slice(0, equals).trim(), parseValue(pair.slice(equals + 1).trim())];
  });
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
