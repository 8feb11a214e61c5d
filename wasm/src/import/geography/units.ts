export const foot = 0.3048;

const namedUnits: [RegExp, metres: number][] = [
  [/f(oo|ee)t|(^|[^a-z])(us|intl?|s|i)?ft(us|intl?)?($|[^a-z])/, foot],
  [/centimet|\bcm\b/, 0.01],
  [/millimet|\bmm\b/, 0.001],
  [/decimet|\bdm\b/, 0.1],
  [/kilomet|\bkm\b/, 1000],
  [/fathom/, 6 * foot],
  [/yard|\byd\b/, 3 * foot],
  [/\binch/, foot / 12],
  [/met(er|re|ro)|\bm\b|\bma?sl\b/, 1],
];

/** The metres of the unit that some words name, as in "US survey foot" or "elev_ft". */
export function metresOfUnit(words = ""): number | undefined {
  const plain = words.toLowerCase().replaceAll("_", " ");
  return namedUnits.find(([pattern]) => pattern.test(plain))?.[1];
}

export function isFoot(metres = 0): boolean {
  return Math.abs(metres / foot - 1) < 1e-4;
}
