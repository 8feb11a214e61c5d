import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { repository } from "../../../wasm/setup/bundling/files.ts";

/** The text under a heading in docs/, up to the next heading. */
export async function sectionOf(page: string, heading: string): Promise<string> {
  const sections = (await readFile(join(repository, "docs", page), "utf8")).split(/\n#{2,} /);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  if (!section) throw new Error(`${page} has no section "${heading}".`);
  return section;
}

/** Writes each titled code block to the file of that name, after whatever `preludes` has for it. */
export async function writeExamples(section: string, folder: string, preludes: Record<string, string> = {}) {
  const files = { ...preludes };
  for (const [, name, text] of section.matchAll(/```\w+ title="(.+)"\n([\s\S]+?)^```/gm)) {
    files[name] = (files[name] ?? "") + text;
  }
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  return files;
}
