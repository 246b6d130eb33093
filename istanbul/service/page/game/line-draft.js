// A line that is being put together. The service says what it means, and what can follow.

import { oneAtATime } from "../lib/api.js";
import { load, save } from "../lib/store.js";

/** @typedef {{ kind: "fix" | "insert", line: Api["ToldLine"], reseat: boolean, seen: number }} Target */

/** `trail` has the line before each tap. `whole` is the offer's word that the line can stand. */
const empty = () => ({
  line: "",
  trail: /** @type {string[]} */ ([]),
  typed: false,
  whole: false,
  anyStep: false,
  seen: 0,
  basis: "",
});

export class LineDraft {
  /** @type {Api["Choices"] | null} The latest that are known, which may be for a shorter line. */
  shown = null;
  /** Whether the last tap may record the line, if it leaves nothing to choose. */
  mayClose = false;
  /** @type {Map<string, Api["Choices"]>} */
  #known = new Map();

  /**
   * Without a `target`, it is the game's next line.
   * @param {import("./table.js").Table} table @param {Target} [target]
   */
  constructor(table, target) {
    this.table = table;
    this.target = target;
    this.name = `line/${table.id}${target ? `/${target.kind}/${target.line.id}` : ""}`;
    const start = { ...empty(), line: target?.kind === "fix" ? `${target.line.notation} ` : "" };
    this.state = /** @type {ReturnType<empty>} */ (load(this.name) ?? start);
  }

  get line() {
    return this.state.line;
  }

  /** The choices for the line as it stands, if they have come. */
  get current() {
    return this.isBehindOthers ? null : this.#for(this.line);
  }

  /** The first choices, which stay on the board until another step needs it. */
  get first() {
    return this.isBehindOthers ? null : this.#for("");
  }

  /** Whether a place can be tapped in place of the line: one that is only a place, or an old one. */
  get mayStartElsewhere() {
    const isOld = this.target?.kind === "fix" && !this.state.trail.length;
    return isOld || this.first?.options.some(({ cell, line }) => cell && line === this.line);
  }

  /** What can follow an entry is not known until the service has it. */
  get isBehindOthers() {
    return this.table.waiting.some(({ path }) => !path.endsWith("/notes"));
  }

  /** @param {string} line */
  #key(line) {
    return JSON.stringify([this.table.view.game.seq, line, this.state.anyStep]);
  }

  /** @param {string} line */
  #for(line) {
    return this.#known.get(this.#key(line)) ?? null;
  }

  /** Asks the service, unless the answer is known. A failure is mended by the next call. */
  load = oneAtATime(async () => {
    await this.#ask(this.line);
    await this.#ask("");
  });

  /** @param {string} line */
  async #ask(line) {
    const { anyStep } = this.state;
    const key = this.#key(line);
    if (this.#known.has(key)) return;
    const at = this.target && { [this.target.kind]: this.target.line.address };
    const query = { line, any_step: anyStep || undefined, ...at };
    const choices = await this.table.get("choices", query).catch(() => null);
    if (!choices) return;
    if (this.#known.size > 100) this.#known.clear();
    this.#known.set(key, choices);
    if (line === this.line) this.shown = choices;
    if (this.current?.closed && this.mayClose && !this.target) this.record();
    this.table.changed();
  }

  /** @param {Partial<ReturnType<empty>>} fields */
  set(fields) {
    const { game, basis } = this.table.view;
    const begun = this.line && this.state.seen ? {} : { seen: game.seq, basis };
    this.state = { ...this.state, whole: false, ...begun, ...fields };
    save(this.name, this.line ? this.state : null);
    this.shown = this.#for(this.line) ?? this.shown;
    this.table.tell("");
    if (this.current?.closed && this.mayClose && !this.target) this.record();
    else this.load();
  }

  clear() {
    this.mayClose = false;
    this.set(empty());
  }

  /** @param {Api["Offer"]} offer @param {boolean} mayClose */
  pick({ line, whole }, mayClose) {
    // An offer of the step before takes that step's place.
    const isStep = this.current?.options.some((each) => each.line === line);
    const { trail } = this.state;
    this.mayClose = mayClose;
    this.set({ line, whole, trail: isStep || !trail.length ? [...trail, this.line] : trail });
  }

  /** The keys of the keypad that have been pressed. */
  get keys() {
    const stem = this.shown?.stem ?? "";
    return this.line.startsWith(stem) ? this.line.slice(stem.length) : "";
  }

  /** Worked out here, so that quick taps need not wait. A space ends an answer. @param {string} more */
  press(more) {
    const { keypad, stem } = this.shown ?? {};
    const keys = this.keys + more;
    if (!keypad || this.keys.endsWith(" ") || (keypad.length && keys.length > keypad.length))
      return;
    const line = stem + keys + (keys.length === keypad.length ? " " : "");
    this.set({ line, trail: [...this.state.trail, this.line] });
  }

  back() {
    const { trail } = this.state;
    this.mayClose = false;
    this.set({ line: trail.at(-1) ?? this.current?.shorter ?? "", trail: trail.slice(0, -1) });
  }

  /** "yes", "anyway" if it breaks a rule on purpose, or "" for what may be half a turn. */
  get recordable() {
    const { current, state } = this;
    if (!this.line.trim()) return "";
    if (!current) return state.whole || state.typed ? "yes" : "";
    if (current.ready) return "yes";
    return current.sentence !== null && (state.typed || state.anyStep) ? "anyway" : "";
  }

  get #what() {
    const offer = this.first?.options.find(({ line }) => line === this.line);
    return this.current?.sentence || (offer && (offer.label || offer.title)) || this.line.trim();
  }

  record() {
    const body = { line: this.line.trim(), force: this.recordable === "anyway" };
    this.table.write("lines", body, this.#what, { seen: this.state.seen });
    this.clear();
  }

  /** Sends the correction, and keeps the line if it is refused. @param {object} overruled */
  async correct(overruled) {
    const { kind, line, reseat, seen } = /** @type {Target} */ (this.target);
    const force = this.recordable === "anyway";
    const body = { type: kind, turn: line.address, line: this.line.trim(), reseat, force };
    const what = `${kind === "fix" ? "Turn" : "Before turn"} ${line.address}: ${this.#what}`;
    await this.table.submit("corrections", { ...body, careful: true, ...overruled }, what, {
      seen,
    });
    save(this.name, null);
  }

  /** A half-made line must not pass to the next player. @param {boolean} isOwnDoing */
  follow(isOwnDoing) {
    const { basis, lines, game } = this.table.view;
    if (!this.line || this.target || basis === this.state.basis) return;
    if (isOwnDoing) return this.set({ basis, seen: game.seq });
    const yours = this.state.typed ? `Yours, “${this.line.trim()}”,` : "The turn that you began";
    this.clear();
    this.table.tell(
      `Somebody else recorded first. The last turn is now: ${lines.at(-1)?.sentence ?? "none."} ` +
        `${yours} was not recorded.`,
    );
  }
}
