// Putting a turn together from the legal choices. Tapping and typing build the same line.

import { button, capital, changes, draw, h, notationInput, own, prose } from "./dom.js";
import { pawn } from "./position.js";

const isNumber = (option) => /^\d+$/.test(option.key);

export function composer(table) {
  const question = h("div.question");
  const options = h("div.options");
  const preview = h("p.preview", { "aria-live": "polite" });
  const input = notationInput({
    placeholder: "or type",
    "aria-label": "The line",
    oninput: () => table.setDraft({ line: input.value, trail: [], typed: true }),
  });
  const back = button("back", "⌫", () => table.back(), {
    "aria-label": "Take back the last choice",
  });
  const undo = button("undo", "Undo", () => table.undo());
  const record = h("button.primary", { type: "submit" }, "Record");
  function onsubmit(event) {
    event.preventDefault();
    input.blur();
    if (table.draft.line.trim()) table.record(table.draft.line);
  }
  let rareFor = null;
  const more = button("more", "More", () => {
    rareFor = rareFor === table.choices ? null : table.choices;
    update();
  });
  const bar = h("form.bar", { onsubmit }, undo, h("div.entry", {}, input, back), record);
  const element = h("div.composer", {}, h("div.asking", {}, question, more), preview, options, bar);

  function update() {
    const { draft, choices, currentChoices: current, now } = table;
    const busy = table.unsent.length > 0;
    if (input.value !== draft.line) input.value = draft.line;
    input.readOnly = busy;
    undo.disabled = busy || !now.undo || Boolean(draft.line);
    back.hidden = !draft.line;
    // Without news of this line, as when offline, the service judges it on arrival.
    const unfinished = current && !current.ready && !(draft.typed && current.sentence);
    record.disabled = busy || !draft.line.trim() || Boolean(unfinished);
    options.classList.toggle("waiting", busy || (!current && !choices?.keypad));
    if (!choices) return;
    const onlyRare = choices.options.every(({ rare }) => rare) && !choices.keypad && !choices.ready;
    const showRare = onlyRare || rareFor === choices;
    more.hidden = onlyRare || !choices.options.some(({ rare }) => rare);
    more.setAttribute("aria-pressed", showRare);
    draw(question, [choices, now.game.players], () => ask(choices, now.game.players));
    draw(preview, [choices, draft.typed], () => meaning(choices, draft.typed));
    // Of a long turn, the latest step matters most.
    preview.scrollTop = preview.scrollHeight;
    draw(options, [choices, showRare], () => {
      options.scrollTop = 0;
      return buttons(choices, showRare);
    });
  }

  function buttons(choices, showRare) {
    // Where a turn starts, the board itself is the menu.
    const listed = choices.options
      .filter((option) => option.place === null || choices.line)
      .filter((option) => showRare || !option.rare);
    const isShort = (each) =>
      isNumber(each) && each.label.length < 11 && each.effect.length < 11 && !each.rare;
    const long = listed.filter((option) => !isShort(option));
    const isWordy = long.some(({ label }) => label.length > 20);
    const isCommon = ({ label }) => listed.filter((other) => other.label === label).length > 1;
    const one = (option) =>
      optionButton(option, isCommon(option), () => table.currentChoices && table.pick(option.line));
    const done = button("option", "That is all", () =>
      table.pick(`${table.draft.line.trimEnd()} `),
    );
    return [
      choices.keypad &&
        h(
          "div.grid.keys",
          {},
          Object.entries(choices.keypad.keys).map(keyButton),
          !choices.keypad.length && done,
        ),
      h("div.grid.short", {}, listed.filter(isShort).map(one)),
      h(`div.grid.${isWordy ? "wordy" : ""}`, {}, long.map(one)),
    ];
  }

  function keyButton([key, label]) {
    const swatch = CSS.supports("color", label) && h("span.swatch");
    if (swatch) swatch.style.background = `var(--${label}, ${label})`;
    const face = [h("b", {}, swatch, label), h("small", {}, key)];
    return button("option.key", face, () => press(key), { "data-key": key });
  }

  /** Worked out here, so that quick taps need not wait for the service. */
  function press(key) {
    const { keypad, stem } = table.choices;
    if (!keypad || table.unsent.length) return;
    const typed =
      (table.draft.line.startsWith(stem) ? table.draft.line.slice(stem.length) : "") + key;
    if (keypad.length && typed.length > keypad.length) return;
    table.pick(stem + typed + (typed.length === keypad.length ? " " : ""));
  }

  return { element, update };
}

function ask(choices, players) {
  const mover = players[choices.seat - 1];
  const onBoard = !choices.line && choices.options.some((option) => option.place !== null);
  return [
    mover && pawn(players, choices.seat),
    h(
      "span",
      {},
      mover && h("small", {}, own(mover.name)),
      h("b", {}, capital(choices.question)),
      onBoard && " Tap a place.",
    ),
  ];
}

function meaning(choices, typed) {
  const faults = [
    choices.mistake,
    ...(typed ? choices.violations.map(({ message }) => message) : []),
  ];
  const fault = faults.filter(Boolean).join("; ");
  if (fault) return h("span.error", {}, prose(capital(fault)));
  if (!choices.sentence) return !choices.options.length && !choices.keypad && prose(choices.hint);
  const sentence = prose(choices.sentence);
  if (choices.ready) return [sentence, h("small", {}, changes(choices.changes.join("; ")))];
  // A keypad or a row of numbers says by itself what is missing.
  const isPlain =
    choices.keypad || choices.options.some((option) => isNumber(option) && !option.rare);
  const owed = choices.violations.map(({ message }) => message).join("; ");
  return [sentence, !isPlain && h("small", {}, prose(`Not yet: ${owed}.`))];
}

/** Where several choices share a label, their effects tell them apart and are drawn larger. */
function optionButton(option, isCommon, onclick) {
  const [title, detail] =
    isNumber(option) || !option.label ? [option.key, option.label] : [capital(option.label), ""];
  const key = title !== option.key && /\w/.test(option.key) ? option.key : "";
  const small = changes([detail, option.effect].filter(Boolean).join(" · ") || key);
  const face =
    isCommon && option.effect && !detail
      ? [h("small", {}, title), h("b", {}, small)]
      : [h("b", {}, title), h("small", {}, small)];
  return button("option", face, onclick, { "data-line": option.line });
}
