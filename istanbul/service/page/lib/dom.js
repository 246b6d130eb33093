// Building elements. Strings only ever become text nodes, so users' text stays text.

/**
 * An element from "tag.class.class", its properties and its children.
 * @template {string} Selector
 * @param {Selector} selector @param {Record<string, any>} [properties] @param {Child[]} children
 * @returns {ElementOf<Selector>}
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const element = /** @type {any} */ (document.createElement(tag));
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, children);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return fill(element, children);
}

/** @param {Child} child @returns {(Node | string)[]} */
const flat = (child) => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : []);

/**
 * Replaces an element's children. False, null and "" are left out.
 * @template {Element} E @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...flat(children));
  return element;
}

const drawnFrom = new WeakMap();

/**
 * Redraws only if the data differs, so that a button is not replaced under a finger.
 * @param {Element} element @param {unknown} data @param {() => Child} build
 */
export function draw(element, data, build) {
  const now = JSON.stringify(data);
  if (drawnFrom.get(element) === now) return;
  drawnFrom.set(element, now);
  fill(element, build());
}

/** WebKit drops a click if the text under it is replaced. @param {Element} element @param {string} text */
export const relabel = (element, text) => draw(element, text, () => text);

/**
 * @param {string} classes @param {Child} label @param {(tap: Event) => unknown} onclick
 * @param {Record<string, any>} [properties]
 */
export function button(classes, label, onclick, properties = {}) {
  return h(`button.${classes}`, { type: "button", onclick, ...properties }, label);
}

/** A button that is on or off. @param {Child} label @param {boolean} isOn @param {() => unknown} run */
export const chip = (label, isOn, run) => button("chip", label, run, { "aria-pressed": isOn });

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** Nothing, if it has no content. @param {Child} title @param {Child[]} content */
export function section(title, ...content) {
  return flat(content).length > 0 && h("section", {}, h("h2", {}, title), content);
}
