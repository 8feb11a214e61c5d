import type { CanonicalDocument } from "../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../wasm/src/entries/engine.ts";
import { describe } from "../views/common/contents.ts";
import type { Override, Settings } from "./attributes.ts";
import { captionsOf } from "./captions.ts";
import { downloadedCode } from "./downloads.ts";
import type { Handles } from "./handles.ts";
import type { KnobRow } from "./knob-rows.ts";
import { importViews, type Pane } from "./panes.ts";
import type * as Parameters from "./parameters.ts";

/** What the author's attributes come to, once everything is fetched and checked. */
export interface Scene {
  engine: Engine;
  settings: Settings;
  /** The document before the reader's edits. */
  authored: CanonicalDocument;
  controls: (Parameters.ReaderControl | KnobRow)[];
  /** It brings the catalog along, so it is only fetched for a widget that names a path. */
  parameters?: typeof Parameters;
  /** Its code is only fetched for a widget that asks for them. */
  handles?: Handles;
  estimatedSeconds: number;
  hasWalkLayer: boolean;
}

export async function prepareScene(
  starting: Promise<Engine>,
  loading: Promise<CanonicalDocument>,
  settings: Settings,
): Promise<Scene> {
  const paths = settings.controls.map(({ path }) => path);
  const namesPaths = paths.some((path) => path !== "knobs") || settings.set.length + settings.compare.length > 0;
  const [engine, loaded, parameters, knobs, handles] = await Promise.all([
    starting,
    loading,
    namesPaths ? downloadedCode(import("./parameters.ts")) : undefined,
    paths.some((path) => path.startsWith("knobs")) ? downloadedCode(import("./knob-rows.ts")) : undefined,
    settings.handles && downloadedCode(import("./handles.ts")),
    downloadedCode(importViews(settings.views)),
  ]);
  const overridden = async (doc: CanonicalDocument, overrides: Override[]): Promise<CanonicalDocument> =>
    parameters && overrides.length > 0 ? engine.check(parameters.applyOverrides(doc, overrides)) : doc;
  const authored = await overridden(loaded, settings.set);
  const shown = new Set([authored, await overridden(authored, settings.compare)]);
  const descriptions = await Promise.all([...shown].map((doc) => describe(engine, doc)));
  const hasWalkLayer = descriptions.some(({ layers }) => layers.some(({ name }) => name === "walk"));
  if (hasWalkLayer) await downloadedCode(importViews(["map"]));
  return {
    hasWalkLayer,
    engine,
    settings,
    authored,
    parameters,
    handles: handles?.handlesFor(authored, settings.handles ?? []),
    controls: settings.controls.flatMap<Scene["controls"][number]>(
      (request) => knobs?.knobRowsFor(authored, request) ?? parameters?.resolveControl(authored, request) ?? [],
    ),
    estimatedSeconds: Math.max(...descriptions.map((description) => description.estimatedSeconds)),
  };
}

/** Each view, and beside it the same view of the comparison. */
export function panesOf({ settings, parameters }: Scene, doc: CanonicalDocument): Pane[] {
  const { views, compare, labels } = settings;
  const comparing = parameters !== undefined && compare.length > 0;
  const docs = comparing ? [doc, parameters.applyOverrides(doc, compare)] : [doc];
  const captions = captionsOf(views, labels, comparing ? parameters.comparisonCaptions(doc, compare) : undefined);
  return views
    .flatMap((view) => docs.map((shown) => ({ view, doc: shown })))
    .map((pane, index) => ({ ...pane, caption: captions[index] ?? "" }));
}
