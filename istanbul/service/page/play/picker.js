// Finding a title, a person, a place, an expansion or a role as it is typed.

import { ask, oneAtATime } from "../lib/api.js";
import { dialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { load, save } from "../lib/store.js";
import { counted, dayName, dotted, own } from "../lib/text.js";

/** @typedef {{ kind: string, title?: string, typed?: string, onlyPlayed?: boolean }} Wanted */

/** Without the service, those that it gave last time. @param {Wanted} wanted @returns {Promise<Api["Suggestion"][]>} */
export async function suggestions({ kind, title, typed = "" }) {
  const name = `suggestions/${kind}`;
  try {
    const { suggestions: found } = await ask("suggestions", { kind, title, typed, limit: 40 });
    if (!typed && !title) save(name, found);
    return found;
  } catch {
    /** @type {Api["Suggestion"][]} */
    const kept = title ? [] : (load(name) ?? []);
    return kept.filter((each) => each.name.toLowerCase().includes(typed.toLowerCase()));
  }
}

/**
 * A box and the matches under it. What is typed can be taken as it is, unless only what has been
 * played will do.
 * @param {string} label @param {Wanted} wanted @param {(picked: Api["Suggestion"]) => void} pick
 */
export function picker(label, wanted, pick) {
  const list = h("div.rows");
  const refresh = oneAtATime(async () => {
    const typed = box.value.trim();
    const found = (await suggestions({ ...wanted, typed })).filter(
      ({ games }) => games || !wanted.onlyPlayed,
    );
    const isNew =
      typed &&
      !wanted.onlyPlayed &&
      found.every(({ name }) => name.toLowerCase() !== typed.toLowerCase());
    const asTyped = { name: typed, games: 0, last_played: null, ruleset: "", also: [] };
    fill(
      list,
      found.map(row),
      isNew && button("row", h("b", {}, "Add “", own(typed), "”"), () => pick(asTyped)),
    );
  });

  /** @param {Api["Suggestion"]} suggestion */
  function row(suggestion) {
    const { name, games, last_played: last, ruleset } = suggestion;
    const plays = games && counted(games, "play");
    const about = dotted(
      plays,
      dayName(last),
      ruleset && ruleset !== "scores" && "scoring built in",
    );
    const face = h("span", {}, h("b", {}, own(name)), h("small", {}, about));
    return button("row", face, () => pick(suggestion));
  }

  /** @param {KeyboardEvent} event */
  async function onkeydown({ key }) {
    if (key !== "Enter" || !box.value.trim()) return;
    await refresh();
    list.querySelector("button")?.click();
  }
  const box = h("input", {
    type: "search",
    placeholder: label.replace("…", ""),
    maxLength: 200,
    dir: "auto",
    autocapitalize: "words",
    "aria-label": label,
    oninput: refresh,
    onkeydown,
  });
  refresh();
  return { box, list };
}

/** @param {string} label @param {Wanted} wanted @param {(picked: Api["Suggestion"]) => void} pick */
export function pickName(label, wanted, pick) {
  dialog(label.replace("…", ""), (close) => {
    const { box, list } = picker(label, wanted, (picked) => (close(), pick(picked)));
    box.autofocus = !wanted.onlyPlayed;
    return h("div.picker", {}, box, list);
  });
}
