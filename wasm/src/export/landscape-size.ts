// An Unreal landscape is a square of components. Each has 1 or 2 sections a side, and a section has 2ⁿ - 1 quads.
import { EskerError } from "../errors.ts";
import { grouped } from "./limits.ts";

export interface LandscapeSize {
  quads: number;
  sections: number;
  components: number;
}

/** Components a side: the most that Epic recommends, and the most that the editor takes by default. */
const components = { advised: 32, most: 256 };
const largeSections = [63, 127, 255];
const smallSections = [31, 15, 7];

function componentShapes(sectionSizes: number[]): Omit<LandscapeSize, "components">[] {
  return sectionSizes.flatMap((quads) => [2, 1].map((sections) => ({ quads, sections })));
}

const excessOf = (size: LandscapeSize): number => Math.max(0, size.components - components.advised);

/** How a landscape with this many samples a side is built, if one can be. */
export function landscapeSizeOf(side: number): LandscapeSize | undefined {
  return componentShapes([...largeSections, ...smallSections])
    .map((shape) => ({ ...shape, components: (side - 1) / (shape.quads * shape.sections) }))
    .filter((size) => Number.isInteger(size.components) && size.components <= components.most)
    .sort((a, b) => excessOf(a) - excessOf(b))[0];
}

/** A side, not below `least`, at which equal tiles laid side by side make one landscape of few components. */
export function landscapeTileSide(least: number, tiles: number): number {
  const [best] = componentShapes(largeSections)
    .flatMap((shape) => {
      const quads = shape.quads * shape.sections;
      const side = Array.from({ length: quads }, (_, i) => least + i).find((each) => (each * tiles - 1) % quads === 0);
      return side === undefined ? [] : [{ ...shape, side, components: (side * tiles - 1) / quads }];
    })
    .filter((size) => size.components <= components.most)
    .sort((a, b) => excessOf(a) - excessOf(b) || a.side - b.side);
  if (best) return best.side;
  throw new EskerError(
    `${tiles} tiles of ${least} make ${grouped(tiles * least)} samples a side, and no one landscape of at most ` +
      `${components.most} components a side can be cut that way. Use fewer or smaller tiles.`,
    "/oneLandscape",
  );
}
