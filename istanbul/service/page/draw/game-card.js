// One game in a list.

import { hashOf } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dayName, dotted, figures, own } from "../lib/text.js";

/** @param {Api["SideResult"][]} sides */
export function drawSides(sides) {
  const side = (/** @type {Api["SideResult"]} */ { name, score, won }) =>
    h(
      `span.${won ? "won" : ""}`,
      {},
      won && icon("star", "winner"),
      own(name),
      score && [" ", h("b", {}, figures(score))],
    );
  return h("span.people", {}, sides.map(side));
}

/** @param {Api["Listed"]} game */
export function gameCard(game) {
  const sides = game.players.map((name, index) => {
    return { name, score: game.scores[index] ?? "", won: game.winners.includes(name) };
  });
  const state = { playing: "In progress", abandoned: "Abandoned" }[game.status];
  const about = dotted(
    state,
    game.lost && "Lost",
    game.location,
    game.simulated && "simulated",
    game.what_if && "what-if",
  );
  return h(
    `a.game.card.${game.status}`,
    { href: hashOf({ game: game.id }) },
    h("span.top", {}, h("b", {}, own(game.title)), h("small", {}, dayName(game.played_on))),
    drawSides(sides),
    about && h("small", {}, own(about)),
  );
}
