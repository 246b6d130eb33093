// The things that are not done every turn.

import { go } from "../lib/address.js";
import { dialog } from "../lib/dialog.js";
import { button, chip, h, section } from "../lib/dom.js";
import { own } from "../lib/text.js";
import { finish } from "./finishing.js";
import { writeNote } from "./notes.js";
import { share } from "./sharing.js";

/**
 * `compose` opens the composer for a game whose usual dock is another.
 * @param {import("./table.js").Table} table
 * @param {{ cells: import("./cell-draft.js").CellDraft, hasHalfLine: boolean, compose: () => void }} parts
 */
export function openMenu(table, { cells, hasHalfLine, compose }) {
  const { game, role, lines, has_cells: hasCells, players, examples, seated } = table.view;
  const [mayRecord, isOwner] = [table.mayRecord, role === "owner"];
  const isPlaying = game.status === "playing";
  dialog(game.title, (close) => {
    const item = (/** @type {string} */ label, /** @type {() => unknown} */ run) =>
      button("row", label, () => (close(), run()));
    const screen = (/** @type {string} */ name) => () => go({ screen: name, game: table.id });
    const edit = (/** @type {string} */ label, /** @type {string} */ type) =>
      item(label, () => table.write("edits", { type }, label));
    const seat = (/** @type {{ seat: number, name: string }} */ { seat, name }) =>
      chip(own(name), seat === cells.seat, () => (close(), cells.sitAt(seat)));
    const items = [
      mayRecord &&
        isPlaying &&
        item("Finish the game…", () => (cells.saveAll(), finish(table, hasHalfLine))),
      mayRecord && item("Add a note…", () => writeNote(table, lines.at(-1)?.address ?? "0")),
      mayRecord && (isPlaying ? hasCells : seated) && item("Another kind of entry…", compose),
      game.turns > 0 && [item("Replay", () => table.seek(0)), item("Review", screen("review"))],
      isOwner && [
        item("Share with another phone…", () => share(table.id)),
        item("Edit the details…", screen("edit")),
        item("This title's statistics", () => go({ screen: "statistics", title: game.title })),
        !isPlaying && mayRecord && game.turns > 0 && edit("Go on with the game", "reopen"),
        game.voided ? edit("Restore the game", "restore") : edit("Void the game", "void"),
      ],
      mayRecord &&
        Object.keys(examples).length > 0 &&
        item("How to type a line", () => showExamples(examples)),
    ];
    const seats = [{ seat: 0, name: "Everyone" }, ...players.players];
    return [
      mayRecord &&
        isPlaying &&
        hasCells &&
        section("This phone enters for", h("div.chips", {}, seats.map(seat))),
      h("div.rows", {}, items),
    ];
  });
}

/** @param {Texts} examples */
function showExamples(examples) {
  const rows = Object.entries(examples).map(([line, meaning]) =>
    h("div", {}, h("dt", {}, h("code", {}, line)), h("dd", {}, meaning)),
  );
  dialog("How to type a line", () => h("dl.rows", {}, rows));
}
