import { documentField } from "../document/catalog.ts";
import type { CanonicalDocument } from "../document/types.ts";
import type { Description } from "../engine/types.ts";

const finestGrid = documentField("world", "grid").max ?? 0;
/** Grid cells start to show once each spans this many samples. */
const tolerableRatio = 3;

export interface CoarseGrid {
  message: string;
  /** Absent when the grid is already the finest. */
  finerGrid?: number;
}

/** Says so if the document's grid filters run on a lattice much coarser than `resolution`. */
export function coarseGrid(
  doc: CanonicalDocument,
  { slowWork }: Description,
  resolution: number,
): CoarseGrid | undefined {
  const { grid } = doc.world;
  const ratio = (resolution - 1) / (grid - 1);
  const types = [...new Set(slowWork.filter(({ onGrid }) => onGrid).map(({ type }) => type))];
  if (types.length === 0 || ratio <= tolerableRatio) return undefined;

  const fact =
    `The ${new Intl.ListFormat("en").format(types)} ${types.length > 1 ? "filters run" : "filter runs"} ` +
    `on a grid of ${grid}, ${Math.round(ratio)} times coarser than this export's ${resolution} samples, ` +
    "so that detail will look soft.";
  if (grid >= finestGrid) return { message: `${fact} No grid is finer.` };
  let finerGrid = 3;
  while (finerGrid < Math.min(resolution, finestGrid)) finerGrid = 2 * finerGrid - 1;
  return {
    message: `${fact} A finer grid, world.grid=${finerGrid}, sharpens it. Large shapes stay, and small ones change.`,
    finerGrid,
  };
}
