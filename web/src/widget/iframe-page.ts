import { defineWidget } from "./element.ts";

/** The attributes that embed.html takes from its query. The link is its fragment, which never reaches a server. */
const queryAttributes = [
  "preset",
  "src",
  "view",
  "controls",
  "set",
  "compare",
  "labels",
  "legend",
  "handles",
  "alt",
  "poster",
  "theme",
];

defineWidget();
const widget = document.createElement("esker-terrain");

function followAddress(): void {
  const query = new URLSearchParams(location.search);
  for (const name of queryAttributes) {
    const value = query.get(name);
    if (value !== null) widget.setAttribute(name, value);
  }
  if (location.hash) widget.setAttribute("link", location.hash.slice(1));
  else widget.removeAttribute("link");
  document.title = query.get("alt") ?? "Esker terrain";
}

addEventListener("hashchange", followAddress);
followAddress();
document.querySelector("main")?.append(widget);
