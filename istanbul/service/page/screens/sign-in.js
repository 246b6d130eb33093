// The first screen of a phone without the owner's token.

import { hashOf } from "../lib/address.js";
import { Refusal, ask, get, keepToken, linkedGames, pathOf } from "../lib/api.js";
import { form } from "../lib/dialog.js";
import { field, fill, h, section } from "../lib/dom.js";
import { frame } from "../lib/frame.js";
import { save } from "../lib/store.js";
import { own } from "../lib/text.js";

/** A game that this phone has a link to. One whose link is dead goes away. @param {string} game */
function linked(game) {
  const card = h("a.game.card", { href: hashOf({ game }) }, h("b", {}, own(game)));
  get(pathOf(game, "view")).then(
    (/** @type {Api["View"]} */ view) =>
      fill(card, h("b", {}, own(view.game.title)), h("small", {}, own(view.verdict))),
    (error) => error instanceof Refusal && card.remove(),
  );
  return card;
}

/** @type {Show} */
export function showSignIn(root, _, signal) {
  const token = h("input", { type: "password", required: true, autocomplete: "off" });
  async function submit() {
    keepToken(token.value.trim());
    await ask("games", { limit: 1 }).catch((error) => {
      save("owner", null);
      throw error instanceof Refusal ? new Error("that is not the owner's token") : error;
    });
    dispatchEvent(new Event("hashchange"));
  }
  const help =
    "To join a game, scan its QR code. To see all the games, open the link that istanbul serve shows, or enter the token.";
  fill(
    frame(root, signal, { title: "istanbul" }).main,
    section("Your games", linkedGames().map(linked)),
    h("p", {}, help),
    form("Open", submit, field("The owner's token", token)),
  );
}
