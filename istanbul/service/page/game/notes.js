// Writing a note, changing it, and taking it away.

import { dialog, form, keepTyped } from "../lib/dialog.js";
import { button, field, h } from "../lib/dom.js";

/**
 * Address "0" is the whole game.
 * @param {import("./table.js").Table} table @param {string} address @param {Api["KeptNote"]} [old]
 */
export function writeNote(table, address, old) {
  const seen = table.view.game.seq;
  const text = h("textarea", {
    required: true,
    autofocus: true,
    rows: 3,
    maxLength: 20000,
    dir: "auto",
    value: old?.text,
  });
  const forget = keepTyped(text, `note/${table.id}/${old?.id ?? "new"}`);
  const remove = () =>
    old &&
    table.write("corrections", { type: "unnote", note: old.id }, `Remove the note “${old.text}”`);
  dialog(address === "0" ? "A note on the game" : `A note on turn ${address}`, (close) => {
    async function submit() {
      if (text.value !== old?.text) {
        await table.submit(
          "notes",
          { turn: address, text: text.value },
          `The note “${text.value}”`,
          { seen },
        );
        remove();
      }
      forget();
      close();
    }
    return [
      form("Save", submit, field("Note", text)),
      old && button("danger", "Remove the note", () => (remove(), close())),
    ];
  });
}
