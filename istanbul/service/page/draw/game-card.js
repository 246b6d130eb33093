// One game in a list.

import { hashOf } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dayName, dotted, figures, own } from "../lib/text.js";

/** @param {Api["Listed"]} game */
export function gameCard(game) {
  /** @param {string} name @param {number} index */
  function person(name, index) {
    const hasWon = game.winners.includes(name);
    const score = game.scores[index];
    return h(
      `span.${hasWon ? "won" : ""}`,
      {},
      hasWon && icon("star", "winner"),
      own(name),
      score && [" ", h("b", {}, figures(score))],
    );
  }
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
    h("span.people", {}, game.players.map(person)),
    about && h("small", {}, own(about)),
  );
}
