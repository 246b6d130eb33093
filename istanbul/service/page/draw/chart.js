// A line chart. Its words are HTML, so that they keep their size and are never clipped.

import { fill, h, svg } from "../lib/dom.js";
import { figures, own } from "../lib/text.js";
import { seatClass } from "./seats.js";

// Lines differ in their dashes as well as their colour.
const DASHES = ["none", "8 4", "2 4", "12 4 2 4", "5 5", "16 5", "2 7"];

/** @param {Api["ChartCurve"]} curve @param {string} points */
function line({ seats }, points) {
  const dashes = DASHES[(seats[0] - 1) % DASHES.length];
  return svg("polyline", { class: seatClass(seats[0]), points, "stroke-dasharray": dashes });
}

/** The legend has the values at the moment that is touched. @param {Api["Chart"]} chart */
export function drawChart({ title, remark, curves, levels, moments, marks }) {
  const last = moments.length - 1;
  const x = (/** @type {number} */ index) => (100 * index) / (last || 1);
  const y = (/** @type {number} */ share) => 100 - 100 * share;
  const points = (/** @type {Api["ChartCurve"]} */ { values }) =>
    values.flatMap((share, index) => (share === null ? [] : [`${x(index)},${y(share)}`])).join(" ");
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    levels.map(({ share }) => svg("line", { x1: 0, x2: 100, y1: y(share), y2: y(share) })),
    marks.map((at) => svg("line", { class: "mark", x1: x(at), x2: x(at), y1: 0, y2: 100 })),
    curves.map((curve) => line(curve, points(curve))),
  );
  const [legend, cursor, moment] = [h("div.keys"), h("div.cursor"), h("b")];

  /** @param {number} index */
  function show(index) {
    cursor.style.left = `${x(index)}%`;
    fill(moment, moments[index]);
    const key = (/** @type {Api["ChartCurve"]} */ curve) => {
      const sample = svg(
        "svg",
        { viewBox: "0 0 28 4", "aria-hidden": "true" },
        line(curve, "0,2 28,2"),
      );
      return h("span", {}, sample, own(curve.name), h("b", {}, figures(curve.labels[index])));
    };
    fill(legend, curves.map(key));
  }
  const slider = h("input", {
    type: "range",
    max: last,
    value: last,
    "aria-label": `${title}: the moment to read`,
    oninput: () => show(slider.valueAsNumber),
  });
  show(last);
  const axis = levels.map(({ share, label }) =>
    h("span", { "--at": `${y(share)}%` }, figures(label)),
  );
  const widest = Math.max(...levels.map(({ label }) => label.length));
  return h(
    "section",
    {},
    h("h2", {}, title),
    h(
      "figure.chart.card",
      { "--digits": widest },
      h("div.axis", {}, axis),
      h("div.plot", {}, plot, cursor, slider),
      h("div.moments", {}, h("span", {}, moments[0]), moment),
      legend,
      remark && h("figcaption", {}, remark),
    ),
  );
}
