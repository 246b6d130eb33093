// The statistics of all games, a title, a player, or two players against each other.

import { drawChart } from "../draw/chart.js";
import { drawFigures, drawRanking, drawTable } from "../draw/tables.js";
import { go, goInstead, hashOf } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { button, chip, fill, h } from "../lib/dom.js";
import { frame, loadInto } from "../lib/frame.js";
import { prose } from "../lib/text.js";
import { pickName } from "../play/picker.js";

const PERIODS = { "": "All time", "this-year": "This year", "this-month": "This month" };

/** @param {Texts} address */
const scopeOf = ({ player = "", title = "", opponent = "", period = "" }) => ({
  player,
  title,
  opponent,
  period,
});

/** @type {Show} */
export function showStatistics(root, address, signal) {
  const scope = scopeOf(address);
  const at = (/** @type {Texts} */ fields) => ({ screen: "statistics", ...scope, ...fields });
  const back = scope.player || scope.title ? { screen: "statistics" } : undefined;
  const { main, setTitle } = frame(root, signal, { title: "Statistics", tab: "statistics", back });
  /** @param {string} label @param {"title" | "person"} kind @param {string} field */
  const narrow = (label, kind, field) =>
    button("chip", label, () =>
      pickName(label, { kind, onlyPlayed: true }, ({ name }) => go(at({ [field]: name }))),
    );
  const periods = Object.entries(PERIODS).map(([period, label]) =>
    chip(label, period === scope.period, () => goInstead(at({ period }))),
  );
  const narrowing = [
    !scope.title && narrow("A title…", "title", "title"),
    scope.player
      ? narrow("Against…", "person", "opponent")
      : narrow("A player…", "person", "player"),
    !back && h("a.button.chip", { href: hashOf({ screen: "recap" }) }, "Recap"),
  ];
  const content = h("div");
  fill(main, h("div.chips", {}, periods), h("div.chips", {}, narrowing), content);

  /** @param {Api["Ranking"]} ranking */
  const linked = (ranking) => drawRanking(ranking, (name) => hashOf(at({ [ranking.kind]: name })));

  loadInto(content, async () => {
    /** @type {Api["Dashboard"]} */
    const { heading, figures, rankings, charts, reports } = await ask("statistics", scope);
    setTitle(heading);
    if (!figures.length) return h("p.empty", {}, "No plays count here yet.");
    const links = Object.entries(reports).map(([name, about]) =>
      h("a.row", { href: hashOf(at({ screen: "report", name })) }, about),
    );
    return [
      drawFigures(figures),
      rankings.filter(({ kind }) => kind !== "month").map(linked),
      charts.map(drawChart),
      rankings.filter(({ kind }) => kind === "month").map(linked),
      links.length > 0 &&
        h("details", {}, h("summary", {}, "All reports"), h("div.rows", {}, links)),
    ];
  });
}

/** @type {Show} */
export function showReport(root, address, signal) {
  const scope = scopeOf(address);
  const back = { screen: "statistics", ...scope };
  const { main, setTitle } = frame(root, signal, { title: "Report", tab: "statistics", back });
  loadInto(main, async () => {
    /** @type {Api["ReadyReport"]} */
    const { about, table, notes, truncated } = await ask(
      `reports/${encodeURIComponent(address.name)}`,
      scope,
    );
    setTitle(about, Object.values(scope).filter(Boolean).join(" · "));
    return [
      table.rows.length > 0 && drawTable(table.header, table.rows, table.right),
      truncated && h("p.muted", {}, `These are the first ${table.rows.length} rows.`),
      h("p.muted", {}, prose(notes)),
    ];
  });
}
