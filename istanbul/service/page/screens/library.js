// All the games, searched as you type.

import { gameCard } from "../draw/game-card.js";
import { hashOf, replaceAddress } from "../lib/address.js";
import { ask, oneAtATime } from "../lib/api.js";
import { button, chip, fill, h } from "../lib/dom.js";
import { frame, loadInto } from "../lib/frame.js";
import { counted, prose } from "../lib/text.js";

const PAGE = 30;
const MOST_AT_ONCE = 1000;
const KINDS = { "": "All", playing: "In progress", voided: "Voided" };

/** The list as it was left, so that Back finds its place at once. */
let left = { hash: "", scrolled: 0, count: PAGE, content: /** @type {Child} */ (null) };

/** @param {Texts} wanted @param {number} count @returns {Promise<Api["GameList"]>} */
async function find({ search, status }, count) {
  const filter = status === "voided" ? { voided: true } : { status };
  const offsets = Array.from(
    { length: Math.ceil(count / MOST_AT_ONCE) },
    (_, n) => n * MOST_AT_ONCE,
  );
  const pages = await Promise.all(
    offsets.map((offset) =>
      ask("games", { search, ...filter, offset, limit: Math.min(count - offset, MOST_AT_ONCE) }),
    ),
  );
  return { ...pages[0], games: pages.flatMap((page) => page.games) };
}

/** @type {Show} */
export function showLibrary(root, address, signal) {
  const wanted = { screen: "library", search: address.search ?? "", status: address.status ?? "" };
  const { main, setTitle } = frame(root, signal, { title: "Games", tab: "library" });
  const isReturn = left.hash === hashOf(wanted);
  let count = isReturn ? left.count : PAGE;
  const kinds = h("div.chips");
  const search = h("input", {
    type: "search",
    value: wanted.search,
    placeholder: "Title, player, place or date",
    maxLength: 200,
    "aria-label": "Search",
    oninput: () => want({ search: search.value }),
  });

  const refresh = oneAtATime(() =>
    loadInto(main, async () => {
      const { games, total, warnings } = await find(wanted, count);
      setTitle("Games", counted(total, "game"));
      return [
        warnings.map((text) => h("p.notice", {}, prose(text))),
        games.map(gameCard),
        !total && h("p.empty", {}, "No game matches."),
        games.length < total && button("wide", "More games", () => ((count += PAGE), refresh())),
      ];
    }),
  );

  /** @param {Texts} fields */
  function want(fields) {
    replaceAddress(Object.assign(wanted, fields));
    [count, main.scrollTop] = [PAGE, 0];
    drawKinds();
    refresh();
  }

  function drawKinds() {
    fill(
      kinds,
      Object.entries(KINDS).map(([status, label]) =>
        chip(label, status === wanted.status, () => want({ status })),
      ),
    );
  }

  main.before(h("div.filters", {}, search, kinds));
  drawKinds();
  if (isReturn) fill(main, left.content).scrollTop = left.scrolled;
  signal.addEventListener("abort", () => {
    left = { hash: hashOf(wanted), scrolled: main.scrollTop, count, content: [...main.children] };
  });
  refresh();
}
