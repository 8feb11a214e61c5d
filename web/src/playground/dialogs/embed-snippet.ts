import type { ControlRequest } from "../../widget/attributes.ts";
import { rowsFor } from "../../widget/lists.ts";

export interface FigureChoices {
  views: string[];
  controls: ControlRequest[];
  /** The shapes whose points readers may drag. */
  handles?: string[];
  alt: string;
  /** Empty, to follow the page. */
  theme: string;
}

export interface Embedding extends FigureChoices {
  /** The site's folder, ending in a slash. */
  site: string;
  /** A link's fragment, or the address of the file that holds a document with images. */
  source: { link: string } | { src: string };
  /** The poster's address. */
  poster?: string;
}

/**
 * The `<div>` makes every kind of Markdown leave the element alone. MDX needs every tag closed, and React runs a script
 * that it renders only if that is `async`.
 */
export function scriptSnippet({ site, source, views, controls, handles = [], alt, theme, poster }: Embedding): string {
  const shown = { view: listOf(views), controls: controlsOf(controls), handles: listOf(handles), alt, theme };
  const lines = [attributes(shown), attributes(source)].join("\n    ");
  const picture = poster ? `\n    <img ${attributes({ src: poster, alt })} />\n  ` : "";
  return `<script async type="module" ${attributes({ src: `${site}esker-widget.js` })}></script>
<div>
  <esker-terrain ${lines}>${picture}</esker-terrain>
</div>`;
}

/** Its addresses must be whole, since the frame would look for relative ones on the widget's site. */
export function iframeSnippet({
  site,
  source,
  views,
  controls,
  handles = [],
  alt,
  theme,
  poster = "",
}: Embedding): string {
  const settings = {
    ...("src" in source && source),
    view: listOf(views),
    controls: controlsOf(controls),
    handles: listOf(handles),
    alt,
    theme,
    poster,
  };
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value !== ""));
  const src = `${site}embed.html?${query}${"link" in source ? `#${source.link}` : ""}`;
  const height = String(440 + 32 * rowsFor(controls.map(({ path }) => path)));
  return `<iframe ${attributes({ title: alt, width: "100%", height, loading: "lazy", frameborder: "0" })}
  ${attributes({ src })}></iframe>`;
}

/** Where a file lies, given the address of its folder, of the file itself, or of a file beside it. */
export function publishedAt(typed: string, name: string): string | undefined {
  if (!/^https?:\/\//i.test(typed.trim())) return undefined;
  try {
    const given = new URL(typed);
    const ending = /\.(json|png|html)$/i.exec(given.pathname)?.[0];
    if (ending && name.endsWith(ending)) return given.href;
    if (!ending && !given.pathname.endsWith("/")) given.pathname += "/";
    return new URL(name, given).href;
  } catch {
    return undefined;
  }
}

export function controlsOf(controls: ControlRequest[]): string {
  const items = controls.map(({ path, label }) => (label?.trim() ? { path, label: label.trim() } : path));
  return items.every((item) => typeof item === "string") ? listOf(items) : JSON.stringify(items);
}

/** A list with commas where that reads back as the same items, and JSON where it would not. */
export function listOf(items: string[]): string {
  const plain = items.every((item) => /^[\p{L}\p{N}_.-]+$/u.test(item));
  return plain ? items.join(", ") : JSON.stringify(items);
}

function attributes(values: Record<string, string>): string {
  return Object.entries(values)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}="${inert(value)}"`)
    .join(" ");
}

/** Escapes what HTML, Markdown, JSX or a site's template language would act on. */
function inert(text: string): string {
  const named: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };
  return text.replace(/[&"<>'`{}[\]*$\\\p{Cc}\p{Zl}\p{Zp}]/gu, (found) => named[found] ?? `&#${found.charCodeAt(0)};`);
}
