// What programs rely on, one fact a line: exports and their members, commands and flags, and the element's surface.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { root } from "../../wasm/setup/shell.ts";
import { program } from "../../wasm/src/cli/program.ts";
import { presets } from "../../wasm/src/index.ts";
import { TerrainWidget } from "../../web/src/widget/element.ts";

const entries = ["wasm/src/index.ts", "web/src/widget/element-types.ts"].map((file) => join(root, file));

function typeFacts() {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const compilation = ts.createProgram(entries, {
    ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
    types: [],
  });
  const checker = compilation.getTypeChecker();
  const isOurs = (symbol) =>
    symbol.declarations?.some((node) => !node.getSourceFile().fileName.includes("node_modules"));

  // A line for each member of a union and for each parameter, so that adding one breaks no line.
  const describe = (type, path) => {
    const [call] = type.getNonNullableType().getCallSignatures();
    if (!call) return (type.isUnion() ? type.types : [type]).map((member) => `${path}: ${nameOf(member)}`);
    return [
      ...call.parameters.flatMap((parameter, index) =>
        describe(checker.getTypeOfSymbol(parameter), `${path}(${index})`),
      ),
      `${path}() gives ${nameOf(call.getReturnType())}`,
    ];
  };
  // A result's array is assignable to and from the plain one, as tests/package/types.test.ts shows.
  const nameOf = (type) =>
    checker
      .typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation)
      .replace(/\b(Float32|Uint8|Uint8Clamped)Result\b/g, "$1Array<ArrayBufferLike>");

  const factsOf = (exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (!(symbol.flags & ts.SymbolFlags.Type)) {
      // A value may come to be several things at once.
      const type = checker.getTypeOfSymbol(symbol);
      return (type.isIntersection() ? type.types : [type]).flatMap((part) => describe(part, exported.name));
    }
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (type.isUnion()) return describe(type, exported.name);
    const members = type.getProperties().filter(isOurs);
    return [
      `${exported.name} is a type`,
      ...members.flatMap((member) => describe(checker.getTypeOfSymbol(member), `${exported.name}.${member.name}`)),
    ];
  };
  return entries
    .flatMap((file) => checker.getExportsOfModule(checker.getSymbolAtLocation(compilation.getSourceFile(file))))
    .flatMap(factsOf);
}

function commandFacts() {
  return program.commands.flatMap((command) => [
    `esker ${command.name()}`,
    ...command.options.flatMap(({ short, long, required }) =>
      [short, long].filter(Boolean).map((flag) => `esker ${command.name()} ${flag}${required ? " VALUE" : ""}`),
    ),
  ]);
}

function elementFacts() {
  const folder = join(root, "web/src/widget");
  const source = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  source.push(readFileSync(join(root, "web/src/controls/theme.ts"), "utf8"));
  const found = (pattern) => Array.from(source.join("\n").matchAll(pattern), ([, name]) => name);
  return [
    ...TerrainWidget.observedAttributes.map((name) => `<esker-terrain ${name}>`),
    ...found(/var\((--esker-[\w-]+)/g).map((name) => `<esker-terrain> reads ${name}`),
    ...found(/\bpart="([\w -]+)"/g).flatMap((names) =>
      names.split(" ").map((name) => `<esker-terrain>::part(${name})`),
    ),
  ];
}

/** Whole declarations, since compiled programs rely on every member's place and every number. */
function cFacts() {
  const header = readFileSync(join(root, "core/include/esker/esker.h"), "utf8").replace(/^\s*(\/\/|#).*/gm, "");
  const declarations = header.match(/(?<=ESKER_API )[^;]+|ESKER_\w+ = \d+|struct \w+ \{[^}]+\}/g);
  return declarations.map((text) => `C ${text.replace(/\s+/g, " ")}`);
}

export function interfaceFacts() {
  const presetFacts = Object.keys(presets).map((name) => `preset ${name}`);
  return [...new Set([...typeFacts(), ...commandFacts(), ...elementFacts(), ...cFacts(), ...presetFacts])];
}
