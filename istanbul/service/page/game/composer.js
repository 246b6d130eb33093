// The dock in which a line is tapped or typed: the next one, or a correction.

import { badgeIn } from "../draw/seats.js";
import { Refusal } from "../lib/api.js";
import { overruling } from "../lib/dialog.js";
import { button, draw, fill, h, relabel } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { capital, changes, dotted, own, prose, reason, sentence } from "../lib/text.js";
import { keyToken, keypadButtons, offerButtons } from "./offers.js";

const MOST_PLACES_LISTED = 6;
const NEEDS_SERVICE = "The next step needs the service. Wait for it, or type the whole turn.";

/**
 * `leave` puts the composer away, where it is not the game's usual dock.
 * @param {import("./line-draft.js").LineDraft} draft @param {() => void} [leave]
 * @returns {Dock & { pick: (offer: Api["Offer"]) => void }}
 */
export function composer(draft, leave) {
  const { table, target } = draft;
  // What is looked into belongs to one step, and ends with it.
  let looking = { line: "", more: false, group: "" };
  let [wantsKeyboard, hasUsedMore, isSending] = [false, false, false];
  const look = (/** @type {object} */ fields) => {
    looking = { ...looking, ...fields };
    update();
  };
  const pick = (/** @type {Api["Offer"]} */ offer) => {
    looking = { line: "", more: false, group: "" };
    draft.pick(offer, !hasUsedMore);
  };

  const [question, options] = [h("div.question"), h("div.options")];
  const [preview, refusal] = [
    h("p.preview", { "aria-live": "polite" }),
    h("div.refusal", { role: "alert" }),
  ];
  const input = h("input.notation", {
    type: "text",
    enterKeyHint: "done",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: false,
    maxLength: 2000,
    "aria-label": "The line",
    oninput: () => draft.set({ line: input.value, trail: [], typed: true }),
  });
  input.setAttribute("autocorrect", "off");
  const back = iconButton("erase", "Take back the last choice", () =>
    looking.group ? look({ group: "" }) : draft.back(),
  );
  const keyboard = iconButton("keyboard", "Type the line", () => {
    wantsKeyboard = Boolean(input.hidden);
    update();
    if (wantsKeyboard) input.focus();
  });
  const more = button("more", "More", () => {
    hasUsedMore = true;
    look({ more: !looking.more, group: "" });
  });
  const record = h("button.primary.grow", { type: "submit" });

  /** @param {object} overruled */
  async function save(overruled) {
    isSending = true;
    fill(refusal);
    try {
      await draft.correct(overruled);
      leave?.();
    } catch (error) {
      const next = error instanceof Refusal && overruling(error.problem);
      const anyway = next && button("", "Save anyway", () => save({ ...overruled, ...next }));
      fill(refusal, h("p", {}, prose(reason(error))), anyway);
    }
    isSending = false;
    table.changed();
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (record.disabled) return;
    input.blur();
    if (target) return void save({});
    draft.record();
    leave?.();
  }

  function update() {
    const { current, line, state, recordable } = draft;
    const shown = draft.isBehindOthers ? null : draft.shown;
    if (looking.line !== line) {
      looking = { line, more: false, group: "" };
      hasUsedMore &&= Boolean(line);
      fill(refusal);
    }
    if (table.online && !current) draft.load();
    const isStuck = !current && !table.online && !state.whole && !state.typed;
    if (input.value !== line) input.value = line;
    input.placeholder = shown?.hint || "A whole turn";
    input.hidden = !(wantsKeyboard || state.typed || draft.first?.hint || (isStuck && !shown));
    back.disabled = !line && !looking.group;
    record.disabled = !recordable || isSending;
    relabel(record, `${target ? "Save" : "Record"}${recordable === "anyway" ? " anyway" : ""}`);
    more.setAttribute("aria-pressed", `${looking.more}`);
    more.disabled = !shown;
    const keys = shown?.keypad ? draft.keys : "";
    const isSpelling = shown?.keypad && !keys.endsWith(" ");
    draw(question, [shown, looking.group, keys], () => shown && ask(shown, keys));
    draw(preview, [current, isStuck, isSpelling, recordable, state.whole && line], () => {
      if (current)
        return current.sentence || current.mistake
          ? h("span", {}, meaning(current, recordable === "anyway"))
          : null;
      const picked = state.whole && draft.first?.options.find((offer) => offer.line === line);
      return picked
        ? `Chosen: ${picked.label || picked.title}`
        : isStuck && !isSpelling && NEEDS_SERVICE;
    });
    // A keypad stays as it is while its keys are pressed.
    const offered = shown && [shown.stem, shown.keypad, keys ? "" : shown.options];
    draw(
      options,
      [offered, looking.more, looking.group, state.anyStep],
      () => shown && buttons(shown, keys),
    );
  }

  /** Where a turn starts or many places can be chosen, they get no buttons. @param {Api["Offer"][]} offers */
  function isBoardTheMenu(offers) {
    const places = offers.filter(({ cell }) => cell).length;
    return !draft.line || draft.state.anyStep || places > MOST_PLACES_LISTED;
  }

  /** @param {Api["Choices"]} choices @param {string} keys */
  function ask({ seat, question: text, options: offers, keypad }, keys) {
    const mover = table.view.players.players[seat - 1];
    const at =
      target && `${target.kind === "fix" ? "correcting" : "before"} turn ${target.line.address}`;
    const isOnBoard = !looking.group && offers.some(({ cell }) => cell) && isBoardTheMenu(offers);
    const asked = capital(looking.group || text);
    const slots =
      keypad && [...keys.trim().padEnd(keypad.length)].map((key) => keyToken(key.trim(), keypad));
    return [
      mover && badgeIn(table.view, seat),
      h(
        "span.grow",
        {},
        h("small", {}, own(dotted(mover?.name, at))),
        h("b", {}, asked),
        isOnBoard && " Tap a place.",
      ),
      slots && h("span.slots", {}, slots),
    ];
  }

  /** @param {Api["Choices"]} choices @param {string} keys */
  function buttons({ options: offers, keypad, stem, ready }, keys) {
    options.scrollTop = 0;
    const onlyRare = offers.every(({ rare }) => rare) && !keypad && !ready;
    const listed = offers
      .filter(({ cell }) => !cell || !isBoardTheMenu(offers))
      .filter(({ rare }) => onlyRare || rare === looking.more);
    const unfold = (/** @type {string} */ group) => look({ group });
    const press = (/** @type {string} */ more) => draft.press(more);
    const switchTo = (/** @type {string} */ label, /** @type {object} */ fields) =>
      button("option.group", h("b", {}, label), () => (look({ more: false }), draft.set(fields)));
    const isTop = !looking.group;
    return [
      keypad && !looking.more && isTop && keypadButtons(keypad, stem, press),
      keys && keypad?.length === 0 && button("option", h("b", {}, "That is all"), () => press(" ")),
      !keys && offerButtons(listed, looking.group, { pick, unfold }),
      looking.more &&
        isTop &&
        h(
          "div.choices.wordy",
          {},
          draft.state.anyStep
            ? switchTo("Keep to the rules", { anyStep: false })
            : switchTo("Break a rule…", { anyStep: true }),
          draft.line && switchTo("Start again", { line: "", trail: [], typed: false }),
        ),
    ];
  }

  const cancel = leave && iconButton("close", "Cancel", leave);
  const bar = h("div.bar", {}, back, keyboard, more, record);
  const top = h("div.asking", {}, question, cancel);
  const element = h("form.composer", { onsubmit }, top, preview, options, refusal, input, bar);
  return { element, update, pick };
}

/** @param {Api["Choices"]} choices @param {boolean} isBreaking */
function meaning(choices, isBreaking) {
  const broken = choices.violations.map(({ message }) => message).join("; ");
  if (choices.mistake) return h("span.error", {}, prose(sentence(choices.mistake)));
  if (!choices.sentence) return null;
  const told = prose(choices.sentence);
  const flag = broken && h("small.error", {}, prose(`This will be flagged: ${broken}.`));
  if (choices.ready) return [told, h("small", {}, changes(choices.changes.join("; "))), flag];
  if (isBreaking) return [told, h("small.error", {}, prose(`This breaks a rule: ${broken}.`))];
  // Choices say by themselves what is missing.
  const isAsked = choices.keypad || choices.options.some(({ rare }) => !rare);
  return [told, !isAsked && h("small", {}, prose(`Not yet: ${broken}.`))];
}
