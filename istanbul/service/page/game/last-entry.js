// The strip that says what was recorded last, with the button that takes just that back.

import { button, draw, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { outbox } from "../lib/outbox.js";
import { prose } from "../lib/text.js";

// Longer than the slowest double tap.
const PAUSE_MS = 700;

/** @param {import("./table.js").Table} table */
export function redo(table) {
  table.write("corrections", { type: "redo" }, `Bring back: ${table.view.redo_told}`);
}

/** @param {import("./table.js").Table} table @returns {Dock} */
export function lastEntry(table) {
  const element = h("div.last", { role: "status" });
  let undoneAt = -Infinity;

  /** @param {Event} tap */
  function undo({ timeStamp }) {
    if (timeStamp - undoneAt < PAUSE_MS) return;
    undoneAt = timeStamp;
    const last = table.waiting.at(-1);
    // One that was sent may have arrived, though its answer has not.
    if (last && !last.tried) return outbox.discard(last);
    const what = `Take back: ${last?.what ?? table.view.undo_told}`;
    table.write("corrections", { type: "undo" }, what, { undoes: last?.key });
  }

  function update() {
    const { view, mayRecord } = table;
    const last = table.waiting.at(-1);
    const isStepping = ["undo", "redo"].includes(last?.body.type);
    const told = last?.what ?? (mayRecord ? view.undo_told : view.lines.at(-1)?.sentence);
    const mayRedo = mayRecord && !last && view.redo_told;
    // A refusal has its own notice, with its own buttons.
    element.hidden = Boolean(last?.refusal) || (!told && !mayRedo);
    draw(element, [told, mayRedo, isStepping, mayRecord, Boolean(last)], () => [
      h("span.grow", {}, last && h("b", {}, "Sending: "), prose(told ?? "Nothing is recorded.")),
      mayRedo && button("quiet", "Redo", () => redo(table), { "aria-label": `Redo: ${mayRedo}` }),
      mayRecord &&
        button("quiet", [icon("undo"), "Undo"], undo, {
          disabled: !told || isStepping,
          "aria-label": `Undo: ${told ?? ""}`,
        }),
    ]);
  }
  return { element, update };
}
