// The cells that are typed on this phone and not yet saved, and which one is next.

import { rowName } from "../draw/sheet.js";
import { oneAtATime } from "../lib/api.js";
import { load, save } from "../lib/store.js";
import { capital } from "../lib/text.js";
import {
  cellsOf,
  inRow,
  isNumbered,
  openRow,
  placesIn,
  rowKeyOf,
  withRowsAhead,
} from "./cell-map.js";

/** @param {Placed} place */
const controlOf = ({ cell }) => /** @type {Api["Control"]} */ (cell.control);

export class CellDraft {
  /** @type {string | null} The cell that the user went to. */
  chosen = null;
  /** @type {Api["Form"] | null} What the service makes of the cells of the active line. */
  form = null;
  /** @type {Map<string, Placed>} */
  places = new Map();
  /** @type {Texts} Cells that wait in the outbox. */
  sent = {};
  #formKey = "";

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    const kept = load(`cells/${table.id}`);
    /** @type {Texts} An empty text passes a cell over, or clears it. */
    this.typed = kept?.typed ?? {};
    /** @type {Texts} What stood in a cell before it was typed in. */
    this.was = kept?.was ?? {};
    this.seen = Number(kept?.seen ?? 0);
    /** The one seat that this phone is asked for, or 0 for all. */
    this.seat = Number(load(`seat/${table.id}`));
  }

  /** The table to draw. It also brings `places` and `sent` up to date. */
  layOut() {
    this.sent = Object.assign({}, ...this.table.waiting.map(({ body }) => body.cells));
    const known =
      this.form?.table ?? /** @type {Api["ScoreTable"]} */ (this.table.view.score_table);
    const table = withRowsAhead(known, this.sent, this.typed);
    this.places = placesIn(table);
    this.rows = table.rows;
    return table;
  }

  /** @param {string} id */
  textOf(id) {
    return this.typed[id] ?? this.sent[id] ?? this.places.get(id)?.cell.text ?? "";
  }

  /** The text of a cell with names in place of seats. @param {string} id */
  inWords(id) {
    const [text, { players }] = [this.textOf(id), this.table.view.players];
    if (!text || this.places.get(id)?.cell.control?.kind !== "players") return text;
    return text
      .split(" ")
      .map((seat) => players[Number(seat) - 1]?.name ?? "nobody")
      .join(", ");
  }

  /** The cells that this phone is still to be asked for, in order. */
  get #asked() {
    const { view } = this.table;
    if (view.game.status !== "playing") return [];
    const open = this.form?.open ?? view.open_cells;
    const real = new Set(view.score_table?.rows.map(({ key }) => key));
    const ahead = [...this.places.values()]
      .filter((place) => !real.has(place.row.key) && !controlOf(place).later)
      .sort(
        (a, b) =>
          +a.row.key - +b.row.key ||
          controlOf(a).step - controlOf(b).step ||
          controlOf(a).order - controlOf(b).order,
      );
    const isPassed = (/** @type {Api["TableRow"]} */ row) =>
      row.kind === "blank" && isNumbered(row) && cellsOf(row).some(({ id }) => id in this.sent);
    return [...this.#leftToOwnSeat, ...open.flatMap((id) => this.places.get(id) ?? []), ...ahead]
      .filter((place) => controlOf(place).required || controlOf(place).prompted)
      .filter(({ cell, row }) => !(cell.id in this.typed || cell.id in this.sent || isPassed(row)))
      .filter(({ column }) => !this.seat || !column || column.seats.includes(this.seat));
  }

  /** The seat's empty cells in the latest rows, which other phones have saved already. */
  get #leftToOwnSeat() {
    const own = [...this.places.values()].filter(
      (place) =>
        place.column?.seats.includes(this.seat) && place.cell.turn && controlOf(place).required,
    );
    return own.slice(own.findLastIndex(({ cell }) => cell.text && !cell.pending) + 1);
  }

  /** @returns {Placed | undefined} */
  get active() {
    const last = Object.keys(this.typed).at(-1);
    const resumed = this.places.get(last ?? "");
    return (
      this.places.get(this.chosen ?? "") ??
      (resumed && (this.#after(resumed) ?? resumed)) ??
      this.#asked[0]
    );
  }

  /** Cells with the same answer here are saved together. @param {string} id */
  #lineOf(id) {
    const place = this.places.get(id);
    const turn = this.was[id] && this.#turnOf(id);
    if (turn) return `change ${turn}`;
    return place && !isNumbered(place.row) ? "open" : rowKeyOf(id);
  }

  /** @param {string} id */
  #turnOf(id) {
    const { score_table: table } = this.table.view;
    return table && placesIn(table).get(id)?.cell.turn;
  }

  /** The next cell of the same line and step. @param {Placed} place */
  #after(place) {
    const { id } = place.cell;
    return this.#asked.find(
      (other) =>
        other.cell.id !== id &&
        this.#lineOf(other.cell.id) === this.#lineOf(id) &&
        controlOf(other).step === controlOf(place).step,
    );
  }

  /** Whether the active cell ends its line. */
  get isLast() {
    const { active } = this;
    const isOld = active && !(active.cell.id in this.typed) && this.textOf(active.cell.id);
    return !active || Boolean(isOld) || !this.#after(active);
  }

  /** The typed cells of one line, less those that were only passed over. @param {string} line @returns {Texts} */
  #cellsOf(line) {
    const cells = Object.entries(this.typed).filter(([id]) => this.#lineOf(id) === line);
    return Object.fromEntries(cells.filter(([id, text]) => text !== (this.was[id] ?? "")));
  }

  get hasUnsaved() {
    return Object.entries(this.typed).some(([id, text]) => text !== (this.was[id] ?? ""));
  }

  /** @param {string | null} id */
  choose(id) {
    this.chosen = id;
    this.#changed();
  }

  /** @param {number} seat */
  sitAt(seat) {
    save(`seat/${this.table.id}`, (this.seat = seat) || null);
    this.choose(null);
  }

  /** @param {string} id @param {string} text */
  set(id, text) {
    if (!Object.keys(this.typed).length) this.seen = this.table.view.game.seq;
    if (!(id in this.typed) && this.textOf(id)) this.was[id] = this.textOf(id);
    this.typed[id] = text;
    this.choose(id);
  }

  /** Goes on to the next cell, or saves the line after its last. */
  async advance() {
    const place = this.active;
    if (!place) return;
    const { id } = place.cell;
    if (!(id in this.typed)) this.set(id, this.textOf(id) || controlOf(place).offered);
    // An answer that is no number may call for further cells.
    if (controlOf(place).kind !== "number" && this.table.online) await this.loadForm();
    if (this.chosen !== id) return;
    this.layOut();
    const next = this.#after(place);
    if (next) this.choose(next.cell.id);
    else this.#save([this.#lineOf(id)]);
  }

  saveAll() {
    this.#save([...new Set(Object.keys(this.typed).map((id) => this.#lineOf(id)))]);
  }

  /** @param {string[]} lines */
  #save(lines) {
    const ids = Object.keys(this.typed).filter((id) => lines.includes(this.#lineOf(id)));
    const entries = lines
      .map((line) => this.#cellsOf(line))
      .filter((cells) => Object.keys(cells).length);
    const writes = entries.map((cells) => {
      const was = Object.fromEntries(Object.entries(this.was).filter(([id]) => id in cells));
      // What the user has been told of needs no second asking.
      const careful = !(this.#isFormOf(cells) && this.form?.breaks.length);
      return { body: { cells, was, careful }, what: this.#describe(cells) };
    });
    for (const id of ids) this.#forget(id);
    [this.form, this.#formKey, this.chosen] = [null, "", null];
    for (const { body, what } of writes) this.table.write("cells", body, what, { seen: this.seen });
    this.#changed();
  }

  /** Moves a value from a wrong box to the right one. @param {string} from @param {string} to */
  move(from, to) {
    const text = this.textOf(from);
    const body = { cells: { [from]: "", [to]: text }, was: { [from]: text }, careful: true };
    this.table.write("cells", body, `${text} moved to ${this.places.get(to)?.row.label}`);
    this.choose(null);
  }

  /** Leaves the active cell as the service has it. */
  cancel() {
    if (this.active) this.#forget(this.active.cell.id);
    this.choose(null);
  }

  /** Takes a refused entry back, to be changed. @param {Entry} entry */
  reclaim({ body }) {
    const real = placesIn(/** @type {Api["ScoreTable"]} */ (this.table.view.score_table));
    for (const [id, text] of Object.entries(/** @type {Texts} */ (body.cells))) {
      this.typed[id] ??= text;
      this.was[id] = real.get(id)?.cell.text ?? "";
      if (!this.was[id]) delete this.was[id];
      this.chosen = id;
    }
    this.seen = this.table.view.game.seq;
    this.#changed();
  }

  /** After an undo, a half-typed row of a plain sheet is still the next row. */
  follow() {
    const open = openRow(this.table.view.score_table?.rows ?? []);
    const isAlone = open?.kind === "blank" && !this.table.waiting.some(({ body }) => body.cells);
    for (const [id, text] of isAlone ? Object.entries(this.typed) : []) {
      if (!open || Number(rowKeyOf(id)) <= Number(open.key) || inRow(id, open.key) in this.typed)
        continue;
      this.#forget(id);
      this.typed[inRow(id, open.key)] = text;
      if (this.chosen === id) this.chosen = inRow(id, open.key);
    }
    this.form = null;
    this.#changed();
  }

  /** @param {string} id */
  #forget(id) {
    delete this.typed[id];
    delete this.was[id];
  }

  /** @param {Texts} cells */
  #describe(cells) {
    const said = Object.keys(cells).flatMap((id) => {
      const place = this.places.get(id);
      if (!place) return [];
      const field = place.group.length > 1 || !place.column ? place.cell.label : "";
      const box = isNumbered(place.row) ? "" : place.row.label;
      return [
        [place.column?.name, box, field, this.inWords(id) || "cleared"].filter(Boolean).join(" "),
      ];
    });
    const row = this.places.get(Object.keys(cells)[0])?.row;
    return row && isNumbered(row)
      ? `${rowName(row)}: ${said.join(", ")}`
      : capital(said.join(", "));
  }

  #changed() {
    const { typed, was, seen } = this;
    save(`cells/${this.table.id}`, Object.keys(typed).length ? { typed, was, seen } : null);
    this.table.changed();
  }

  /** @param {Texts} cells */
  #isFormOf(cells) {
    return this.#formKey === JSON.stringify([this.table.view.game.seq, cells]);
  }

  /** The typed cells of the active line. */
  get #activeCells() {
    const { active } = this;
    return active ? this.#cellsOf(this.#lineOf(active.cell.id)) : {};
  }

  /** Asks the service what the active line comes to, unless that is known or cannot be. */
  loadForm = oneAtATime(async () => {
    const [cells, { seq }] = [this.#activeCells, this.table.view.game];
    const isJudged = Object.keys(cells).length && !this.table.waiting.length && this.table.online;
    if (isJudged ? this.#isFormOf(cells) : !this.form) return;
    const query = { cells: JSON.stringify(cells) };
    const form = isJudged ? await this.table.get("form", query).catch(() => null) : null;
    const isOvertaken = query.cells !== JSON.stringify(this.#activeCells);
    if (isOvertaken || seq !== this.table.view.game.seq) return;
    [this.form, this.#formKey] = [form, isJudged ? JSON.stringify([seq, cells]) : ""];
    this.table.changed();
  });
}
