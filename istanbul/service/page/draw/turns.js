// The list of turns, with their flags and notes, and the lists under it.

import { button, h, section } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { capital, changes, own, prose, sentence } from "../lib/text.js";
import { seatClass } from "./seats.js";

let isUnfolded = false;

/** @param {string} message */
export const flagLine = (message) =>
  h("span.flagged", {}, icon("flag", "Breaks a rule"), h("span", {}, prose(sentence(message))));

/** @param {string} text */
export const noteLine = (text) => h("span.noted", {}, icon("note", "Note"), own(text));

/** @param {Api["ToldLine"]} line */
export function lineInWords(line) {
  return h(
    "span.told",
    {},
    prose(line.sentence || line.brief),
    h("small", {}, changes(line.changes.join("; "))),
    line.flags.map(({ message }) => flagLine(message)),
    line.notes.map(noteLine),
  );
}

/**
 * @param {Api["View"]} view @param {(line: Api["ToldLine"]) => void} open
 * @param {(turn: number) => void} seek
 */
export function drawTurns({ lines, has_cells: hasCells }, open, seek) {
  /** @param {Api["ToldLine"]} line */
  function item(line) {
    const number = h(`span.number.${line.aside ? "" : seatClass(line.seat)}`, {}, line.address);
    const known = { "data-address": line.address };
    return button("row", [number, lineInWords(line)], () => open(line), known);
  }
  const earlier =
    lines[0]?.turn > 1 && button("row", "Earlier turns…", () => seek(lines[0].turn - 1));
  const list = lines.length > 0 && h("div.rows", {}, lines.map(item).reverse(), earlier);
  if (!hasCells || !list) return section("Turns", list);
  // A score table says it all already, but only here can an entry be noted, inserted or removed.
  const details = h("details", { open: isUnfolded }, h("summary", {}, "Every entry"), list);
  details.ontoggle = () => (isUnfolded = details.open);
  return details;
}

/**
 * Every flag and note of the game, which may lie before the turns that are listed.
 * @param {Api["View"]} view @param {(turn: number) => void} seek
 * @param {(note: Api["KeptNote"]) => void} edit
 */
export function drawRemarks({ game, notes }, seek, edit) {
  const at = (/** @type {string} */ address) =>
    h("span.number", {}, address === "0" ? "game" : address);
  const flags = game.flags.map((flag) =>
    button("row", [at(`${flag.turn}`), flagLine(flag.message)], () => seek(flag.turn)),
  );
  const noted = notes.map((note) =>
    button("row", [at(note.address), noteLine(note.text)], () => edit(note)),
  );
  return [
    section("Broken rules", flags.length > 0 && h("div.rows", {}, flags)),
    section("Notes", noted.length > 0 && h("div.rows", {}, noted)),
  ];
}

/** Terms without a text are left out. @param {string} title @param {[string, string | null | false][]} pairs */
export function drawFacts(title, pairs) {
  const rows = pairs.flatMap(([term, text]) =>
    text ? [h("div", {}, h("dt", {}, capital(term)), h("dd", { dir: "auto" }, text))] : [],
  );
  return section(title, rows.length > 0 && h("dl.rows", {}, rows));
}
