/** Pages get the catalog without its help, which is most of its bytes. Importing this puts the help back. */
import help from "../../../wasm/generated/catalog-help.json" with { type: "json" };
import { catalog } from "../../../wasm/src/entries/document.ts";

// The build lists the texts in the order in which this finds their places.
const texts = help.values();
JSON.stringify(catalog, function (this: { help?: string }, key, value: unknown) {
  if (key === "help") this.help = texts.next().value;
  return value;
});
