// What lies on the table: places, squares, tokens and cards.

import { h } from "../lib/dom.js";
import { capital, dotted } from "../lib/text.js";
import { seatClass } from "./seats.js";

/**
 * @typedef {object} Context
 * @property {Api["PlayerHoldings"][]} players
 * @property {Api["Offer"][]} offers A cell with one of these is a button that picks it.
 * @property {(offer: Api["Offer"]) => void} pick
 */

/** @param {Api["Board"]} board @param {Context} context */
export function drawBoard(board, context) {
  const body = { places, squares, tokens, cards }[board.style](board, context);
  const sample = (/** @type {Api["Cell"]} */ cell) => {
    const face =
      board.style === "squares" ? square(cell) : [spans(cell.text), pieces(cell, context)];
    return h("span", {}, face, cell.name);
  };
  return h(
    "div.board",
    {},
    board.title && h("h2", {}, board.title),
    body,
    board.legend.length > 0 && h("p.legend", {}, board.legend.map(sample)),
  );
}

/** A single letter in a colour is a counter, and is drawn as one. @param {Api["Span"][]} parts */
function spans(parts) {
  const isCounter = (/** @type {Api["Span"]} */ { text, tone }) =>
    /^\D$/u.test(text) && !["", "muted", "strong"].includes(tone);
  return parts.map((part) =>
    h(`span.${isCounter(part) ? "counter" : "toned"}.${part.tone}`, {}, part.text),
  );
}

/** @param {Api["Piece"]} piece @param {Context} context */
const pieceName = ({ name, seat }, { players }) =>
  seat ? `${players[seat - 1]?.name}'s ${name}` : name;

/** @param {Api["Cell"]} cell @param {Context} context */
function pieces(cell, context) {
  return cell.pieces.map((piece) => {
    const letter = context.players[piece.seat - 1]?.letter ?? capital(piece.name)[0];
    const named = { role: "img", "aria-label": pieceName(piece, context) };
    return h(`span.pawn.as-${piece.shape}.${seatClass(piece.seat)}`, named, letter);
  });
}

/** @param {Api["Board"]} board @param {Context} context */
function places({ rows }, context) {
  /** @param {Api["Cell"]} cell */
  function place(cell) {
    const offer = context.offers.find((each) => each.cell && each.cell === cell.key);
    const face = [
      h("span.top", {}, h("b", {}, cell.key), h("span.text", {}, spans(cell.text))),
      h("span.name", {}, cell.short || cell.name),
      h("span.pieces", {}, pieces(cell, context)),
    ];
    const [classes, known] = [`place.${cell.mark}`, { "data-cell": cell.key }];
    if (!offer) return h(`div.${classes}`, known, face);
    const label = dotted(
      `${cell.key} ${cell.name}`,
      offer.effect,
      ...cell.pieces.map((each) => pieceName(each, context)),
    );
    const onclick = () => context.pick(offer);
    const properties = { type: "button", onclick, "aria-label": label, "data-line": offer.line };
    return h(`button.${classes}`, { ...known, ...properties }, face);
  }
  const classes = context.offers.some((each) => each.cell) ? "choosing" : "";
  return h(`div.places.${classes}`, { "--columns": rows[0].length }, rows.flat().map(place));
}

/** @param {Api["Cell"]} cell */
function square(cell) {
  const kind = cell.short ? "tile" : cell.tone;
  const text = cell.short || (cell.tone && cell.text.map((part) => part.text).join(""));
  return h(`span.square.${kind}.${cell.mark}`, { title: dotted(cell.key, cell.name) }, text);
}

/** @param {Api["Board"]} board */
function squares({ rows, column_labels: above, row_labels: beside }) {
  const label = (text = "") => h("span.label", {}, text);
  return h(
    "div.squares",
    { "--columns": rows[0].length + 1 },
    above.length > 0 && [label(), above.map((text) => label(text))],
    rows.map((row, index) => [label(beside[index]), row.map(square)]),
  );
}

/** @param {Pick<Api["Cell"], "name" | "short" | "tone">} cell */
export function token({ name, short, tone }) {
  return h(`span.token.${tone}`, { role: "img", "aria-label": name || "blank" }, short);
}

/** @param {Api["Board"]} board */
function tokens({ rows, row_labels: labels }) {
  const group = (/** @type {Api["Cell"][]} */ row, /** @type {number} */ index) =>
    h("div", {}, h("div", {}, row.map(token)), h("small", {}, labels[index]));
  return h("div.tokens", {}, rows.map(group));
}

/** @param {Api["Board"]} board @param {Context} context */
function cards({ rows }, context) {
  const card = (/** @type {Api["Cell"]} */ cell) =>
    h(
      `div.tile-card.${cell.tone}.${cell.changed ? "changed" : ""}`,
      {},
      h("b", {}, pieces(cell, context), capital(cell.name)),
      h("span", {}, spans(cell.text)),
    );
  return h("div.tile-cards", {}, rows.flat().map(card));
}
