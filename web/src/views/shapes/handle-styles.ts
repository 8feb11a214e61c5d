import { css } from "lit";

export const handleStyles = css`
  :host { --reach: 24px; --mark: #ffd24d; }
  @media (pointer: coarse) { :host { --reach: 36px; } }
  .faint { opacity: 0.6; }
  .faint .line, .ring { stroke-dasharray: 2 5; }
  .faint .edge { stroke-width: 2.5; opacity: 0.5; }
  .dotted .edge, .dotted .line { stroke-dasharray: 0.5 10; }
  .faint:hover { opacity: 1; }
  .pick { stroke: transparent; stroke-width: calc(var(--reach) * 0.7); pointer-events: stroke; cursor: pointer; }
  .stalk { stroke: var(--mark); }
  .handle {
    position: absolute;
    display: grid;
    place-items: center;
    width: var(--reach);
    height: var(--reach);
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    translate: -50% -50%;
    pointer-events: auto;
    touch-action: none;
    cursor: move;
  }
  :host([simple]) .handle { touch-action: pan-y; }
  .handle::before {
    content: "";
    width: 11px;
    height: 11px;
    border-radius: 50%;
    background: #fff;
    box-shadow: 0 0 0 1.5px rgb(14 18 24 / 0.7);
    forced-color-adjust: none;
  }
  .handle:hover::before { scale: 1.25; }
  .handle:focus-visible::before { outline: 2px solid #fff; outline-offset: 3px; }
  .chosen::before, .scale::before { background: var(--mark); }
  .between { cursor: copy; }
  .between::before { width: 6px; height: 6px; opacity: 0.75; }
  .scale::before { width: 9px; height: 9px; border-radius: 2px; }
  .height { cursor: ns-resize; }
  .width { cursor: ew-resize; }
  .scale span {
    position: absolute;
    bottom: calc(50% + 9px);
    padding: 1px 5px;
    border-radius: 5px;
    background: rgb(18 23 29 / 0.78);
    color: #f4f6f8;
    font-size: 11px;
    white-space: nowrap;
    pointer-events: none;
  }
  .width span { top: calc(50% + 9px); bottom: auto; }
`;
