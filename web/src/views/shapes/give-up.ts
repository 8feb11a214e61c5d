/** Until `signal` aborts, Escape and the key for Undo call `giveUp` and do nothing else, wherever the focus is. */
export function listenForGivingUp(signal: AbortSignal, giveUp: () => void): void {
  const listener = (event: KeyboardEvent): void => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (event.key !== "Escape" && !isUndo) return;
    event.preventDefault();
    giveUp();
  };
  addEventListener("keydown", listener, { signal, capture: true });
}
