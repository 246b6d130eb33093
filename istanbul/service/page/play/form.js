// The form of a play: to start it, to log it, or to edit it.

import { form } from "../lib/dialog.js";
import { button, chip, fill, h, relabel, section } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { numberKeys, pressed, valueOf } from "../lib/number-keys.js";
import { load, save } from "../lib/store.js";
import { figures, own, prose } from "../lib/text.js";
import { drawExpansions, drawOptions, drawTexts, drawWays, drawWhenAndWhere } from "./details.js";
import { drawPeople } from "./people.js";
import { suggestions } from "./picker.js";
import { dealTeams, forForm, forSaving, teamsOf } from "./teams.js";

// An unsaved form is taken up again after a slip of the finger, but not on another evening.
const KEPT_MS = 30 * 60 * 1000;

/**
 * @typedef {object} Purpose
 * @property {string} name Tells this form from others, so that it can be taken up again.
 * @property {Api["Play"]} play
 * @property {Api["RulesetSummary"] | null} rules
 * @property {Texts} [options] The options chosen so far, if the game is still to start.
 * @property {Child} [top]
 * @property {string} action
 * @property {(play: Api["Play"], options: Texts) => Promise<unknown>} submit
 */

/** @param {HTMLElement} footer @param {Purpose} purpose @returns {Promise<Child>} */
export async function playForm(footer, { name, rules, action, submit, top, ...given }) {
  const kept = load("form");
  const isKept = kept?.name === name && Date.now() - kept.at < KEPT_MS;
  /** @type {Api["Play"]} */
  const play = isKept ? kept.play : { ...given.play, players: forForm(given.play.players) };
  const options = isKept ? kept.options : (given.options ?? {});
  const [hasResults, teams] = [!given.options, rules?.teams ?? 0];
  const wanted = [{ kind: "person" }, { kind: "place" }, { kind: "expansion", title: play.title }];
  const [people, places, expansions] = await Promise.all(wanted.map(suggestions));
  const keep = () => save("form", { name, at: Date.now(), play, options });
  const [changing, keypad, who] = [h("div"), h("div.dock"), h("div.asking")];
  let [scoring, keys, isOld] = [-1, "", true];

  /** @param {number} index */
  function score(index) {
    [scoring, keys, isOld] = [index, play.players[index]?.score ?? "", true];
    changed();
    changing.querySelector(".score[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} key */
  function press(key) {
    [keys, isOld] = [pressed(keys, key, isOld), false];
    const { team } = play.players[scoring];
    // A team has one score, unless a later member is given another.
    const isFirst = play.players.findIndex((each) => each.team === team) === scoring;
    play.players.forEach((each, index) => {
      if (index === scoring || (team && isFirst && each.team === team)) each.score = valueOf(keys);
    });
    changed();
  }

  const nextToScore = () =>
    play.players.findIndex((each, index) => index > scoring && !(each.team && each.score));
  const next = button("key.next", "", () => score(nextToScore()));

  function changed() {
    keep();
    draw();
  }

  function draw() {
    if (teams && teamsOf(play.players).length < Math.min(teams, play.players.length))
      dealTeams(play.players, teams);
    const hasTeams = teamsOf(play.players).length > 0;
    const seating = { play, hasResults, mostTeams: teams || Infinity, scoring, score, changed };
    const teamSwitch =
      !teams &&
      !play.cooperative &&
      play.players.length > 2 &&
      chip("In teams", hasTeams, () => (dealTeams(play.players, hasTeams ? 0 : 2), changed()));
    fill(
      changing,
      drawWays(play, hasResults, changed),
      section(["Players, in seat order", teamSwitch], drawPeople(seating, people)),
      drawWhenAndWhere(play, places, changed),
      section("More", drawExpansions(play, expansions, changed)),
    );
    const person = play.players[scoring];
    [keypad.hidden, saving.hidden] = [!person, Boolean(person)];
    relabel(next, nextToScore() < 0 ? "Done" : "Next");
    fill(
      who,
      person && [
        h("b.grow", {}, own(person.name)),
        h("output.value", {}, figures(person.score)),
        iconButton("close", "Put the keypad away", () => score(-1)),
      ],
    );
  }

  const saving = form(action, async () => {
    if (
      hasResults &&
      play.cooperative &&
      play.all_won === null &&
      given.play.all_won === null &&
      name.startsWith("log")
    ) {
      throw new Error("say whether you won or lost");
    }
    await submit({ ...play, players: forSaving(play.players) }, options);
    save("form", null);
  });
  saving.classList.add("padded");
  fill(footer, fill(keypad, who, numberKeys(press, next)), saving);
  draw();
  const about = !hasResults && rules?.about && h("p.muted", {}, prose(rules.about));
  return h(
    "div",
    { oninput: keep },
    top,
    changing,
    drawTexts(play, hasResults),
    !hasResults && rules && drawOptions(rules.options, options),
    about,
  );
}
