import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { repository } from "./files.ts";

/** Comlink is also inside the prebuilt worker, which the bundler only copies. */
const alwaysShipped = [join(repository, "node_modules/comlink")];
const nativeLicences = join(repository, "wasm/setup/bundling/licences");

/** The licence of every library in the WebAssembly, and of every package that one of these modules belongs to. */
export async function noticesFor(modules: string[]): Promise<string> {
  const packageOf = (id: string): string[] =>
    /^(?!\0).*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/"))?.slice(0, 1) ?? [];
  const folders = [...new Set([...alwaysShipped, ...modules].flatMap(packageOf))].sort();
  const native = (await readdir(nativeLicences)).sort().map(async (file) => {
    return notice(file.replace(/\.txt$/, ""), await readFile(join(nativeLicences, file), "utf8"));
  });
  const notices = await Promise.all([...native, ...folders.map(noticeOfPackage)]);
  return ["Esker is under the MIT licence. It includes the following software.\n", ...notices].join("\n");
}

async function noticeOfPackage(folder: string): Promise<string> {
  const manifest = await readFile(join(folder, "package.json"), "utf8");
  const { name, version, license, author } = JSON.parse(manifest) as Record<string, unknown>;
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  const stated = `The package has no licence file. It states the licence ${license} and the author ${JSON.stringify(author)}.`;
  return notice(`${name} ${version}`, texts.join("\n") || stated);
}

function notice(title: string, text: string): string {
  return `${"=".repeat(80)}\n${title}\n\n${text.trim()}\n`;
}
