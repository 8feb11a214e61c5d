// Which terrains were left with their tree on show, so that a reload or a later visit returns an author to it.
import { recall, remember } from "./preferences.ts";

const mostTerrains = 50;

function terrains(): string[] {
  return recall("trees")?.split(" ") ?? [];
}

export function wasTreeOpen(terrain: string): boolean {
  return terrains().includes(terrain);
}

export function noteTreeOpen(terrain: string, isOpen: boolean): void {
  if (wasTreeOpen(terrain) === isOpen) return;
  const others = terrains().filter((other) => other !== terrain);
  remember("trees", (isOpen ? [terrain, ...others] : others).slice(0, mostTerrains).join(" ") || undefined);
}
