/** The entry to the drawing code, which is loaded for the tools, or for a terrain with shapes. */
import { html, nothing } from "lit";
import type { CanonicalDocument, Operator } from "../../../../wasm/src/entries/document.ts";
import type { PathWarning } from "../../../../wasm/src/entries/engine.ts";
import { distance, placeOf } from "../../views/shapes/guide-line.ts";
import { roundedPlace } from "../../views/shapes/point-edits.ts";
import type { ShapeEditing, ShownShape } from "../../views/shapes/shape-handles.ts";
import "../../views/shapes/shape-handles.ts";
import { clickPixels } from "../../views/shapes/view-overlay.ts";
import { addRain, hasErosion } from "../editing/additions.ts";
import { withoutSlowFilters } from "../editing/filter-order.ts";
import { selectionOf } from "../editing/items.ts";
import { addShape, type Use } from "../editing/shape-uses.ts";
import { shapeNamed, shapeOfItem, shapePointer, usesOfShape } from "../editing/shapes.ts";
import type { Editor } from "../state/editor.ts";
import { removeChosen } from "../state/item-actions.ts";
import { addStroke, type BrushSettings, type Paint, raising } from "./brush.ts";
import { shapeOf } from "./freehand.ts";
import type { Tracing, Trail } from "./pen.ts";
import "./pen.ts";
import "./tool-bar.ts";
import "./warning-marks.ts";

export type Tool = Use | "Brush" | "Move";

/** The chosen tool and the stroke in progress. Only a finished stroke is an edit. */
export class Drawing implements Tracing, ShapeEditing {
  tool: Tool = "Move";
  brush: BrushSettings = { paint: raising, radius: 0.06, strength: 0.5, erases: false };
  /** The shape that the tool made last, whose handles work while the tool stays chosen. */
  private fresh?: { name: string; takesClicks: boolean };
  private point?: { name: string; index: number };
  private trail?: Trail;
  private isDraggingLandform = false;
  private traced?: { doc: CanonicalDocument; trail: Trail; result: CanonicalDocument };
  private hasOfferedRain = false;
  private surveyedVersion?: number;

  /** `changed` asks for the views to be drawn again. */
  constructor(
    readonly editor: Editor,
    private readonly changed: () => void,
  ) {}

  get chosenName(): string | undefined {
    return shapeOfItem(this.editor.doc, this.editor.selected);
  }

  get chosenPoint(): number | undefined {
    const { point, editor } = this;
    const exists = point && point.name === this.chosenName && shapeNamed(editor.doc, point.name)?.points[point.index];
    return exists ? point.index : undefined;
  }

  /** Whether a click adds a point to the last shape. */
  get isExtending(): boolean {
    return this.fresh?.takesClicks === true && this.fresh.name === this.chosenName;
  }

  /** The mask that the views show, because it is being painted. */
  get shownMask(): string | undefined {
    const { group, map = "" } = this.brush.paint;
    return this.tool === "Brush" && group === "Masks" && this.shownDocument().maps[map] ? map : undefined;
  }

  /** The editor's document, with the stroke in progress. */
  shownDocument(): CanonicalDocument {
    const { trail, traced } = this;
    const { doc } = this.editor;
    if (!trail) return this.isDraggingLandform ? withoutSlowFilters(doc, this.chosenName) : doc;
    if (traced?.doc === doc && traced.trail === trail) return traced.result;
    const drawn = this.editFor(trail)(doc);
    // The other tools leave the erosion as it is, so it comes from the cache.
    const isLandform =
      this.tool === "Brush" ? this.brush.paint.group === "Ground" : !["Road", "Site"].includes(this.tool);
    this.traced = {
      doc,
      trail,
      result: isLandform
        ? withoutSlowFilters(drawn, this.tool === "River" ? shapeOfItem(drawn, selectionOf(drawn)) : undefined)
        : drawn,
    };
    return this.traced.result;
  }

  chooseTool(tool: Tool): void {
    this.tool = tool;
    this.fresh = undefined;
    this.changed();
  }

  /** For another terrain, which has other masks and biomes. */
  startOver(): void {
    this.choosePaint(raising);
    this.chooseTool("Move");
  }

  setBrush(settings: Partial<BrushSettings>): void {
    this.brush = { ...this.brush, ...settings };
    this.changed();
  }

  choosePaint(paint: Paint | undefined): void {
    this.setBrush({ paint: paint ?? raising, erases: false });
  }

  endLine(): void {
    if (this.isExtending) this.offerRain();
    if (this.fresh) this.fresh.takesClicks = false;
    this.changed();
  }

  /** Removes the last point of a line in progress, or else the shape that was just drawn. */
  removeLatest(): void {
    const name = this.chosenName;
    if (name === undefined || name !== this.fresh?.name) return;
    const points = shapeNamed(this.editor.doc, name)?.points ?? [];
    if (this.isExtending && points.length > 1) this.change(name, points.slice(0, -1), false);
    else this.removeShape(name);
  }

  /** Steps back: ends the line, or else puts the tool down. Says whether there was anything to do. */
  escape(): boolean {
    if (this.tool === "Move") return false;
    if (this.isExtending) this.endLine();
    else this.chooseTool("Move");
    return true;
  }

  trace(trail: Trail | undefined): void {
    this.trail = trail;
    this.changed();
  }

  async finish(trail: Trail): Promise<void> {
    const { editor, tool } = this;
    const isClick = trail.places.length === 1;
    // A quick second click must find the shape that the first one made.
    if (editor.pendingEdits > 0) await editor.settled();
    if (isClick && this.isExtending) return this.extend(trail);
    const edit = this.editFor(trail);
    const before = editor.doc.shapes;
    const stopListening = editor.subscribe((change) => {
      if (change !== "edit") return;
      // At once, or the views would show the stroke twice.
      if (this.trail?.places === trail.places) this.trail = undefined;
      const name = editor.doc.shapes !== before && tool !== "Brush" && tool === this.tool && this.chosenName;
      if (name) this.fresh = { name, takesClicks: isClick };
    });
    if ((await editor.edit(edit)) && !isClick) this.offerRain();
    stopListening();
    if (this.trail?.places === trail.places) this.trail = undefined;
    this.point = undefined;
    this.changed();
  }

  change(name: string, points: number[][], dragging: boolean): void {
    this.isDraggingLandform = dragging && usesOfShape(this.editor.doc, name).some(([, { type }]) => type === "ridge");
    if (shapeNamed(this.editor.doc, name)) this.editor.setValue(`${shapePointer(name)}/points`, points, dragging);
  }

  giveUp(name: string): void {
    this.isDraggingLandform = false;
    this.editor.giveUpDrag(`${shapePointer(name)}/points`);
    this.changed();
  }

  choose(name: string, index?: number): void {
    if (name !== this.chosenName) this.editor.select(shapePointer(name));
    this.point = index === undefined ? undefined : { name, index };
    this.changed();
  }

  /** A click on either end of a line ends it, so a double click does. */
  tap(name: string, index: number): void {
    const count = shapeNamed(this.editor.doc, name)?.points.length ?? 0;
    if (!this.isExtending || (index > 0 && index < count - 1)) return;
    if (index === 0 && count > 2) this.editor.setValue(`${shapePointer(name)}/closed`, true);
    this.point = undefined;
    this.endLine();
  }

  remove(name: string, index: number): void {
    const points = shapeNamed(this.editor.doc, name)?.points ?? [];
    if (points.length > 1) {
      this.change(name, points.toSpliced(index, 1), false);
      this.choose(name, Math.max(0, index - 1));
    } else this.removeShape(name);
  }

  toolBar(): unknown {
    return html`<esker-tool-bar .drawing=${this}></esker-tool-bar>`;
  }

  /** What lies on each view. Unless the tools are open, only the chosen shape shows. */
  overlays(isOpen: boolean): unknown {
    const { editor, tool } = this;
    const radius = tool === "Brush" ? this.brush.radius : undefined;
    return html`<esker-shape-handles .shapes=${this.shownShapes(isOpen)} .editing=${this} .chosenPoint=${this.chosenPoint}>
      </esker-shape-handles>
      ${tool === "Move" ? nothing : html`<esker-pen .tracing=${this} .radius=${radius}></esker-pen>`}
      <esker-warning-marks .warnings=${editor.warnings} .explain=${this.explain}></esker-warning-marks>`;
  }

  private readonly explain = ({ path, message }: PathWarning): void => {
    const name = shapeOfItem(this.editor.doc, path);
    if (name !== undefined) this.choose(name);
    // The cure is to move its points, which another tool hides.
    if (name !== this.fresh?.name) this.chooseTool("Move");
    this.editor.notices.show({ text: message, isWarning: true });
  };

  /** Without erosion a ridge is a smooth bank, which is seldom what was hoped for. */
  private offerRain(): void {
    const { editor } = this;
    const isLesson = editor.origin.tutorialStep !== undefined;
    if (this.tool !== "Ridge" || this.hasOfferedRain || isLesson || hasErosion(editor.doc)) return;
    this.hasOfferedRain = true;
    const run = (): unknown => hasErosion(editor.doc) || editor.edit(addRain);
    editor.notices.show({
      text: "Rain can carve this ridge into a range.",
      action: { label: "Add rain erosion", run },
    });
  }

  private removeShape(name: string): void {
    this.editor.select(shapePointer(name));
    void removeChosen(this.editor);
  }

  private shownShapes(isOpen: boolean): ShownShape[] {
    const { doc } = this.editor;
    const { chosenName, tool } = this;
    return Object.entries(doc.shapes ?? {}).flatMap(([name, shape]): ShownShape[] => {
      if (name !== chosenName) return isOpen && tool === "Move" ? [{ name, shape, hasHandles: false }] : [];
      if (tool !== "Move" && (name !== this.fresh?.name || this.trail)) return [];
      const uses = usesOfShape(doc, name).map(([, operator]) => operator);
      const isThin = uses.some(({ type }) => type === "stream" || type === "road");
      const hasWidth = ({ type }: Operator): boolean => type !== "flatten" || !shape.closed;
      const width = Math.max(0, ...uses.filter(hasWidth).map((use) => Number(use.width))) / doc.world.size;
      const hasHeight = uses.some(({ type }) => type === "ridge" || type === "stream");
      return [{ name, shape, hasHandles: true, isThin, hasHeight, width }];
    });
  }

  private editFor({ places, pixelSize }: Trail): (doc: CanonicalDocument) => CanonicalDocument {
    const { tool, brush } = this;
    if (tool === "Move") return (doc) => doc;
    if (tool === "Brush") return (doc) => addStroke(doc, brush, places, pixelSize);
    return (doc) => addShape(doc, tool, shapeOf(tool, places, pixelSize));
  }

  private extend({ places, pixelSize }: Trail): void {
    const name = this.fresh?.name ?? "";
    const points = shapeNamed(this.editor.doc, name)?.points ?? [];
    const place = placeOf(places[0]);
    // A double click's second half may come before its first has a handle.
    if (distance(place, placeOf(points.at(-1))) < clickPixels * pixelSize) this.endLine();
    else this.change(name, [...points, roundedPlace(place, pixelSize)], false);
  }

  /** Asks the core for its warnings, once the terrain has changed and the views are done. */
  survey(): void {
    const { editor } = this;
    if (this.surveyedVersion === editor.terrainVersion) return;
    this.surveyedVersion = editor.terrainVersion;
    editor.quiet.request(this, async (signal) => {
      const { doc, terrainVersion } = editor;
      const { warnings } = doc.shapes ? await editor.engine.paths(doc, { signal }) : { warnings: [] };
      if (terrainVersion === editor.terrainVersion && warnings.length > 0) editor.setWarnings(warnings);
    });
  }
}
