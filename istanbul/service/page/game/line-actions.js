// What can be done with a line that is recorded.

import { lineInWords } from "../draw/turns.js";
import { dialog, form } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { writeNote } from "./notes.js";

/**
 * @param {import("./table.js").Table} table @param {Api["ToldLine"]} line
 * @param {(target: import("./line-draft.js").Target) => void} compose
 */
export function openLine(table, line, compose) {
  const { game, seated } = table.view;
  const reseat = h("input", { type: "checkbox", checked: true });
  dialog(`${line.turn ? "Turn" : "Setup"} ${line.address}`, (close) => {
    const item = (/** @type {string} */ label, /** @type {() => void} */ run) =>
      button("row", label, () => (close(), run()));
    const composing = (/** @type {"fix" | "insert"} */ kind) => () =>
      compose({ kind, line, reseat: reseat.checked, seen: game.seq });
    /** @param {object} overruled */
    async function remove(overruled) {
      const body = {
        type: "strike",
        turn: line.address,
        reseat: reseat.checked,
        careful: true,
        ...overruled,
      };
      await table.submit("corrections", body, `Remove turn ${line.address}`, { seen: game.seq });
      close();
    }
    const actions = table.mayRecord && [
      item("Correct it…", composing("fix")),
      item("Insert a turn before it…", composing("insert")),
      item("Add a note…", () => writeNote(table, line.address)),
    ];
    const hasLater = seated && line.turn < game.turns;
    const removal = form("Remove it", remove);
    removal.querySelector(".primary")?.classList.replace("primary", "danger");
    return [
      h("p", {}, lineInWords(line)),
      h(
        "div.rows",
        {},
        actions,
        line.turn < game.turns && item("Show the table then", () => table.seek(line.turn)),
      ),
      actions &&
        hasLater &&
        h("label.check", {}, reseat, "Give later turns to whoever is then due"),
      actions && removal,
    ];
  });
}
