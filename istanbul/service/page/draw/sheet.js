// The score table. A player's cells in a row share one box, so that six players fit.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { capital, dotted, figures, own } from "../lib/text.js";
import { seatClass } from "./seats.js";
import { flagLine, noteLine } from "./turns.js";

const MOST_COLUMNS_BESIDE_WORDS = 4;

/**
 * @typedef {object} Entering
 * @property {string | null} active
 * @property {Texts} unsaved What stands in cells that the service does not have yet, in words.
 * @property {(group: Api["TableCell"][]) => void} choose
 */

/** @param {Api["TableRow"]} row */
export function rowName({ label, naming }) {
  if (!/^\d+$/.test(label)) return capital(label);
  return `${naming ? "Row" : "Round"} ${label}`;
}

/** Without `entering`, it is only to look at. @param {Api["ScoreTable"]} table @param {Entering} [entering] */
export function drawSheet({ columns, rows }, entering) {
  const hasWords = rows.some(({ label }) => label.length > 4);
  const isNumbered = rows.every(({ label, naming }) => label.length < 3 && !naming);
  const labelsAbove = hasWords && columns.length > MOST_COLUMNS_BESIDE_WORDS;
  const line = (/** @type {Child} */ content, kind = "") =>
    content &&
    h(
      `tr.aside.${kind}`,
      {},
      h("td", { colSpan: columns.length + (labelsAbove ? 0 : 1) }, content),
    );

  /** @param {Api["TableRow"]} row */
  function drawRow(row) {
    const name = rowName(row);
    const label = entering?.unsaved[row.naming?.id ?? ""] || capital(row.label);
    const heading = row.naming
      ? box([row.naming], `${name}, label`, own(label), entering)
      : own(label);
    const mover = columns.find(({ seats }) => seats.join() === `${row.mover}`)?.name;
    const boxes = row.cells.map((group, index) => {
      const deals = columns[index].seats.join() === `${row.dealer}`;
      const face = [values(group, entering), deals && h("small.deals", {}, "deals")];
      return h("td", {}, box(group, `${name}, ${columns[index].name}`, face, entering));
    });
    const told = row.facts.map((cell) => {
      const text = entering?.unsaved[cell.id];
      return text && !cell.pending && `${cell.label} ${text}`;
    });
    const facts = box(row.facts, name, own(dotted(mover, row.told, ...told)), entering);
    const parts = [
      row.facts.length > 0 && [h("td.facts", { colSpan: Math.max(1, columns.length) }, facts)],
      (row.cells.some((group) => group.length) || !row.facts.length) && boxes,
    ].filter(Boolean);
    const side = !labelsAbove && h("th", { scope: "row", rowSpan: parts.length }, heading);
    return h(
      `tbody.${row.kind}`,
      {},
      labelsAbove && line(h("b", {}, heading), "above"),
      parts.map((part, index) => h("tr", {}, !index && side, part)),
      line(row.remark && h("small", {}, row.remark)),
      row.flags.map((message) => line(flagLine(message))),
      row.notes.map((text) => line(noteLine(text))),
    );
  }

  const headings = [...new Set(columns.flatMap((column) => column.headings))];
  return [
    h(
      `table.score.${hasWords ? "worded" : isNumbered ? "numbered" : ""}`,
      { "--columns": columns.length },
      h("thead", {}, h("tr", {}, !labelsAbove && h("td"), columns.map(columnHead))),
      rows.map(drawRow),
    ),
    headings.length > 2 && h("p.legend", {}, `In each box: ${headings.join(", ")}`),
  ];
}

/** @param {Api["TableColumn"]} column */
function columnHead({ name, seats, total, leads, won }) {
  const mark = won ? icon("star", "won") : leads && h("span.leads", { title: "leads" }, "▲");
  return h(
    `th.${seatClass(seats[0])}`,
    { scope: "col" },
    h("span.name", {}, own(name)),
    h("span.total", {}, figures(total)),
    mark,
  );
}

/** What people entered comes first, and then what follows from it. @param {Api["TableCell"][]} group @param {Entering} [entering] */
function values(group, entering) {
  /** @param {Api["TableCell"]} cell */
  function entry(cell) {
    const typed = entering?.unsaved[cell.id];
    const text = typed ?? cell.compact;
    const isAmongOthers = group.filter(({ control }) => control).length > 1;
    if (cell.control?.kind !== "yes-no" || !isAmongOthers) return figures(text);
    return text === "yes" ? cell.label : "";
  }
  const entered = group
    .filter(({ control }) => control)
    .map(entry)
    .filter(Boolean);
  const derived = group.filter(({ control, compact }) => !control && compact);
  const main = entered.join(" / ") || figures(derived.pop()?.compact ?? "");
  return [
    h("b", {}, main),
    derived.map((cell) => h(`small.${cell.role}`, {}, figures(cell.compact))),
    group.some(({ flagged }) => flagged) && icon("flag", "breaks a rule"),
  ];
}

/** @param {Api["TableCell"][]} group @param {string} name @param {Child} face @param {Entering} [entering] */
function box(group, name, face, entering) {
  const fillable = group.filter(({ control }) => control);
  if (!entering || !fillable.length) return face && h("div.box", {}, face);
  const said = group.map((cell) => {
    const text = entering.unsaved[cell.id] ?? cell.shown;
    return text && `${cell.label} ${text}`;
  });
  const isUnsaved = group.some(({ id }) => id in entering.unsaved);
  const isOpen = fillable.some(({ control, text, turn }) => !control?.later && !text && !turn);
  const properties = {
    type: "button",
    onclick: () => entering.choose(fillable),
    "aria-label": `${name}: ${said.filter(Boolean).join(", ") || "empty"}`,
    "aria-pressed": group.some(({ id }) => id === entering.active),
  };
  return h(`button.box.${isUnsaved ? "unsaved" : ""}.${isOpen ? "open" : ""}`, properties, face);
}
