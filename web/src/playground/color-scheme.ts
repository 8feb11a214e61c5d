import { recall, remember } from "./storage/preferences.ts";

const { style, dataset } = document.documentElement;

/** The empty text follows the system. */
function useColorScheme(scheme: string): void {
  style.colorScheme = dataset.theme = scheme;
}

export function restoreColorScheme(): void {
  useColorScheme(recall("theme") ?? "");
}

/** Switching back to what the system prefers follows the system again. */
export function switchColorScheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (style.colorScheme || system) === "dark" ? "light" : "dark";
  useColorScheme(next === system ? "" : next);
  remember("theme", style.colorScheme || undefined);
}
