import { css, html, nothing, render } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { type Engine, EskerError } from "../../../../wasm/src/entries/engine.ts";
import { readSettings, type Settings } from "../../widget/attributes.ts";
import { gridsOf } from "../../widget/frame.ts";
import { renderPane, snapshotOf, viewsIn } from "../../widget/panes.ts";
import { panesOf, prepareScene } from "../../widget/scene.ts";
import { type Source, SourceLoader } from "../../widget/source.ts";

/** Off the screen, and as wide as a column of text, so that a poster made on a phone suits a desktop too. */
export const easelStyles = css`
  .easel { position: fixed; top: 0; left: -2000px; }
  .easel > div { display: grid; grid-auto-rows: minmax(0, 1fr); gap: 2px; width: 720px; }
`;

/** A figure's views as one PNG, drawn in an element of the class `easel`. */
export async function drawPoster(
  easel: HTMLElement,
  engine: Engine,
  loading: Promise<CanonicalDocument>,
  settings: Settings,
): Promise<Blob> {
  const scene = await prepareScene(Promise.resolve(engine), loading, settings);
  const grids = gridsOf(settings.views, settings.compare.length > 0);
  const stage = easel.appendChild(document.createElement("div"));
  stage.style.gridTemplateColumns = `repeat(${grids["wide-columns"]}, minmax(0, 1fr))`;
  stage.style.height = `${Math.round(stage.clientWidth / grids["wide-ratio"])}px`;
  try {
    await new Promise<void>((resolve, reject) => {
      stage.addEventListener("view-state", (event) => {
        event.stopPropagation();
        const { error } = (event as CustomEvent<{ error?: string }>).detail;
        if (error) reject(new EskerError(error));
        else if (viewsIn(stage).every((view) => view.dataset.state === "ready")) resolve();
      });
      const options = { engine, paused: false, legend: false };
      const panes = panesOf(scene, scene.authored).map((pane) => renderPane({ ...pane, caption: "" }, options));
      render(html`${panes}`, stage);
    });
    return await snapshotOf(stage);
  } finally {
    render(nothing, stage);
    stage.remove();
  }
}

export interface PastedFigure {
  settings: Settings;
  /** Absent where only the figure's own page could find the document. */
  loading?: Promise<CanonicalDocument>;
}

/** Reads the first `<esker-terrain>`, or frame of embed.html, in some markup. A parsed document runs and fetches nothing. */
export function readFigure(markup: string, engine: Engine): PastedFigure {
  const found = new DOMParser().parseFromString(markup, "text/html").querySelector("esker-terrain, iframe");
  if (!found)
    throw new EskerError("There is no <esker-terrain> or <iframe> in that text. Paste the figure's whole tag.");
  let getAttribute = (name: string): string | null => found.getAttribute(name);
  if (found.localName === "iframe") {
    const { searchParams, hash } = new URL(found.getAttribute("src") ?? "", location.href);
    getAttribute = (name) => (name === "link" ? hash.slice(1) || null : searchParams.get(name));
  }
  const source: Source = {
    preset: getAttribute("preset") ?? undefined,
    link: getAttribute("link") ?? undefined,
    inline: found.querySelector("script:not([src])")?.textContent ?? undefined,
  };
  const settings = readSettings({ getAttribute });
  const isWhole = Object.values(source).some((value) => value !== undefined);
  return { settings, loading: isWhole ? new SourceLoader(Promise.resolve(engine)).load(source) : undefined };
}
