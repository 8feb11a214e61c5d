import { cp, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { escapeHtml } from "../manual/markdown.ts";
import { bundleManual } from "../manual/pages.ts";
import { digestOf, filesIn, repository } from "./files.ts";
import { noticesFor } from "./notices.ts";
import { assetsFolder, bundleForBrowsers } from "./vite.ts";

const web = join(repository, "web");
const noticesFile = "third-party-notices.txt";

/**
 * Writes the whole site, and gives the paths of the modules that went in. On the way it can leave a copy without
 * manual and service worker in `widgetDir`: the widget, with a playground for "Open in playground" to open.
 */
export async function bundleSite(outDir: string, widgetDir?: string): Promise<string[]> {
  const entries = {
    index: join(web, "index.html"),
    embed: join(web, "embed.html"),
    "esker-widget": join(web, "src/widget/index.ts"),
    "manual/manual": join(web, "src/site/manual/main.ts"),
  };
  const modules = await bundleForBrowsers({ root: web, entries, outDir });
  await writeFile(join(outDir, noticesFile), await noticesFor(modules));
  await addToHead(outDir, `<meta name="esker-public-url" content="${escapeHtml(publicUrl())}">`);
  if (widgetDir) await cp(outDir, widgetDir, { recursive: true, filter: (file) => file !== join(outDir, "manual") });
  await addToHead(outDir, '<meta name="esker-site" content="whole">');
  await bundleManual(join(outDir, "manual"));
  await bundleServiceWorker(outDir);
  await cp(join(web, "src/site/_headers"), join(outDir, "_headers"));
  return modules;
}

export function publicUrl(): string {
  const address = process.env.ESKER_PUBLIC_URL?.trim() ?? "";
  if (address && !(/^https?:\/\//.test(address) && URL.canParse(address))) {
    throw new Error(`ESKER_PUBLIC_URL must be a whole address, such as https://example.org/esker/, not "${address}".`);
  }
  return address;
}

async function addToHead(outDir: string, tag: string): Promise<void> {
  const file = join(outDir, "index.html");
  await writeFile(
    file,
    (await readFile(file, "utf8")).replace("</head>", () => `  ${tag}\n  </head>`),
  );
}

/** The worker's bytes hold a digest of the site, which is how a browser notices a new release. */
export async function bundleServiceWorker(outDir: string): Promise<void> {
  const files = (await filesIn(outDir)).filter((file) => file !== "service-worker.js" && file !== "_headers");
  const isPicture = (file: string): boolean => file.startsWith("manual/images/");
  const release = {
    id: await digestOf(outDir, files),
    assets: `${assetsFolder}/`,
    needed: files.filter((file) => !isPicture(file)).map(encodeURI),
    pictures: files.filter(isPicture).map(encodeURI),
  };
  await build({
    input: join(web, "src/site/service-worker.ts"),
    output: {
      file: join(outDir, "service-worker.js"),
      format: "iife",
      intro: `const release = ${JSON.stringify(release)};`,
    },
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const outDir = process.argv[2];
  if (!outDir) throw new Error("Usage: tsx wasm/setup/bundling/site.ts OUTDIR");
  await bundleSite(resolve(outDir));
}
