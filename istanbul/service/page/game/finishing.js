// Declaring a game over.

import { dialog, form } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { own } from "../lib/text.js";

/** `hasHalfLine` says that a turn is begun and not recorded. @param {import("./table.js").Table} table @param {boolean} hasHalfLine */
export function finish(table, hasHalfLine) {
  const { game, cooperative } = table.view;
  const names = game.players.map(({ name }) => `${name}`);
  const boxes = names.map(() => h("input", { type: "checkbox" }));
  dialog("Finish the game", (close) => {
    /** @param {object} fields */
    async function send(fields) {
      // The last cells may have ended it.
      const isOver = table.view.game.status === "finished" && !Object.keys(fields).length;
      if (!isOver)
        await table.submit("corrections", { type: "finish", ...fields }, "The end of the game");
      close();
    }
    function asTicked() {
      const winners = names.filter((_, index) => boxes[index].checked);
      return send(winners.length ? { winners } : {});
    }
    const contest = form(
      "Finish",
      asTicked,
      h("p.muted", {}, "The scores decide who won, unless you tick the winners."),
      names.map((name, index) => h("label.check", {}, boxes[index], own(name))),
    );
    const together = [
      form("We won", () => send({ all_won: true })),
      form("We lost", () => send({ all_won: false })),
    ];
    const abandon = () => (
      table.write("corrections", { type: "finish", abandoned: true }, "Abandon the game"),
      close()
    );
    return [
      hasHalfLine &&
        h(
          "p.notice",
          {},
          "A turn is begun but not recorded. Close this and record it, if it should count.",
        ),
      cooperative ? h("div.pair", {}, together) : contest,
      button("", "Abandon it, with no result", abandon),
    ];
  });
}
