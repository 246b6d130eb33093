// Building elements. Strings only ever become text nodes, so users' text stays text.

/** An element from "tag.class.class", its properties and its children. */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

/** Replaces an element's children. False, null and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child));
  return element;
}

const drawnFrom = new WeakMap();

/** Redraws only if the data differs, so that a button is not replaced under a finger. */
export function draw(element, data, build) {
  const now = JSON.stringify(data);
  if (drawnFrom.get(element) === now) return;
  drawnFrom.set(element, now);
  fill(element, build());
}

export function button(classes, label, onclick, properties = {}) {
  return h(`button.${classes}`, { type: "button", onclick, ...properties }, label);
}

/** Somebody's own words, which may run from right to left. */
export const own = (text) => h("bdi", {}, text);

const RIGHT_TO_LEFT = "[\\u0590-\\u08ff]";
const SPECIAL = new RegExp(`(\`[^\`]+\`|${RIGHT_TO_LEFT}(?:[ \\u200c]?${RIGHT_TO_LEFT})*)`);

/** A sentence of the service's: `notation` is set apart, and a name keeps its own direction. */
export function prose(text) {
  const special = (part) => (part[0] === "`" ? h("code", {}, part.slice(1, -1)) : own(part));
  return text.split(SPECIAL).map((part, index) => (index % 2 ? special(part) : part));
}

/** Changes such as "-1 card, +2 coins", which break only between two of them. */
export const changes = (text) => prose(text.replace(/([+-]\d+) /g, "$1\u00a0"));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

export function notationInput(properties) {
  const plain = { autocapitalize: "off", autocomplete: "off", spellcheck: false, maxLength: 2000 };
  return h("input.notation", { type: "text", enterKeyHint: "done", ...plain, ...properties });
}

/** A sheet that rises from the bottom. `build` gets the function that closes it. */
export function dialog(title, build) {
  const sheet = h("dialog", { "aria-label": title, onclose: () => sheet.remove() });
  const close = () => sheet.close();
  sheet.addEventListener("click", (event) => event.target === sheet && close());
  const heading = h(
    "div.heading",
    {},
    h("h2", {}, title),
    button("icon", "✕", close, { "aria-label": "Close" }),
  );
  document.body.append(fill(sheet, h("div.sheet", {}, heading, build(close))));
  sheet.showModal();
}

/** A form that stays open, and shows why, if `submit` throws. */
export function form(action, submit, ...children) {
  const error = h("p.error", { role: "alert" });
  const go = h("button.primary", { type: "submit" }, action);
  async function onsubmit(event) {
    event.preventDefault();
    go.disabled = true;
    try {
      await submit();
    } catch (failure) {
      fill(error, capital(failure.message));
    }
    go.disabled = false;
  }
  return h("form", { onsubmit }, children, error, go);
}
