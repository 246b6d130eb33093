// The first screen: the games in progress, the last one again, and a new one.

import { gameCard } from "../draw/game-card.js";
import { hashOf } from "../lib/address.js";
import { ask, orAsLastTime } from "../lib/api.js";
import { fill, h, section } from "../lib/dom.js";
import { frame, loadInto } from "../lib/frame.js";
import { icon } from "../lib/icons.js";
import { outbox } from "../lib/outbox.js";
import { own } from "../lib/text.js";

const SHOWN = 5;

/** @param {Api["Listed"]} game */
function again({ id, title, players }) {
  const words = h(
    "span.grow",
    {},
    h("b", {}, "Again, same people"),
    h("small", {}, own(title), " with ", own(players.join(", "))),
  );
  return h("a.again.card", { href: hashOf({ screen: "again", game: id }) }, icon("again"), words);
}

async function content() {
  /** @type {Api["GameList"][]} */
  const [playing, finished] = await orAsLastTime("home", () =>
    Promise.all(["playing", "finished"].map((status) => ask("games", { status, limit: SHOWN }))),
  );
  const last = finished.games.find(
    (game) => !game.simulated && !game.what_if && game.players.length,
  );
  const others = playing.total - playing.games.length;
  const all = h(
    "a.button.wide",
    { href: hashOf({ screen: "library", status: "playing" }) },
    `${others} more in progress`,
  );
  const recap = h("a.button.chip", { href: hashOf({ screen: "recap" }) }, "Recap of the night");
  return [
    last && again(last),
    section("In progress", playing.games.map(gameCard), others > 0 && all),
    section(["Last played", last && recap], finished.games.map(gameCard)),
    !playing.total &&
      !finished.total &&
      h("p.empty", {}, "No games yet. Start one, or log one that you have played."),
  ];
}

/** @type {Show} */
export function showHome(root, _, signal) {
  const { main, footer } = frame(root, signal, { title: "Game night", tab: "home" });
  const log = h("a.button.grow", { href: hashOf({ screen: "log" }) }, "Log a result");
  const start = h(
    "a.button.primary.grow",
    { href: hashOf({ screen: "new" }) },
    icon("plus"),
    "New game",
  );
  fill(footer, h("div.bar.padded", {}, log, start));
  const refresh = () => loadInto(main, content);
  outbox.onLanding.add(refresh);
  signal.addEventListener("abort", () => outbox.onLanding.delete(refresh));
  addEventListener("online", refresh, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  refresh();
}
