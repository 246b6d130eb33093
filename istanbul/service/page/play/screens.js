// The screens that start a game, log a result, play the same again, and edit a game.

import { go, goBack, goInstead } from "../lib/address.js";
import { Refusal, ask, get, pathOf } from "../lib/api.js";
import { button, chip, fill, h } from "../lib/dom.js";
import { frame, loadInto } from "../lib/frame.js";
import { outbox } from "../lib/outbox.js";
import { load, save } from "../lib/store.js";
import { day, own } from "../lib/text.js";
import { playForm } from "./form.js";
import { pickName, picker } from "./picker.js";

const PLAIN_SHEET = "scores";

/** Without a ruleset the play is over. @param {Api["Play"]} play @param {string | null} ruleset @param {Texts} [options] */
async function create(play, ruleset, options) {
  const what = `${ruleset ? "A new game" : "The result"} of ${play.players.map(({ name }) => name).join(", ")}`;
  const entry = outbox.add({
    game: null,
    title: play.title,
    path: "plays",
    body: { play, ruleset, options },
    what,
  });
  const game = await outbox.outcome(entry);
  if (game?.notices?.length) save(`notice/${game.id}`, game.notices.join(" "));
  goInstead(game ? { game: game.id } : {});
}

/** Without the service, the people and place that it proposed last. @param {string} title @param {string} ruleset @returns {Promise<{ play: Api["Play"], ruleset: Api["RulesetSummary"] | null }>} */
async function proposal(title, ruleset) {
  try {
    const proposed = await ask("plays/new", { title, ruleset });
    save("proposed", proposed.play);
    return proposed;
  } catch (error) {
    if (error instanceof Refusal || !load("proposed")) throw error;
    const ways = { lowest_wins: false, cooperative: false };
    return { play: { ...load("proposed"), ...ways, title, expansions: [] }, ruleset: null };
  }
}

/** Only a plain sheet is told how it is won. @param {Api["Play"]} play @param {string} ruleset @returns {Api["Play"]} */
function today(play, ruleset) {
  const ways = ruleset === PLAIN_SHEET ? {} : { lowest_wins: null, cooperative: null };
  return { ...play, ...ways, played_on: day() };
}

/** @type {Show} */
export function showNew(root, { screen, title, ruleset, plain }, signal) {
  const isLog = screen === "log";
  const heading = isLog ? "Log a result" : "New game";
  const { main, footer, setTitle } = frame(root, signal, { title: heading, back: {} });
  if (!title) {
    const { box, list } = picker("Title", { kind: "title" }, (picked) =>
      goInstead({ screen, title: picked.name, ruleset: picked.ruleset }),
    );
    main.before(h("div.filters", {}, box));
    return void fill(main, list);
  }
  setTitle(title, heading);
  const keptOn = isLog || plain ? PLAIN_SHEET : ruleset || PLAIN_SHEET;
  const way = (/** @type {string} */ label, /** @type {string} */ value) =>
    chip(label, value === (plain ?? ""), () => goInstead({ screen, title, ruleset, plain: value }));
  const hasChoice = !isLog && ruleset && ruleset !== PLAIN_SHEET;
  loadInto(main, async () => {
    const proposed = await proposal(title, keptOn);
    return playForm(footer, {
      name: `${screen}/${keptOn}/${title}`,
      play: today(proposed.play, keptOn),
      rules: proposed.ruleset,
      top:
        hasChoice && h("div.segments", {}, way("By its rules", ""), way("On a plain sheet", "yes")),
      ...(isLog ? { action: "Save", submit: (play) => create(play, null) } : starting(keptOn, {})),
    });
  });
}

/** @param {string} ruleset @param {Texts} options */
function starting(ruleset, options) {
  const submit = (/** @type {Api["Play"]} */ play, /** @type {Texts} */ chosen) =>
    create(play, ruleset, chosen);
  return { action: "Start", options, submit };
}

/** @type {Show} */
export function showAgain(root, { game }, signal) {
  const { main, footer, setTitle } = frame(root, signal, { title: "Again", back: {} });
  loadInto(main, async () => {
    /** @type {Api["StoredPlay"]} */
    const { again, ruleset, options, has_turns: hasTurns } = await get(pathOf(game, "play"));
    setTitle(again.title, "Again, same people");
    const other = () => go({ screen: hasTurns ? "new" : "log" });
    return playForm(footer, {
      name: `log again/${game}`,
      play: today(again, ruleset.name),
      rules: ruleset,
      top: button("wide", "Another title…", other),
      ...(hasTurns
        ? starting(ruleset.name, options)
        : { action: "Save", submit: (play) => create(play, null) }),
    });
  });
}

/** @type {Show} */
export function showEdit(root, { game }, signal) {
  const { main, footer } = frame(root, signal, { title: "Edit the game", back: { game } });
  loadInto(main, async () => {
    /** @type {Api["StoredPlay"]} */
    const stored = await get(pathOf(game, "play"));
    let { title } = stored.play;
    const retitle = button("wide", own(title), () =>
      pickName("Title", { kind: "title" }, ({ name }) => fill(retitle, own((title = name)))),
    );
    /** @param {Api["Play"]} edited */
    async function submit(edited) {
      const play = { ...edited, title };
      if (JSON.stringify(play) !== JSON.stringify(stored.play)) {
        const entry = {
          game,
          title,
          path: pathOf(game, "edits"),
          body: { type: "details", play },
          what: "New details",
        };
        await outbox.outcome(outbox.add(entry, stored.seq));
      }
      goBack({ game });
    }
    const top = h("div.field", {}, h("span", {}, "Title"), retitle);
    return playForm(footer, {
      name: `edit/${game}/${stored.seq}`,
      play: stored.play,
      rules: stored.ruleset,
      top,
      action: "Save",
      submit,
    });
  });
}
