// What shall we play: the owned titles that fit the table and the time.

import { drawBars } from "../draw/tables.js";
import { hashOf, replaceAddress } from "../lib/address.js";
import { ask, oneAtATime } from "../lib/api.js";
import { button, h, section } from "../lib/dom.js";
import { frame, loadInto } from "../lib/frame.js";
import { counted, dayName, dotted, own, prose } from "../lib/text.js";

const PAGE = 50;
/** @param {string} any @param {number[]} numbers @param {(number: number) => string} label */
const scale = (any, numbers, label) => [["", any], ...numbers.map((n) => [`${n}`, label(n)])];
const FILTERS = {
  players: scale("Players", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12], (n) => counted(n, "player")),
  minutes: scale("Time", [15, 30, 45, 60, 90, 120, 180], (n) => `${n} min`),
  list: [
    ["", "Owned"],
    ["unplayed", "Unplayed"],
    ["wished", "Wish list"],
  ],
};
const EMPTY =
  "The shelf is empty. On the computer, import a BG Stats backup or a BoardGameGeek collection, " +
  "or use `istanbul shelf add`.";

/** @param {number | null} least @param {number | null} most @param {string} unit */
function span(least, most, unit) {
  if (!most) return least && `${least}+ ${unit}`;
  return `${least && least !== most ? `${least}–` : ""}${most} ${unit}`;
}

/** @param {Api["ShelfEntry"]} entry @param {string[]} people @param {boolean} withTags */
function box(entry, people, withTags) {
  const { title, ruleset, plays, new_to: newTo } = entry;
  const about = dotted(
    span(entry.min_players, entry.max_players, entry.max_players === 1 ? "player" : "players"),
    span(entry.min_minutes, entry.minutes, "min"),
    entry.expansion && "+ expansion",
  );
  const newcomers = newTo.length === people.length ? "all of you" : newTo.join(", ");
  const history = plays
    ? dotted(counted(plays, "play"), newTo.length > 0 && `new to ${newcomers}`)
    : "Never played";
  return h(
    "a.game.card",
    { href: hashOf({ screen: "new", title, ruleset }) },
    h("span.top", {}, h("b", {}, own(title)), h("small", {}, dayName(entry.last_played))),
    h("span.people", {}, own(about)),
    h("small", {}, own(dotted(history, ...(withTags ? entry.tags : [])))),
  );
}

/** @param {Api["ChallengeProgress"]} challenge @returns {Api["Bar"]} */
function progress({ name, done, needed }) {
  return { name, share: (done ?? 0) / (needed || 1), text: `${done} of ${needed}` };
}

/** @type {Show} */
export function showShelf(root, address, signal) {
  const wanted = { ...address };
  const { main, setTitle } = frame(root, signal, { title: "Shelf", tab: "shelf" });
  let count = PAGE;

  async function content() {
    const { players, minutes, text, list } = wanted;
    const query = { players, minutes, text, ...(list && { [list]: true }) };
    /** @type {Api["Shelf"]} */
    const { summary, entries, people, unsure, challenges } = await ask("shelf", query);
    setTitle("Shelf", summary);
    const isNarrowed = Object.values(query).some(Boolean);
    return [
      !isNarrowed && challenges.length > 0 && drawBars(challenges.map(progress)),
      entries.slice(0, count).map((entry) => box(entry, people, Boolean(text))),
      entries.length > count && button("wide", "More titles", () => ((count += PAGE), refresh())),
      !entries.length && h("p.empty", {}, isNarrowed ? "Nothing fits." : prose(EMPTY)),
      section(
        "No player count or length is known",
        unsure.length > 0 && h("p.muted", {}, own(unsure.join(", "))),
      ),
    ];
  }
  const refresh = oneAtATime(() => loadInto(main, content));

  /** @param {string} name @param {HTMLInputElement | HTMLSelectElement} control */
  function filter(name, control) {
    control.value = wanted[name] ?? "";
    control.oninput = () => {
      replaceAddress(Object.assign(wanted, { [name]: control.value }));
      [count, main.scrollTop] = [PAGE, 0];
      refresh();
    };
    return control;
  }
  const menus = Object.entries(FILTERS).map(([name, choices]) => {
    const options = choices.map(([value, label]) => h("option", { value }, label));
    return filter(name, h("select.chip", { "aria-label": name }, options));
  });
  const search = h("input", {
    type: "search",
    placeholder: "Title or tag",
    maxLength: 200,
    "aria-label": "Search",
  });
  main.before(h("div.filters", {}, filter("text", search), h("div.segments", {}, menus)));
  refresh();
}
