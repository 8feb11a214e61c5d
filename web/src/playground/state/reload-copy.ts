// Chromium drops `history.state` if the address is rewritten while a reload is under way, and loads the address from
// before. The address follows each edit after a pause, so a reload soon after one does just that. The tab keeps a copy.

const key = "esker-entry";

/** Undefined when the tab moves to an entry that the playground has not written. */
export function keepForReload(entry: { state: object; hash: string } | undefined): void {
  try {
    if (entry) sessionStorage.setItem(key, JSON.stringify(entry));
    else sessionStorage.removeItem(key);
  } catch {
    // Full or blocked. The history entry is enough for every other reload.
  }
}

/** Gives the history entry back what a reload took from it. */
export function restoreAfterReload(): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const copy = navigation?.type === "reload" && history.state === null && sessionStorage.getItem(key);
    if (copy) {
      const { state, hash } = JSON.parse(copy);
      history.replaceState(state, "", location.pathname + location.search + hash);
    }
  } catch {
    // Blocked. The address then opens as any link does.
  }
  keepForReload(undefined);
}
