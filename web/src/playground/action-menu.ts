const choosingKeys = /^(\S|Arrow.*|Page.*|Home|End)$/u;

/**
 * For the `keydown` of a `select` whose options do something. While it is closed, an arrow or a letter would choose an
 * option that nobody has seen yet, so they open it instead.
 */
export function openBeforeChoosing(event: KeyboardEvent): void {
  const select = event.target;
  if (!(select instanceof HTMLSelectElement) || event.ctrlKey || event.metaKey || !choosingKeys.test(event.key)) return;
  try {
    select.showPicker();
    event.preventDefault();
  } catch {
    // Safari cannot be asked to, and opens it for an arrow anyway.
  }
}
