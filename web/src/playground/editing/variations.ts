import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { positionOf, turnKnob, type WiredKnob, wireKnobs } from "../../controls/knobs.ts";
import { clamp } from "../../views/common/numbers.ts";

/** How far a knob may move, as a share of its travel. */
const mostNudge = 0.35;

/** Those that a small map shows. The light and the mist are left as they are. */
export function nudgeableKnobs(doc: CanonicalDocument): WiredKnob[] {
  return wireKnobs(doc).filter(({ ties }) => ties.some(({ pointer }) => !pointer.startsWith("/view/")));
}

/** A random position near each knob's own. One at its end moves inwards, and so still moves. */
export function nudgedPositions(doc: CanonicalDocument, knobs: WiredKnob[], random = Math.random): number[] {
  return knobs.map((knob) => {
    const position = clamp(positionOf(doc, knob), 0, 1);
    const [low, high] = [Math.max(0, position - mostNudge), Math.min(1, position + mostNudge)];
    return low + (high - low) * random();
  });
}

export function withPositions(doc: CanonicalDocument, knobs: WiredKnob[], positions: number[]): CanonicalDocument {
  return knobs.reduce((result, knob, index) => turnKnob(result, knob, positions[index] ?? 0), doc);
}
