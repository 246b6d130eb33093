// Figures, bars and plain tables.

import { h, section } from "../lib/dom.js";
import { capital, own } from "../lib/text.js";

/** @param {Api["Figure"][]} figures */
export function drawFigures(figures) {
  const figure = (/** @type {Api["Figure"]} */ { label, value }) =>
    h(
      `div.card.${value.length > 6 ? "long" : ""}`,
      {},
      h("dt", {}, own(label)),
      h("dd", {}, own(value)),
    );
  return h("dl.figures", {}, figures.map(figure));
}

/** @param {Api["Ranking"]} ranking @param {(name: string) => string} hrefOf */
export function drawRanking({ title, kind, bars }, hrefOf) {
  return section(title, kind === "month" ? drawColumns(bars) : drawBars(bars, hrefOf));
}

/** @param {Api["Bar"][]} bars @param {(name: string) => string} [hrefOf] */
export function drawBars(bars, hrefOf) {
  const bar = (/** @type {Api["Bar"]} */ { name, share, text }) =>
    h(
      `${hrefOf ? "a" : "div"}.row.measure`,
      { href: hrefOf?.(name), "--share": share },
      h("span.grow", {}, own(name)),
      h("b", {}, text),
    );
  return h("div.rows", {}, bars.map(bar));
}

/** Bars that stand side by side, as for months. @param {Api["Bar"][]} bars */
function drawColumns(bars) {
  const column = (/** @type {Api["Bar"]} */ { name, share, text }) =>
    h(
      "div",
      { "--share": share, role: "img", "aria-label": `${name}: ${text}` },
      (bars.length <= 12 || share === 1) && h("small", {}, text),
    );
  const ends = [...new Set([bars[0], bars[bars.length - 1]])].map(({ name }) =>
    h("span", {}, name),
  );
  return h("div.card", {}, h("div.columns", {}, bars.map(column)), h("div.moments", {}, ends));
}

/** @param {string[]} header @param {string[][]} rows @param {boolean[]} [right] Which columns are numbers. */
export function drawTable(header, rows, right = header.map((_, index) => index > 0)) {
  const cells = (/** @type {string} */ tag, /** @type {string[]} */ texts) =>
    h(
      "tr",
      {},
      texts.map((text, index) => h(`${tag}.${right[index] ? "right" : ""}`, {}, own(text))),
    );
  const table = h(
    "table.plain",
    {},
    h("thead", {}, cells("th", header.map(capital))),
    h(
      "tbody",
      {},
      rows.map((row) => cells("td", row)),
    ),
  );
  return h("div.rows.scrolls", { tabIndex: 0, role: "region", "aria-label": "Table" }, table);
}
