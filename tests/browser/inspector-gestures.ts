/** Finds controls through shadow roots, and works them by the events that a browser would send. */

const operable = 'input, select, textarea, button, [role="slider"]';
/** These change the document before their event returns, and bring no other control into view. */
const settingAtOnce = '[type="range"], [type="color"], [role="spinbutton"], [role="slider"], button.reset';

/** The enabled controls on show, by a key that outlasts a redraw. Each knows the pointer of the field that it is in. Pins are tested with the knobs. */
export function controlsIn(host) {
  const found = new Map();
  const visit = (parent, outer) => {
    for (const element of (parent.shadowRoot ?? parent).children) {
      if (element.hidden || element.disabled || element.matches(".pin")) continue;
      const pointer = element.dataset.adds ?? element.dataset.pointer ?? outer;
      if (!element.matches(operable)) {
        if (element.localName !== "svg") visit(element, pointer);
        continue;
      }
      const label = (element.ariaLabel ?? (element.closest("label") ?? element).textContent).trim();
      let key = `${pointer} "${label}"`;
      while (found.has(key)) key += "'";
      found.set(key, { element, pointer, label, setsAtOnce: element.matches(settingAtOnce) });
    }
  };
  visit(host, "");
  return found;
}

function enter(element, value) {
  element.value = value;
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}

let texts = 0;

/** Ways to work a control, to try in turn: one at its limit moves only the other way. */
export function gesturesFor(element) {
  const entering = (...values) => values.map((value) => () => enter(element, value));
  const pressing = (...keys) => keys.map((key) => () => element.dispatchEvent(new KeyboardEvent("keydown", { key })));
  if (element.matches('button, [type="checkbox"]')) return [() => element.click()];
  if (element.role === "slider") return pressing("ArrowLeft", "ArrowRight", "ArrowUp");
  if (element.localName === "select") {
    const { options, selectedIndex } = element;
    const others = [...options].slice(selectedIndex + 1).concat([...options].slice(0, selectedIndex));
    return entering(...others.filter((option) => !option.matches(":disabled")).map(({ value }) => value));
  }
  if (element.type === "range") {
    const [min, max] = [Number(element.min), Number(element.max)];
    return entering(...[0.37, 0.9, 0].map((share) => min + share * (max - min)));
  }
  if (element.type === "color") return entering("#123456");
  if (element.role !== "spinbutton") return entering(`Text${++texts}`);
  const value = Number(element.value);
  return entering(value + 1, value - 1, value * 0.9, value + 0.01);
}
