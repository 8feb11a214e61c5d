/** The parts of a document's `view` that are the author's work, and not only where they were looking. */
export const scenery = ["sun", "water", "air", "mist", "backdrop"] as const;
