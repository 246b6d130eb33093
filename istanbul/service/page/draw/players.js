// A card for each player, with what they have.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dotted, figures, own } from "../lib/text.js";
import { badge, seatClass } from "./seats.js";

/** @param {Api["View"]} view */
export function drawPlayers({ players, game }) {
  /** @param {Api["PlayerHoldings"]} player */
  function card({ seat, name, letter, mark, main, unit, phrases }) {
    const { team, role, score_text: written } = game.players[seat - 1];
    const isNext = seat === game.next_seat;
    const about = dotted(`${team ?? ""}`, `${role ?? ""}`, mark === "gone" && "has left");
    return h(
      `div.player.${seatClass(seat)}.${isNext || mark === "won" ? "next" : ""}`,
      { "aria-current": isNext || null },
      h(
        "div.top",
        {},
        badge(seat, letter),
        h("span.name", {}, own(name), mark === "won" && icon("star", "won")),
        h("span.main", {}, h("b", {}, figures(main) || `${written ?? ""}`), " ", unit),
      ),
      about && h("small", {}, own(about)),
      h(
        "div.rest",
        {},
        phrases.map((text) => h("span", {}, text)),
      ),
    );
  }
  return h("div.players", {}, players.players.map(card));
}
