/** "seaLevel" becomes "Sea level". */
export function wordsOf(key: string): string {
  const words = key.replace(/([a-z])([A-Z])/g, (_, end: string, start: string) => `${end} ${start.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A trapezoid's four points. */
export const cornerNames = ["Rise start", "Rise end", "Fall start", "Fall end"] as const;
