// Entering a row of a score sheet. Phones' own number pads lack a minus and a plus.

import { button, draw, h, own } from "./dom.js";
import { seatClass } from "./position.js";

const KEYS = [..."789⌫456+123-.0"];

export function scorepad(table) {
  let active = 0;
  const players = () => table.now.game.players;
  const cells = () => players().map((_, index) => table.draft.cells[index] ?? "");
  const strip = h("div.cells");
  const label = h("input", {
    type: "text",
    placeholder: "label, if any",
    maxLength: 100,
    dir: "auto",
    "aria-label": "The row's label",
    // These would be read as notation.
    oninput: () => table.setDraft({ label: label.value.replace(/[#=:]/g, "") }),
  });
  const undo = button("undo", "Undo", () => table.undo());
  const record = h("button.primary", { type: "submit" }, "Record");

  function select(index) {
    active = index % players().length;
    update();
    strip.children[active]?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  function press(key) {
    const row = cells();
    if (table.unsent.length) return;
    if (key === "⌫" && !row[active] && active) return select(active - 1);
    row[active] = key === "⌫" ? row[active].slice(0, -1) : row[active] + key;
    table.setDraft({ cells: row });
  }

  function onsubmit(event) {
    event.preventDefault();
    label.blur();
    const name = table.draft.label.trim();
    active = 0;
    table.record(
      `${name && `${name}: `}${cells()
        .map((cell) => cell || "-")
        .join(" ")}`,
    );
  }

  function update() {
    const busy = table.unsent.length > 0;
    if (label.value !== table.draft.label) label.value = table.draft.label;
    undo.disabled = busy || !table.now.undo;
    record.disabled = busy || !cells().some(Boolean);
    const cell = (text, index) =>
      button(
        `cell.${seatClass(index + 1)}`,
        [h("small", {}, own(players()[index].name)), h("b", {}, text || "\u00a0")],
        () => select(index),
        { "aria-pressed": `${index === active}` },
      );
    draw(strip, [cells(), active, players()], () => cells().map(cell));
  }

  const key = (text) =>
    button("option", text === "-" ? "−" : text, () => press(text), { "data-key": text });
  const pad = h(
    "div.pad",
    {},
    KEYS.map(key),
    button("option.wide", "Next player", () => select(active + 1)),
  );
  const bar = h("form.bar", { onsubmit }, undo, label, record);
  return { element: h("div.scorepad", {}, strip, pad, bar), update };
}
