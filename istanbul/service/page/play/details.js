// The parts of a play's form besides its people: how it is won, when, where, and the rest.

import { button, chip, field, h, section } from "../lib/dom.js";
import { capital, day, own } from "../lib/text.js";
import { pickName } from "./picker.js";

const MOST_OFFERED = 4;

/** @param {Api["Play"]} play @param {boolean} hasResults @param {() => void} changed */
export function drawWays(play, hasResults, changed) {
  /** @param {string} label @param {boolean} isOn @param {Partial<Api["Play"]>} fields */
  const way = (label, isOn, fields) =>
    chip(label, isOn, () => (Object.assign(play, fields), changed()));
  const { cooperative, lowest_wins: lowest, all_won: won } = play;
  const contest = { cooperative: false, all_won: null };
  return [
    play.cooperative !== null &&
      h(
        "div.segments",
        {},
        way("Highest wins", !cooperative && !lowest, { ...contest, lowest_wins: false }),
        way("Lowest wins", !cooperative && Boolean(lowest), { ...contest, lowest_wins: true }),
        way("Co-op", Boolean(cooperative), { cooperative: true }),
      ),
    hasResults &&
      (cooperative || won !== null) &&
      h(
        "div.segments",
        {},
        way("We won", won === true, { all_won: true }),
        way("We lost", won === false, { all_won: false }),
      ),
  ];
}

/** @param {Api["Play"]} play @param {Api["Suggestion"][]} places @param {() => void} changed */
export function drawWhenAndWhere(play, places, changed) {
  const on = (/** @type {string | null} */ date) => ((play.played_on = date), changed());
  const at = (/** @type {string} */ place) => ((play.location = place), changed());
  const date = h("input.chip", {
    type: "date",
    value: play.played_on ?? "",
    max: day(),
    "aria-label": "Date",
  });
  // The form is not drawn again, or the box would lose the cursor after each digit.
  date.oninput = () => {
    play.played_on = date.value || null;
    for (const each of days) each.setAttribute("aria-pressed", "false");
  };
  const days = ["Today", "Yesterday"].map((label, ago) =>
    chip(label, play.played_on === day(ago), () => on(day(ago))),
  );
  const names = new Set(
    [...places.slice(0, MOST_OFFERED).map(({ name }) => name), play.location].filter(Boolean),
  );
  const place = (/** @type {string} */ name) =>
    chip(own(name), name === play.location, () => at(name === play.location ? "" : name));
  const other = button("chip", names.size ? "Elsewhere…" : "A place…", () =>
    pickName("A place", { kind: "place" }, ({ name }) => at(name)),
  );
  return section(
    "When and where",
    h("div.chips", {}, days, date),
    h("div.chips", {}, [...names].map(place), other),
  );
}

/** @param {Api["Play"]} play @param {Api["Suggestion"][]} known @param {() => void} changed */
export function drawExpansions(play, known, changed) {
  /** @param {string} name */
  function toggle(name) {
    const others = play.expansions.filter((each) => each !== name);
    play.expansions = others.length < play.expansions.length ? others : [...others, name];
    changed();
  }
  const names = new Set([
    ...known.slice(0, 2 * MOST_OFFERED).map(({ name }) => name),
    ...play.expansions,
  ]);
  const one = (/** @type {string} */ name) =>
    chip(own(name), play.expansions.includes(name), () => toggle(name));
  const other = button("chip", "An expansion…", () =>
    pickName("An expansion", { kind: "expansion", title: play.title }, ({ name }) => toggle(name)),
  );
  return h("div.chips", {}, [...names].map(one), other);
}

/** @param {Api["Play"]} play @param {boolean} hasResults */
export function drawTexts(play, hasResults) {
  const minutes = h("input", {
    type: "number",
    inputMode: "numeric",
    min: 0,
    value: `${play.minutes ?? ""}`,
  });
  minutes.oninput = () => (play.minutes = minutes.value ? Math.round(minutes.valueAsNumber) : null);
  const comments = h("textarea", { rows: 2, maxLength: 20000, dir: "auto", value: play.comments });
  comments.oninput = () => (play.comments = comments.value);
  return [hasResults && field("Length in minutes", minutes), field("Comment", comments)];
}

/** Those that the ways of winning stand for are left out. @param {Api["RulesetOption"][]} options @param {Texts} chosen */
export function drawOptions(options, chosen) {
  /** @param {Api["RulesetOption"]} option */
  function control({ name, default: usual, meaning, choices }) {
    const values = choices.map((value) =>
      h("option", { value, selected: value === (chosen[name] ?? usual) }, value),
    );
    const box = choices.length
      ? h("select", {}, values)
      : h("input", {
          type: "text",
          value: chosen[name],
          placeholder: usual,
          autocapitalize: "off",
        });
    box.oninput = () =>
      box.value.trim() ? (chosen[name] = box.value.trim()) : delete chosen[name];
    return field(capital(meaning), box);
  }
  const own = options.filter(({ name }) => !["lowest_wins", "cooperative"].includes(name));
  const isOpen = Object.keys(chosen).length > 0;
  return (
    own.length > 0 &&
    h("details", { open: isOpen }, h("summary", {}, "House rules"), own.map(control))
  );
}
