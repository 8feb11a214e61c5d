import { captionsOf } from "./captions.ts";
import { frameStyles } from "./frame-styles.ts";
import { itemsOf, rowsFor, viewsOf } from "./lists.ts";

/** What an `<esker-terrain>` shows before it starts: a box of its final size, with the poster or else the alt text. */
export interface Frame {
  root: ShadowRoot;
  probe: HTMLElement;
  box: HTMLElement;
  alt: HTMLElement;
  /** It is the figure's stop for the Tab key until there are views. */
  poster: HTMLElement;
  posterImage: HTMLImageElement;
  posterCaptions: HTMLElement;
  /** Where the views go. */
  live: HTMLElement;
  /** Shown while something is being fetched. */
  wait: HTMLElement;
  /** Shown in place of the controls when that has failed. */
  trouble: HTMLElement;
  /** Where the controls go. */
  panel: HTMLElement;
}

type Grids = Record<`${"wide" | "narrow"}-${"columns" | "rows" | "ratio"}`, number>;

let sheet: CSSStyleSheet | undefined;

export function createFrame(host: HTMLElement): Frame {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(frameStyles);
  }
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  const probe = append(root, "probe");
  append(root, "strut");
  const box = append(append(root, "container"), "box", "frame");
  const stage = append(box, "stage", "stage");
  const alt = append(stage, "alt");
  alt.setAttribute("aria-hidden", "true");
  const poster = Object.assign(append(stage, "poster", "poster"), { tabIndex: 0 });
  const posterImage = Object.assign(document.createElement("img"), { alt: "", loading: "lazy" });
  poster.append(posterImage, document.createElement("slot"));
  poster.setAttribute("role", "img");
  const frame = {
    root,
    probe,
    box,
    alt,
    poster,
    posterImage,
    posterCaptions: append(poster, "poster-captions"),
    live: append(stage, "live"),
    wait: Object.assign(append(stage, "wait"), { hidden: true, textContent: "Loading…" }),
    trouble: Object.assign(append(box, "trouble"), { hidden: true }),
    panel: append(box, "panel", "panel"),
  };
  for (const type of ["load", "error"]) poster.addEventListener(type, () => updateFrame(frame, host), true);
  return frame;
}

/** Follows the attributes that decide the poster and the size, so that the page does not jump when the widget starts. */
export function updateFrame(frame: Frame, host: HTMLElement): void {
  const { box, alt, poster, posterImage } = frame;
  const address = host.getAttribute("poster");
  if (address && address !== posterImage.getAttribute("src")) posterImage.src = address;
  const image = address ? posterImage : host.querySelector("img");
  const hasPoster = image !== null && !(image.complete && image.currentSrc && image.naturalWidth === 0);
  posterImage.hidden = !address || !hasPoster;
  poster.querySelector("slot")?.toggleAttribute("hidden", Boolean(address) || !hasPoster);
  box.classList.toggle("has-poster", hasPoster);
  alt.textContent = host.getAttribute("alt") ?? host.querySelector("img")?.alt ?? "A terrain";
  poster.setAttribute("aria-label", alt.textContent);

  const { views, labels, controls } = contentsOf(host);
  const comparing = Boolean(host.getAttribute("compare"));
  // A running figure has better captions, which it takes from the document.
  if (!frame.live.querySelector(".pane"))
    captionPoster(frame, captionsOf(views, labels, comparing ? ["Before", "After"] : undefined));
  const sizes = { ...gridsOf(views, comparing), controls, "control-pairs": Math.ceil(controls / 2) };
  for (const [name, value] of Object.entries(sizes)) box.style.setProperty(`--${name}`, String(value));
}

export function captionPoster({ box, posterCaptions }: Frame, captions: string[]): void {
  posterCaptions.replaceChildren();
  for (const caption of box.classList.contains("has-poster") ? captions : []) {
    const cell = append(posterCaptions, "");
    if (caption) append(cell, "caption", "caption").textContent = caption;
  }
}

/** Says what could not be fetched, under the poster or the alt text. */
export function showTrouble({ trouble, wait }: Frame, message: string, tryAgain: () => void): void {
  trouble.replaceChildren();
  Object.assign(append(trouble, "", "error"), { textContent: message }).setAttribute("role", "alert");
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Try again" });
  button.addEventListener("click", tryAgain);
  trouble.append(button);
  trouble.hidden = false;
  wait.hidden = true;
}

function contentsOf(host: Element): { views: string[]; labels: string[]; controls: number } {
  try {
    return {
      views: viewsOf(host.getAttribute("view")),
      labels: itemsOf(host.getAttribute("labels")).map(String),
      controls: rowsFor(itemsOf(host.getAttribute("controls"))),
    };
  } catch {
    // The running widget explains broken JSON.
    return { views: viewsOf(null), labels: [], controls: 0 };
  }
}

/** The columns, rows and aspect ratio of the stage, on wide and narrow pages. */
export function gridsOf(views: string[], comparing: boolean): Grids {
  const panes = views.length * (comparing ? 2 : 1);
  const wide = comparing || panes === 4 ? 2 : Math.min(panes, 3);
  const narrow = panes === 1 || (panes === 2 && views.includes("3d")) ? 1 : panes === 3 ? 3 : 2;
  const [wideRows, narrowRows] = [Math.ceil(panes / wide), Math.ceil(panes / narrow)];
  return {
    "wide-columns": wide,
    "wide-rows": wideRows,
    "wide-ratio": (wide === 1 ? 16 / 9 : wide) / wideRows,
    "narrow-columns": narrow,
    "narrow-rows": narrowRows,
    "narrow-ratio": (narrow > 1 ? narrow : panes > 1 ? 16 / 9 : 4 / 3) / narrowRows,
  };
}

function append(parent: ParentNode, className: string, part?: string): HTMLElement {
  const element = document.createElement("div");
  element.className = className;
  if (part) element.part.add(part);
  parent.append(element);
  return element;
}
