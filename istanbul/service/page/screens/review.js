// How a game went: its charts, and what the review finds.

import { drawChart } from "../draw/chart.js";
import { drawTable } from "../draw/tables.js";
import { hashOf } from "../lib/address.js";
import { ask, pathOf } from "../lib/api.js";
import { h, section } from "../lib/dom.js";
import { frame, loadInto } from "../lib/frame.js";
import { dotted, prose } from "../lib/text.js";

/** @type {Show} */
export function showReview(root, { game }, signal) {
  const { main, setTitle } = frame(root, signal, { title: "Review", back: { game } });

  /** @param {Api["Item"]} item */
  function drawItem({ text, turn, moment }) {
    const words = h("span.grow", {}, moment && h("small", {}, moment), prose(text));
    return turn === null
      ? h("div.row", {}, words)
      : h("a.row", { href: hashOf({ game, turn: `${turn}` }) }, words);
  }

  /** @param {Api["Section"]} found */
  function drawSection({ title, items, table: [header, ...rows] }) {
    const table = header && drawTable(header, rows);
    return section(title, table, items.length > 0 && h("div.rows", {}, items.map(drawItem)));
  }

  loadInto(main, async () => {
    /** @type {Api["GameReview"]} */
    const { title, verdict, charts, sections, notes } = await ask(pathOf(game, "review"));
    setTitle(title, dotted("Review", verdict));
    return [
      charts.map(drawChart),
      sections.map(drawSection),
      notes.map((text) => h("p.muted", {}, prose(text))),
    ];
  });
}
