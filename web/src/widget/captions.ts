const titles = new Map([
  ["3d", "3D"],
  ["walk", "Walk"],
  ["map", "Colour map"],
  ["tiles", "Tiles"],
  ["height", "Height"],
  ["moisture", "Moisture"],
  ["slope", "Slope"],
]);

export function titleOf(view: string): string {
  return titles.get(view) ?? view;
}

/** One for each pane, which may be empty. `sides` names the halves of a comparison. */
export function captionsOf(views: string[], labels: string[], sides = [""]): string[] {
  return views
    .flatMap((view) => sides.map((side) => [views.length > 1 && titleOf(view), side].filter(Boolean).join(" · ")))
    .map((caption, index) => labels[index] ?? caption);
}
