import { inlandWaterLayers } from "../../engine/paint-water.ts";
import { stlParts } from "../formats/stl.ts";
import { areaOf, defaultPrintSize, tilePath } from "../layout.ts";
import { adaptiveMesh } from "../mesh.ts";
import { readWhole, type Strip } from "../rasters.ts";
import { solidOf } from "../solid.ts";
import { step } from "../task.ts";
import { type Bundle, maxErrorOf, type Target, typed } from "./target.ts";

const mesh = "terrain.stl";
/** Under the lowest ground. */
const baseMillimetres = 3;

/** What all pieces share: their width, the millimetres of a metre, and the height at the top of the base. */
function modelOf({ doc: { world }, options, layout, heights }: Bundle): {
  width: number;
  scale: number;
  lowest: number;
} {
  const width = options.printSize ?? defaultPrintSize;
  const lowest = options.water ? Math.max(heights.range[0], world.seaLevel) : heights.range[0];
  return { width, scale: (width * layout.tiles) / world.size, lowest };
}

/** The ground, or the water where that lies on it. */
function withWater(strip: Strip, { doc, description }: Bundle): Float32Array {
  const [cover, level] = description.inlandWater ? inlandWaterLayers.map(strip.layer) : [];
  return strip.layer("height").map((height, i) => {
    const depth = Math.max(0, (level?.[i] ?? height) - height);
    return Math.max(doc.world.seaLevel, height + depth * (cover?.[i] ?? 0));
  });
}

export const stl: Target = {
  async writeTile(task, bundle, tile) {
    const { doc, layout, options, description } = bundle;
    const area = areaOf(layout, tile);
    const layers = ["height", ...(options.water && description.inlandWater ? inlandWaterLayers : [])];
    const heights = await readWhole(step(task, 0, 0.2), area, layers, (strip) =>
      bundle.heights.countBelow(options.water ? withWater(strip, bundle) : strip.layer("height")),
    );
    const top = await adaptiveMesh(step(task, 0.2, 0.9), heights, area, maxErrorOf(bundle));
    const { width, scale, lowest } = modelOf(bundle);
    const topAt = (index: number): number =>
      baseMillimetres + Math.max(0, (heights[index] ?? 0) - lowest) * doc.world.height * scale;
    const solid = solidOf(top, layout.resolution, width, topAt);
    await bundle.write(tilePath(layout, mesh, tile), await stlParts(task, solid));
  },

  instructions(bundle) {
    const { doc, layout } = bundle;
    const { width, scale, lowest } = modelOf(bundle);
    const lowestMetres = typed(lowest * doc.world.height);
    const millimetresPerMetre = typed(scale);
    return {
      files: { mesh },
      tileSizeMetres: doc.world.size / layout.tiles,
      settings: {
        printSize: width,
        baseMillimetres,
        millimetresPerMetre,
        lowestMetres,
        maxErrorMetres: maxErrorOf(bundle),
      },
      steps: [
        `Open ${tilePath(layout, mesh)} in your slicer. Units are millimetres: +X east, +Y north, +Z up.`,
        `It is a closed solid, ${width} mm square, at a scale of 1 to ${typed(1000 / scale)}. Its flat base is ${baseMillimetres} mm thick under a height of ${lowestMetres} m.`,
        "Heights are true to scale. For a bolder relief, scale Z alone in the slicer.",
        ...(layout.tiles > 1 ? ["Each piece starts at the origin. Side by side on a table, their edges match."] : []),
      ],
      objectAxes:
        `On the whole model an object stands ${millimetresPerMetre} * x mm from the west edge and ` +
        `${millimetresPerMetre} * z mm from the north edge, turned by +rotation about Z.`,
    };
  },
};
