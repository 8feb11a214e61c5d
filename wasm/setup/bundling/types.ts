import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";
import { repository } from "./files.ts";

const libraryEntry = "wasm/src/index.ts";
const widgetEntry = "web/src/widget/element-types.ts";

/** Writes the declarations that the entry points reach into `lib/types/`, and the two files that lead to them. */
export async function bundleTypes(dist: string): Promise<void> {
  const { config } = ts.readConfigFile(join(repository, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, repository);
  const entries = [libraryEntry, widgetEntry].map((entry) => join(repository, entry));
  const program = ts.createProgram(entries, {
    ...options,
    types: [],
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
  });
  // A set that grows while it is walked.
  const reached = new Set(entries);
  for (const source of reached) {
    const text = declarationsOf(program, source);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (!/^\..*\.ts$/.test(fileName))
        throw new Error(`The public types of ${source} need "${fileName}", which the package does not ship.`);
      reached.add(resolve(dirname(source), fileName));
    }
    const file = join(dist, "lib/types", relative(repository, source).replace(/\.ts$/, ".d.ts"));
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text.replace(/("\.[^"\n]*)\.ts"/g, '$1.js"'));
  }
  const reference = (entry: string): string => `export * from "./types/${entry.replace(/\.ts$/, ".js")}";\n`;
  await writeFile(join(dist, "lib/index.d.ts"), reference(libraryEntry));
  await writeFile(join(dist, "lib/widget.d.ts"), reference(widgetEntry));
}

function declarationsOf(program: ts.Program, source: string): string {
  let text = "";
  program.emit(program.getSourceFile(source), (_, content) => {
    text = content;
  });
  if (!text) throw new Error(`No declarations could be made for ${source}.`);
  return text;
}
