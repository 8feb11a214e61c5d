/** The items of an attribute that is a JSON array, or a list with commas. Throws a SyntaxError on broken JSON. */
export function itemsOf(text: string | null): unknown[] {
  if (text?.trimStart().startsWith("[")) return JSON.parse(text) as unknown[];
  return (text ?? "")
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Spaces also separate views, but only around built-in names, since a layer's name may hold spaces. */
export function viewsOf(text: string | null): string[] {
  const builtIn = /^(3d|walk|map|tiles|height|moisture|slope|biome)$/i;
  const views = itemsOf(text).flatMap((item) => {
    const words = String(item).split(/\s+/);
    const spaced =
      words.some((word) => builtIn.test(word)) && words.every((word) => builtIn.test(word) || word.includes("."));
    return spaced ? words : [String(item)];
  });
  return views.length > 0 ? views.map((view) => (/^3d$/i.test(view) ? "3d" : view)) : ["3d"];
}

/** How many knobs `controls="knobs"` keeps room for. */
export const knobRows = 6;

/** The rows to keep free for these controls. How many knobs there are is not known before the terrain has come. */
export function rowsFor(controls: unknown[]): number {
  return controls.length + (controls.includes("knobs") ? knobRows - 1 : 0);
}
