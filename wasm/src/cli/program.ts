import { Command, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { targetNames } from "../export/layout.ts";
import * as parse from "./arguments.ts";
import * as run from "./commands.ts";
import { addImageFlags } from "./image-flags.ts";
import { defaultPort } from "./serve.ts";
import { complain } from "./terminal.ts";

export const program = new Command("esker")
  .description("Procedural terrain: render it, export it to a game engine, share it as a link.")
  .version(manifest.version)
  .exitOverride()
  .configureOutput({
    outputError: (text) =>
      complain(
        text
          .replace(/^error: /, "")
          .trimEnd()
          .replaceAll("\n", " "),
      ),
  })
  .addHelpText(
    "after",
    `
<doc> is a JSON file, - for standard input, a share link, a preset's name, or a
heightmap (PNG, JPEG, EXR, GeoTIFF, .hgt, .asc, .xyz or raw).

Examples:
  esker render island -o island.png --resolution 1025
  esker render island -o map.png --layer map --set Land.scale=5
  esker export island --for unreal -o island.zip

Exit codes: 0 done, 1 failed, 2 bad input, 130 interrupted.`,
  );

/** A command that takes a document, with the options that change or import it. */
function documentCommand(name: string, description: string, own: Option[] = []): Command {
  const command = program.command(name).description(description);
  for (const option of own) command.addOption(option);
  command
    .argument("<doc>", "JSON file, - for standard input, share link, preset or heightmap")
    .option("--seed <N>", "replace the document's seed", parse.whole)
    .option("--set <PATH=VALUE>", "replace a parameter, such as Land.scale=5; may be repeated", parse.assignments)
    .option("--threads <N>", "how many to use (default: every core, up to 16)", parse.positiveWhole);
  return addImageFlags(command);
}

function option<Value>(flags: string, help: string, parser?: (text: string) => Value): Option {
  return parser ? new Option(flags, help).argParser(parser) : new Option(flags, help);
}

documentCommand("render", "write one layer to a file", [
  option(
    "-o, --output <FILE>",
    ".f32, .r16, .raw, .png, .exr or .tif; .csv or .json for placed objects",
  ).makeOptionMandatory(),
  option("--resolution <N>", "samples across the map (default: 513)", parse.whole),
  option("--layer <L>", "any layer, map for colours, or map.normal (default: height)"),
  option("--window <X,Y,W,H>", "only these samples, which may lie outside the map", parse.sampleWindow),
  option("--range <MIN,MAX|auto>", "what 0 and 65535 stand for in 16 bits (default: 0,1)", parse.range),
  option("--metres", "write metres to .exr or .f32 (the heights in a .tif always are)"),
  option("--water", "paint rivers and lakes on the colour map"),
]).action(run.render);

documentCommand("export", "write everything that a game engine, a modeller, a 3D printer or a GIS needs", [
  option("--for <ENGINE>", targetNames.join(", "), parse.lowerCase(targetNames)).makeOptionMandatory(),
  option("-o, --output <DIR|FILE.zip>", "a folder or a zip").makeOptionMandatory(),
  option("--resolution <N>", "the side of each tile (default: one that suits the engine)", parse.whole),
  option("--tiles <N>", "cut the map into N by N tiles", parse.whole),
  option("--only <X,Y>", "write just this tile, counted from 0,0 in the north-west", parse.tileIndex),
  option("--overlap", "tiles share their edge samples (the default, except for godot and geotiff)"),
  option("--no-overlap", "tiles lie side by side"),
  option("--one-landscape", "unreal: grow the tiles until they make one valid landscape, for World Partition"),
  option("--toolbox", "unity: name and size the tiles for the Terrain Toolbox's batch import"),
  new Option("--layer <L>", "also write this layer, map or map.normal; may be repeated").argParser(parse.repeated),
  option("--water", "paint rivers and lakes on colour maps; stl: fill them and the sea"),
  option("--range <MIN,MAX|auto>", "the heights that 0 and 65535 stand for (default: auto)", parse.range),
  option("--max-error <METRES>", "how far a mesh may lie from the terrain", parse.decimal),
  option("--print-size <MM>", "stl: the width of each piece (default: 100)", parse.decimal),
]).action(run.exportBundle);

documentCommand("link", "print a share link", [
  option("--base <URL>", "the playground's address (default: $ESKER_PUBLIC_URL, or esker serve's)", parse.address),
]).action(run.link);

documentCommand("show", "print the canonical document").action(run.show);

program.command("presets").description("list the presets").action(run.listPresets);

program.command("schema").description("print the JSON Schema of documents").action(run.schema);

program
  .command("serve")
  .description("serve the playground on 127.0.0.1")
  .option("--port <N>", "0 picks a free one", parse.whole, defaultPort)
  .action(run.serve);
