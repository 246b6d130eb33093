// A game that is over: who won, its details, and what can be done with it now.

import { badgeIn } from "../draw/seats.js";
import { drawFacts } from "../draw/turns.js";
import { hashOf } from "../lib/address.js";
import { button, draw, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dayName, dotted, figures, own, prose } from "../lib/text.js";

/** The players by their places. @param {Api["View"]} view */
export function drawResult(view) {
  const place = (/** @type {any} */ player) => player.place ?? Infinity;
  /** @param {any} player */
  function row({ seat, name, team, role, score, score_text: written, won, place }) {
    return h(
      `div.row.${won ? "won" : ""}`,
      {},
      h("span.rank", {}, won ? icon("star", "won") : `${place ?? ""}`),
      badgeIn(view, seat),
      h("span.grow", {}, h("b", {}, own(name)), h("small", {}, own(dotted(team, role)))),
      h("b.points", {}, figures(`${score ?? written ?? ""}`)),
    );
  }
  const ranked = [...view.game.players].sort((a, b) => place(a) - place(b) || 0);
  return h("div.rows.result", {}, h("p.verdict", {}, prose(view.verdict)), ranked.map(row));
}

/** @param {Api["View"]} view */
export function drawDetails({ game, cooperative }) {
  return drawFacts("Details", [
    ["date", dayName(game.played_on)],
    ["place", game.location],
    ["length", game.minutes ? `${game.minutes} min` : null],
    ["won", cooperative ? "together" : game.options.lowest_wins === true && "by the lowest score"],
    ["expansions", game.expansions.join(", ")],
    ["comment", game.comments],
  ]);
}

/** The dock for a game that this phone cannot go on with. @param {import("./table.js").Table} table @returns {Dock} */
export function afterwards(table) {
  const element = h("div.bar");
  /** @param {string} classes @param {Child} label @param {string} screen */
  const link = (classes, label, screen) =>
    h(`a.button.${classes}`, { href: hashOf({ screen, game: table.id }) }, label);
  function update() {
    const { game, role } = table.view;
    const restore = () => table.write("edits", { type: "restore" }, "Restore the game");
    draw(element, [game.turns, game.voided, role], () => {
      if (game.voided)
        return role === "owner" && button("primary.grow", "Restore the game", restore);
      return [
        game.turns > 0 && link("grow", "Review", "review"),
        role === "owner" && [
          link("grow", "Edit", "edit"),
          link("primary.grow", [icon("again"), "Again"], "again"),
        ],
      ];
    });
  }
  return { element, update };
}
