import type { JobOptions } from "../../../../../wasm/src/entries/engine.ts";
import { clamp } from "../../common/numbers.ts";
import { checkPictureSize } from "../../common/sheet.ts";
import { contextLenders } from "../gl/context-lender.ts";
import { LightMaps } from "../light-maps.ts";
import { Governor, type Quality } from "../quality.ts";
import { Viewpoint } from "../viewpoint.ts";
import type { Shot, World } from "../world.ts";
import { Gatherer } from "./gatherer.ts";

/** Of the progress, what goes to sampling the ground. */
const samplingShare = 0.3;

/** Loads an empty world for a shot of any size, and draws it with gathered light as a PNG. Frees the world. */
export async function drawPicture(
  world: World,
  shot: Shot,
  seconds: number,
  { signal = new AbortController().signal, onProgress }: JobOptions,
): Promise<Blob> {
  const { width, height } = shot.size;
  checkPictureSize(width, height);
  signal.throwIfAborted();
  const lease = contextLenders.acquire();
  const lights = new LightMaps();
  const sheet = document.createElement("canvas");
  let gatherer: Gatherer | undefined;
  try {
    const quality = qualityFor(width * height, await lease.value.turn(({ software }) => software));
    await world.sketch(shot, { signal, draft: false });
    for (let pieces = 1; await world.grow(new Viewpoint(shot, world), quality, signal); pieces++) {
      // How many there will be is not known beforehand.
      onProgress?.((samplingShare * pieces) / (pieces + quality.mostChunks / 2));
    }

    const active = new Gatherer({ lender: lease.value, world, shot, quality, lights, seconds, signal });
    gatherer = active;
    await active.prepare();
    const report = (share: number): void =>
      onProgress?.(1 - (1 - samplingShare) * (1 - (active.count + share) / quality.gatheredFrames));
    while (active.count < quality.gatheredFrames) await active.addFrame(report);

    const context = Object.assign(sheet, shot.size).getContext("2d", { alpha: false });
    if (context) await active.show(() => context);
    const blob = context && (await new Promise<Blob | null>((resolve) => sheet.toBlob(resolve)));
    if (!blob) throw new Error(`The browser has no memory left for a picture of ${width} by ${height}.`);
    return blob;
  } finally {
    sheet.width = 0;
    for (const thing of [gatherer, lights, world]) thing?.dispose();
    lease.release();
  }
}

/** That of a still, with more chunks and objects for more pixels. Software too gets full detail, and takes its time. */
function qualityFor(pixels: number, software: boolean): Quality {
  const governor = new Governor();
  const best = governor.still();
  governor.meet(software);
  const { trianglePixels, gatheredFrames, piecePixels } = governor.still();
  const mostChunks = Math.round(best.mostChunks * clamp(Math.sqrt(pixels / 2e6), 1, 2.2));
  // Of the baked light, only the broad shade of valleys is used.
  const lightSide = pixels > 1e6 ? 1024 : 256;
  return { ...best, mostChunks, lightSide, trianglePixels, gatheredFrames, piecePixels };
}
