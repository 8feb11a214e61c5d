import type { Answer, Note } from "./types.ts";

export function isAbout({ answers = [] }: Note, keys: string[]): boolean {
  return answers.some((answer) => Object.keys(answer).some((key) => keys.includes(key)));
}

/** What the user has chosen is no longer a guess. */
export function unsettled(notes: Note[], chosen: Answer): Note[] {
  const keys = Object.entries(chosen).flatMap(([key, value]) => (value === undefined ? [] : [key]));
  return notes.filter((note) => !isAbout(note, keys));
}

/** To four digits, but with every digit before the point. */
export function figure(value: number): string {
  const digits = Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 };
  return value.toLocaleString("en-US", digits);
}
