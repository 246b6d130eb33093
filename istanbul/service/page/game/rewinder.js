// The dock while an earlier turn is shown.

import { lineInWords } from "../draw/turns.js";
import { button, fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";

/**
 * @param {import("./table.js").Table} table @param {(line: Api["ToldLine"]) => void} open
 * @returns {Dock}
 */
export function rewinder(table, open) {
  const told = h("p.preview");
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Turn",
    oninput: () => table.seek(slider.valueAsNumber),
  });
  const lineShown = () => table.past?.lines.findLast(({ aside, turn }) => !aside || !turn);
  const correct = button("", "Correct…", () => {
    const line = lineShown();
    if (line) open(line);
  });
  /** @param {"back" | "forward"} sign @param {string} label @param {number} by */
  const stepper = (sign, label, by) =>
    iconButton(sign, label, () => table.step(by), { "data-repeats": label });
  function update() {
    const [game, line] = [(table.past ?? table.view).game, lineShown()];
    slider.max = `${game.turns}`;
    if (!slider.matches(":active")) slider.value = `${game.turn}`;
    correct.hidden = !table.mayRecord || !line;
    fill(told, line ? lineInWords(line) : "The setup.");
  }
  const steps = h(
    "div.bar",
    {},
    stepper("back", "Previous turn", -1),
    slider,
    stepper("forward", "Next turn", 1),
  );
  const bar = h(
    "div.bar",
    {},
    correct,
    button("primary.grow", "Back to now", () => table.seek(null)),
  );
  return { element: h("div.rewinder", {}, told, steps, bar), update };
}
