type Key = "theme" | "trees";

// Even naming a storage throws where the browser blocks it. These are conveniences, so that is no error.

export function recall(key: Key): string | undefined {
  try {
    return localStorage.getItem(`esker-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: Key, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`esker-${key}`);
    else localStorage.setItem(`esker-${key}`, value);
  } catch {
    // See above.
  }
}
