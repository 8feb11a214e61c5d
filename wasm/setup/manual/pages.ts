import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { repository } from "../bundling/files.ts";
import { type ManualPage, renderPage } from "./markdown.ts";

type Chapter = [title: string, pages: ManualPage[]];

/** The order of the contents. A page that is not named here joins the reference. */
const outline: [title: string, names: string[]][] = [
  ["Start", ["installing", "tutorial", "playground", "drawing", "views"]],
  ["Shape", ["techniques", "erosion", "erosion-1", "landforms", "placing", "shapes", "importing"]],
  ["Share", ["embedding", "hosting", "engines", "native"]],
  ["Reference", ["documents", "operators", "api", "command-line", "performance", "stability"]],
  ["Contribute", ["contributing", "architecture", "storage"]],
];

/** Renders every page of docs/ into the folder, with a front page and the pictures. */
export async function bundleManual(folder: string): Promise<void> {
  const docs = join(repository, "docs");
  const files = (await readdir(docs)).filter((file) => file.endsWith(".md")).sort();
  const pages = await Promise.all(
    files.map(async (file) => renderPage(file.slice(0, -3), await readFile(join(docs, file), "utf8"))),
  );
  const chapters = chaptersOf(pages);
  await mkdir(folder, { recursive: true });
  await cp(docs, folder, { recursive: true, filter: (file) => !file.endsWith(".md") });
  await cp(join(repository, "web/src/site/manual/manual.css"), join(folder, "manual.css"));
  for (const page of [frontPage(chapters), ...pages]) {
    await writeFile(join(folder, `${page.name}.html`), layOut(page, chapters));
  }
}

function chaptersOf(pages: ManualPage[]): Chapter[] {
  const listed = outline.flatMap(([, names]) => names);
  return outline.map(([title, names]) => [
    title,
    [
      ...names.flatMap((name) => pages.filter((page) => page.name === name)),
      ...pages.filter((page) => title === "Reference" && !listed.includes(page.name)),
    ],
  ]);
}

function frontPage(chapters: Chapter[]): ManualPage {
  const summary = "Shape terrain with sliders, share it as a link, put it in a page, or take it into a game engine.";
  const card = (page: ManualPage): string =>
    `<a class="card" href="${page.name}.html"><strong>${page.title}</strong>${page.summary}</a>`;
  const html = `<h1>Procedural terrain, live in the browser</h1>
<p>${summary}</p>
<esker-terrain preset="island" view="3d" controls="Land.scale, Edge.power, seed"
  alt="An island in the sea"></esker-terrain>
${chapters.map(([title, pages]) => `<h2>${title}</h2><div class="cards">${pages.map(card).join("\n")}</div>`).join("\n")}`;
  return { name: "index", title: "Overview", summary, sections: [], html };
}

function contents(current: ManualPage, chapters: Chapter[]): string {
  const sections = current.sections.map(({ id, title }) => `<li><a href="#${id}">${title}</a></li>`).join("");
  const entry = (page: ManualPage): string =>
    page === current
      ? `<li><a href="${page.name}.html" aria-current="page">${page.title}</a><ul class="sections">${sections}</ul></li>`
      : `<li><a href="${page.name}.html">${page.title}</a></li>`;
  return chapters.map(([title, pages]) => `<p>${title}</p><ul>${pages.map(entry).join("")}</ul>`).join("\n");
}

function layOut(page: ManualPage, chapters: Chapter[]): string {
  const order = chapters.flatMap(([, pages]) => pages);
  const next = order[order.indexOf(page) + 1];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="${page.summary}">
<title>${page.title} · Esker manual</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<script type="module" src="manual.js"></script>
</head>
<body>
<header><a class="skip" href="#content">Skip to the text</a><div class="bar">
<a class="brand" href="index.html"><img src="../icon.svg" alt="" width="26" height="26">Esker <span>Manual</span></a>
<a class="button" href="../">Open the playground</a>
</div></header>
<div class="columns">
<nav aria-label="Contents"><details class="contents" open><summary>Contents</summary>
${contents(page, chapters)}
</details></nav>
<main id="content">
${page.html}
<footer><a href="../third-party-notices.txt">Licences</a>${next ? `<a href="${next.name}.html">Next: ${next.title}</a>` : ""}</footer>
</main>
</div>
</body>
</html>
`;
}
