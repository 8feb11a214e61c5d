import { followDrag } from "../../views/common/touch.ts";
import { canMove, type Placement } from "../editing/structure.ts";

export interface Drop {
  target: string;
  placement: Placement;
}

interface DragHost {
  root: ShadowRoot;
  scroller: HTMLElement;
  /** Told where the item would land, whenever that may have changed. */
  hover(drop: Drop | undefined): void;
  finish(drop: Drop | undefined): void;
}

const startPixels = 6;
const scrollMargin = 28;

/** A row's top quarter means before it, its bottom quarter after it, and its middle inside it, where each is allowed. */
export function placementAt(from: string, target: string, shareDown: number): Placement | undefined {
  const beside = shareDown < 0.5 ? "before" : "after";
  const choices: Placement[] = Math.abs(shareDown - 0.5) < 0.25 ? ["inside", beside] : [beside, "inside"];
  return choices.find((placement) => canMove(from, target, placement));
}

/** Follows one press on a row. Pointer events, unlike the browser's own dragging, also work by touch. */
export function dragRow(press: PointerEvent, from: string, host: DragHost): void {
  const listening = new AbortController();
  const { signal } = listening;
  let started = false;
  let drop: Drop | undefined;

  const move = ({ clientX, clientY }: PointerEvent): void => {
    started ||= Math.hypot(clientX - press.clientX, clientY - press.clientY) > startPixels;
    if (!started || signal.aborted) return;
    const { top, bottom } = host.scroller.getBoundingClientRect();
    if (clientY < top + scrollMargin) host.scroller.scrollTop -= 10;
    if (clientY > bottom - scrollMargin) host.scroller.scrollTop += 10;
    const row = host.root.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-item]");
    const target = row?.dataset.item;
    const box = row?.getBoundingClientRect();
    const placement = target && box && placementAt(from, target, (clientY - box.top) / box.height);
    drop = target && placement ? { target, placement } : undefined;
    host.hover(drop);
  };
  const end = (landing: Drop | undefined): void => {
    listening.abort();
    if (started) host.finish(landing);
  };
  followDrag(press, move);
  addEventListener("pointerup", () => end(drop), { signal });
  addEventListener("pointercancel", () => end(undefined), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(undefined), { signal });
}
