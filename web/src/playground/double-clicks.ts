/** These are meant to be pressed in a run, as Undo is. */
const repeatable = "[data-repeats], [aria-pressed]";

function pressedBy(event: Event): Element | undefined {
  return event
    .composedPath()
    .find((step): step is Element => step instanceof Element && step.matches("button, [role=option]"));
}

/**
 * Makes a double click on a button within `root` one press. The first half changes what lies under the pointer, so the
 * second would delete the next row too, close the dialog that has just opened, or hit whatever that was covering.
 */
export function pressOncePerDoubleClick(root: HTMLElement): void {
  let first: Element | undefined;
  const filter = (event: MouseEvent): void => {
    if (event.detail === 1 && event.type === "mousedown") first = pressedBy(event);
    if (event.detail !== 2 || !first || (first.matches(repeatable) && first === pressedBy(event))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click", "dblclick"] as const)
    root.addEventListener(type, filter, { capture: true });
}
