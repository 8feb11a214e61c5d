import { nextFrame } from "../../common/next-frame.ts";
import { Gatherer, type Subject } from "./gatherer.ts";

/** The first few frames are too uneven to show, and the next ones fade in. */
const unseenFrames = 4;
const fadingFrames = 12;
/** A machine whose frames all take longer than this keeps its ordinary picture. */
const slowMilliseconds = 250;

/** Gathers light over the picture that a view shows. Says whether it went on to the end, as it does if it `must`. */
export async function sharpen(
  subject: Subject,
  surface: () => CanvasRenderingContext2D,
  must: boolean,
): Promise<boolean> {
  const frames = subject.quality.gatheredFrames;
  const gatherer = new Gatherer(subject);
  try {
    await gatherer.prepare();
    let quickest = Infinity;
    while (gatherer.count < frames) {
      const start = performance.now();
      await Promise.all([gatherer.addFrame(), nextFrame(20)]);
      quickest = Math.min(quickest, performance.now() - start);
      if (gatherer.count < unseenFrames) continue;
      if (quickest > slowMilliseconds && !must) return false;
      await gatherer.show(surface, Math.min(1, (gatherer.count - unseenFrames + 1) / fadingFrames));
    }
    return true;
  } finally {
    gatherer.dispose();
  }
}
