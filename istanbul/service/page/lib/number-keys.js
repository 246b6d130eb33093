// A keypad for a number or a sum. Phones' own lack a minus and a plus.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";

const KEYS = [..."789⌫456+123-.0"];
/** @type {Texts} */
const NAMES = { "⌫": "Erase", "+": "Plus", "-": "Minus", ".": "Decimal point" };

/**
 * The keys pressed so far, with one more. Over an `isOld` value, a digit starts afresh.
 * @param {string} keys @param {string} key @param {boolean} isOld
 */
export function pressed(keys, key, isOld) {
  if (key === "⌫") return keys.slice(0, -1);
  if (!"+-".includes(key)) return (isOld ? "" : keys) + key;
  return keys.endsWith(key) ? keys.slice(0, -1) : keys.replace(/[+-]$/, "") + key;
}

/** What the keys come to: a minus that no number follows changes the sign of the one before it. @param {string} keys */
export function valueOf(keys) {
  return keys.replace(/([+-]?)([\d.]+)-$/, (_, sign, number, at) =>
    sign === "-" ? (at ? "+" : "") + number : `-${number}`,
  );
}

/** @param {(key: string) => void} press @param {Child} last The key that ends a number. */
export function numberKeys(press, last) {
  const key = (/** @type {string} */ text) =>
    button("key", text === "⌫" ? icon("erase") : text.replace("-", "−"), () => press(text), {
      "aria-label": NAMES[text],
      "data-repeats": text,
    });
  return h("div.number-keys", {}, KEYS.map(key), last);
}
