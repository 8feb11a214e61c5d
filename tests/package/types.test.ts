import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "../../wasm/setup/shell.ts";

test("old and everyday programs compile against the package's types, under the strictest settings", () => {
  const files = ["first-release.ts", "everyday.ts"].map((name) => join(root, "tests/package/programs", name));
  const program = ts.createProgram(files, {
    strict: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    declaration: true,
    skipDefaultLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
  });
  const faults = ts
    .getPreEmitDiagnostics(program)
    .map((fault) => ts.formatDiagnostic(fault, ts.createCompilerHost({})));
  expect(faults).toEqual([]);
});
