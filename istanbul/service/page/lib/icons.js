// Line drawings on a 24 by 24 grid.

import { button, svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  keyboard: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h.01M18 10h.01M8 14.5h8",
  play: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  chart: "M5 20v-8M12 20V4M19 20V9",
  shelf: "M3 20h18M5 20V6h4v14M9 20V9h4v11M15 9l3-1 3 12",
  again: "M20 12a8 8 0 11-2.5-5.8M20 4v5h-5",
  plus: "M12 5v14M5 12h14",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  note: "M4 5h16v11H10l-4 4v-4H4z",
  star: "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6L12 17.2l-5.3 2.9 1.1-6L3.4 9.9l6-.8z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** Without a `label` it is only an ornament. @param {IconName} name @param {string} [label] */
export function icon(name, label) {
  /** @type {Texts} */
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const attributes = { class: `glyph ${name}-glyph`, viewBox: "0 0 24 24", ...meaning };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/**
 * @param {IconName} name @param {string} label @param {() => unknown} run
 * @param {Record<string, any>} [properties]
 */
export function iconButton(name, label, run, properties = {}) {
  return button("icon", icon(name), run, { "aria-label": label, ...properties });
}
