// A seat's colour and badge.

import { h } from "../lib/dom.js";

const COLOURS = 12;

/** @param {number} seat */
export const seatClass = (seat) => (seat ? `seat${((seat - 1) % COLOURS) + 1}` : "nobody");

/** @param {number} seat @param {string} letter */
export const badge = (seat, letter) =>
  h(`span.pawn.${seatClass(seat)}`, { "aria-hidden": true }, letter);

/** @param {Api["View"]} view @param {number} seat */
export const badgeIn = (view, seat) => badge(seat, view.players.players[seat - 1]?.letter ?? "");
