import type { Command } from "commander";
import {
  type Answer,
  byteOrders,
  channelNames,
  encodings,
  fills,
  fits,
  groundUnits,
  type ImportOptions,
  type PlacingOptions,
  sampleTypes,
  units,
} from "../import/types.ts";
import * as parse from "./arguments.ts";

export interface ImageFlags
  extends Omit<ImportOptions, "width" | "height" | "noData">,
    Omit<PlacingOptions, "mapSize" | "rescale"> {
  size?: { width: number; height: number };
  nodata?: number;
}

export function addImageFlags(command: Command): Command {
  return command
    .optionsGroup("When <doc> is a heightmap:")
    .option("--size <WxH>", "the size of a raw file", parse.size)
    .option("--type <TYPE>", `of a raw file: ${sampleTypes.join(", ")}`, parse.lowerCase(sampleTypes))
    .option("--byte-order <ORDER>", `of a raw file: ${byteOrders.join(" or ")}`, parse.lowerCase(byteOrders))
    .option("--flip", "the first row is the south edge")
    .option("--channel <NAME>", `use only one of ${channelNames.join(", ")}`, parse.lowerCase(channelNames))
    .option("--encoding <NAME>", `how colours stand for heights: ${encodings.join(", ")}`, parse.lowerCase(encodings))
    .option("--band <N>", "of a TIFF with several, counted from 1", parse.positiveWhole)
    .option("--nodata <VALUE>", "the value that marks cells with no data", parse.decimal)
    .option("--fill <HOW>", `what those cells get: ${fills.join(", ")}`, parse.lowerCase(fills))
    .option("--unit <UNIT>", `what the values are: ${units.join(", ")}`, parse.lowerCase(units))
    .option("--ground-unit <UNIT>", `what the coordinates are: ${groundUnits.join(", ")}`, parse.lowerCase(groundUnits))
    .option("--span <MIN,MAX>", "the metres that black and white stand for", parse.span)
    .option("--shrink <N>", "reduce it so that no side is longer", parse.whole)
    .option("--fit <HOW>", "if it is oblong: cover (crop it; the default), contain or stretch", parse.lowerCase(fits))
    .option("--crop-at <SHARE>", "from 0, the west or north end, to 1 (default: 0.5)", parse.share)
    .option("--sea-level <METRES|none>", "where the water stands (default: judged from the heights)", parse.levelOrNone)
    .option("--add-detail", "erode gullies finer than its cells, and keep its shape");
}

function given<Options extends object>(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;
}

export function readingOptionsOf(flags: ImageFlags): ImportOptions {
  const { size, type, byteOrder, flip, channel, encoding, band, nodata, fill, unit, groundUnit, span, shrink } = flags;
  return given({
    ...size,
    type,
    byteOrder,
    flip,
    channel,
    encoding,
    band,
    noData: nodata,
    fill,
    unit,
    groundUnit,
    span,
    shrink,
  });
}

export function placingOptionsOf({ fit, cropAt, seaLevel, addDetail }: ImageFlags): PlacingOptions {
  return given({ fit, cropAt, seaLevel, addDetail });
}

export function hasImageFlags(flags: ImageFlags): boolean {
  return Object.keys({ ...readingOptionsOf(flags), ...placingOptionsOf(flags) }).length > 0;
}

/** An answer as it would be typed. */
export function asFlags(answer: Answer): string {
  if (answer.width) return `--size ${answer.width}x${answer.height}`;
  if (answer.mapSize) return `--set world.size=${answer.mapSize}`;
  if (answer.noData !== undefined) return `--nodata=${answer.noData}`;
  const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  return Object.entries(answer)
    .map(([key, value]) => `${flagOf(key)} ${value}`)
    .join(" ");
}
