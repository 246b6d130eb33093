// The dock in which a cell of the score table is filled, with the control that suits its field.

import { rowName } from "../draw/sheet.js";
import { button, chip, draw, h, relabel } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { numberKeys, pressed, valueOf } from "../lib/number-keys.js";
import { capital, dotted, figures, own, prose, sentence } from "../lib/text.js";
import { isNumbered } from "./cell-map.js";

const MOST_NUMBERS_TO_TAP = 18;

/**
 * @param {import("./cell-draft.js").CellDraft} draft
 * @returns {Dock & { choose: (group: Api["TableCell"][]) => void }}
 */
export function pad(draft) {
  const { table } = draft;
  // The keys pressed in one cell. Its value may differ, as after 5 and then minus.
  let entry = { id: "", keys: "" };
  let [wantsKeysIn, moving] = ["", ""];
  const [head, fields, control] = [h("div.asking"), h("div.chips.fields"), h("div.options")];
  const remark = h("p.preview", { "aria-live": "polite" });
  const next = button("key.next", "", () => draft.advance());
  const keys = numberKeys(press, next);

  /** @param {string} key */
  function press(key) {
    const id = draft.active?.cell.id;
    if (!id) return;
    const isOld = entry.id !== id || !(id in draft.typed);
    entry = { id, keys: pressed(isOld ? draft.textOf(id) : entry.keys, key, isOld) };
    draft.set(id, valueOf(entry.keys));
  }

  /** Of a box with several cells, the first that is still empty. @param {Api["TableCell"][]} group */
  function choose(group) {
    const asked = group.filter(({ control }) => !control?.later);
    const wanted = asked.find(({ id, control }) => control?.required && !draft.textOf(id));
    const { id } = wanted ?? asked[0] ?? group[0];
    const from = moving;
    [moving, entry] = ["", { id: "", keys: "" }];
    if (from && from !== id) draft.move(from, id);
    else draft.choose(id);
  }

  function update() {
    draft.loadForm();
    const { active, form, isLast, hasUnsaved } = draft;
    const id = active?.cell.id ?? "";
    if (entry.id !== id) entry = { id: "", keys: "" };
    const [text, isBreaking] = [draft.inWords(id), Boolean(form?.breaks.length)];
    const save = isBreaking ? "Save anyway" : "Save";
    relabel(next, isLast ? save : "Next");
    draw(
      head,
      [active, text, hasUnsaved && !isLast, moving, draft.chosen, table.view.verdict],
      () => [
        active && !moving
          ? question(active, text)
          : h(
              "b.grow",
              {},
              moving ? "Tap the right box." : [prose(table.view.verdict), " Tap a box."],
            ),
        hasUnsaved && !isLast && button("", "Save", () => draft.saveAll()),
        (moving ||
          id in draft.was ||
          (active?.cell.turn && !(id in draft.typed)) ||
          (draft.chosen && !active?.cell.control?.required && !text)) &&
          iconButton("close", "Leave this cell", () => ((moving = ""), draft.cancel())),
      ],
    );
    const others =
      active && !moving
        ? active.group.filter((cell) => !cell.control?.later || cell.text || cell.id === id)
        : [];
    draw(
      fields,
      [others.map((cell) => [cell.id, draft.inWords(cell.id)]), id],
      () => others.length > 1 && others.map(fieldChip),
    );
    fields
      .querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
    const faults = [
      ...(isLast ? (form?.violations ?? []).map(({ message }) => message) : []),
      ...(form?.breaks ?? []),
    ];
    const help = active?.cell.control?.help ?? "";
    draw(remark, [faults, help], () =>
      faults.length
        ? h("span.error", {}, prose(faults.map(sentence).join(" ")))
        : help && h("small", {}, prose(capital(help))),
    );
    const isTyped = ["number", "text"].includes(active?.cell.control?.kind ?? "");
    const basis = [
      id,
      active?.cell.control,
      isTyped || text,
      wantsKeysIn,
      moving,
      isLast,
      isBreaking,
    ];
    draw(control, basis, () => active && !moving && controlFor(active, isLast ? save : "Next"));
  }

  /** @param {Placed} place @param {string} text */
  function question({ cell, row, column, group }, text) {
    const mover = table.view.players.players[row.mover - 1]?.name;
    const field = (column || mover) && (isNumbered(row) || group.length > 1) && cell.label;
    const where = dotted(rowName(row), field);
    const hint = cell.control?.offered || cell.control?.default || "";
    return [
      h(
        "span.grow",
        {},
        h("small", {}, own(where === capital(cell.label) && !column ? "" : where)),
        h("b", {}, own(column?.name ?? mover ?? capital(cell.label))),
      ),
      h(
        `output.value.${text ? "" : "hint"}`,
        { "aria-label": "Value" },
        own(figures(text || hint)),
      ),
    ];
  }

  /** @param {Api["TableCell"]} cell */
  function fieldChip({ id, label }) {
    const text = draft.inWords(id);
    return chip([label, text && h("b", {}, own(text))], id === draft.active?.cell.id, () =>
      draft.choose(id),
    );
  }

  /** @param {Placed} place @param {string} nextLabel @returns {Child} */
  function controlFor({ cell }, nextLabel) {
    const { id } = cell;
    const { kind, choices, offered, movable } = /** @type {Api["Control"]} */ (cell.control);
    // A change waits for Save, so that what it breaks can be read first.
    const isChange = id in draft.was || (!(id in draft.typed) && Boolean(draft.textOf(id)));
    const answer = (/** @type {string} */ text) => (
      draft.set(id, text),
      isChange || draft.advance()
    );
    const option = (/** @type {string} */ text) =>
      button(
        `option.${text === offered ? "offered" : ""}`,
        h("b", {}, own(figures(capital(text)))),
        () => answer(text),
        {
          "aria-pressed": kind !== "number" && text === draft.textOf(id),
        },
      );
    const hasValue = isChange || draft.textOf(id) || offered || kind === "text";
    const goOn = button(hasValue ? "primary.grow" : "grow", hasValue ? nextLabel : "Skip", () =>
      draft.advance(),
    );
    const clear = isChange && button("", "Clear", () => draft.set(id, ""));
    const move =
      isChange &&
      movable &&
      button("wide", "Move it to another box…", () => ((moving = id), update()));
    if (kind === "text") return [textBox(id), h("div.bar", {}, goOn)];
    if (kind === "players") return [playerChips(cell, answer), h("div.bar", {}, clear, goOn)];
    if (kind !== "number") {
      return [
        h("div.choices", {}, (choices.length ? choices : ["yes", "no"]).map(option)),
        h("div.bar", {}, clear, goOn),
      ];
    }
    if (!choices.length || choices.length > MOST_NUMBERS_TO_TAP || wantsKeysIn === id)
      return [move, keys];
    const other = button("", "Another number", () => ((wantsKeysIn = id), update()));
    return [move, h("div.choices.numbers", {}, choices.map(option)), h("div.bar", {}, other, goOn)];
  }

  /** @param {string} id */
  function textBox(id) {
    const box = h("input", {
      type: "text",
      value: draft.textOf(id),
      maxLength: 100,
      dir: "auto",
      "aria-label": "Text",
      oninput: () => draft.set(id, box.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && draft.advance(),
    });
    return box;
  }

  /** Seat 0 is nobody. @param {Api["TableCell"]} cell @param {(text: string) => unknown} answer */
  function playerChips({ id, control }, answer) {
    const picked = draft.textOf(id).split(" ").filter(Number);
    /** @param {string} seat */
    function toggle(seat) {
      if (seat === "0" || control?.highest === 1) return answer(seat);
      const seats = picked.includes(seat)
        ? picked.filter((each) => each !== seat)
        : [...picked, seat];
      return draft.set(id, seats.sort().join(" "));
    }
    const people = [
      ...table.view.players.players,
      ...(control?.lowest ? [] : [{ seat: 0, name: "Nobody" }]),
    ];
    const one = (/** @type {{ seat: number, name: string }} */ { seat, name }) =>
      button("option", h("b", {}, own(name)), () => toggle(`${seat}`), {
        "aria-pressed": picked.includes(`${seat}`),
      });
    return h("div.choices", {}, people.map(one));
  }

  return { element: h("div.pad", {}, head, fields, remark, control), update, choose };
}
