// One game as this phone knows it: the position, the line being put together, and unsent writes.

import { Api, Refusal, newKey } from "./api.js";
import { load, save } from "./store.js";

const RETRY_MS = 1000;
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));
const emptyDraft = () => ({ line: "", trail: [], cells: [], label: "", typed: false });

/** Changes when the play does, but not with a note. */
function basisOf({ game, lines }) {
  return JSON.stringify([game.turn, game.players, lines.at(-1)?.id, lines.at(-1)?.notation]);
}

export class Table {
  now = null; // the view of the end of the game
  past = null; // the view of an earlier turn, while stepping back
  choices = null; // for `choices.line`, which lags behind the draft's line for a moment
  online = true;
  shutOut = null; // the problem for which the service refuses this phone
  notice = null;
  #turn = null;
  #stream = new AbortController();
  #closed = false;
  #loading = null;
  #stale = false;

  constructor(id, onChange) {
    this.id = id;
    this.api = new Api(id);
    this.changed = () => this.#closed || onChange();
    this.draft = load(`draft/${id}`) ?? emptyDraft();
    this.unsent = [];
  }

  open() {
    this.#stayConnected();
    for (const write of load(`unsent/${this.id}`) ?? []) this.#deliver(write);
  }

  close() {
    this.#closed = true;
    this.#stream.abort();
  }

  /** After sleep or a change of network, the old connection may be dead without saying so. */
  reconnect() {
    this.#stream.abort("at once");
  }

  get shown() {
    return this.past ?? this.now;
  }

  get mayRecord() {
    return this.now.role !== "spectator";
  }

  get currentChoices() {
    const fits = this.choices?.line === this.draft.line && this.choices.seq === this.now.game.seq;
    return fits ? this.choices : null;
  }

  async #stayConnected() {
    while (!this.#closed) {
      const stream = (this.#stream = new AbortController());
      try {
        await this.refresh();
        await this.api.follow(this.now.game.seq, stream, {
          onOpen: () => this.#connected(true),
          onNews: () => this.#refreshSoon(),
        });
      } catch (error) {
        this.shutOut = error instanceof Refusal ? error.problem : null;
      }
      if (stream.signal.reason === "at once") continue;
      this.#connected(false);
      if (this.shutOut?.status === 401) return;
      await pause();
    }
  }

  #connected(online) {
    this.online = online;
    if (online) this.shutOut = null;
    this.changed();
  }

  #refreshSoon() {
    this.refresh().catch(() => this.#stream.abort());
  }

  /** Loads the game again. Calls that overlap share one load, which then runs once more. */
  refresh() {
    this.#stale = true;
    return (this.#loading ??= this.#load());
  }

  async #load() {
    try {
      while (this.#stale) {
        this.#stale = false;
        this.#take(await this.api.get(`${this.api.base}/view`));
        await Promise.all([this.#loadChoices(), this.#loadPast()]);
      }
    } finally {
      this.#loading = null;
    }
  }

  #take(view) {
    const { draft } = this;
    if (this.notice?.seq < view.game.seq) this.notice = null;
    this.now = view;
    if ((draft.line || draft.cells.some(Boolean)) && draft.basis !== basisOf(view)) {
      this.#setAside(draft, draft.line);
      this.setDraft(emptyDraft());
    }
    this.changed();
  }

  #setAside(draft, what) {
    const text = `The game moved on first, so yours was not recorded${what ? `: ${what}` : "."}`;
    const again = draft && { label: "Enter it again", run: () => this.setDraft(draft) };
    this.notice = { kind: "warning", text, action: again };
  }

  async #loadChoices() {
    if (!this.mayRecord) return;
    const { line } = this.draft;
    const choices = await this.api.get(`${this.api.base}/choices`, { line });
    if (line !== this.draft.line || choices.seq < this.now.game.seq) return;
    this.choices = { ...choices, line };
    this.changed();
  }

  async #loadPast() {
    if (this.#turn >= this.now.game.turns) this.#turn = null;
    const turn = this.#turn;
    const view = turn === null ? null : await this.api.get(`${this.api.base}/view`, { turn });
    if (turn !== this.#turn) return;
    this.past = view;
    this.changed();
  }

  /** Shows an earlier turn, or with null the end of the game. */
  seek(turn) {
    this.#turn = turn === null ? null : Math.max(0, turn);
    this.#loadPast().catch(() => this.#refreshSoon());
  }

  step(by) {
    this.seek((this.#turn ?? this.now.game.turns) + by);
  }

  setDraft(fields) {
    const before = this.draft.line;
    this.draft = { ...this.draft, ...fields, basis: this.now && basisOf(this.now) };
    save(`draft/${this.id}`, this.draft);
    if (this.now && this.draft.line !== before)
      this.#loadChoices().catch(() => this.#refreshSoon());
    this.changed();
  }

  /** Goes on to a longer line, in a step that `back` takes back. */
  pick(line) {
    if (line === this.draft.line) return;
    this.notice = null;
    this.setDraft({ line, trail: [...this.draft.trail, this.draft.line] });
  }

  back() {
    const { line, trail } = this.draft;
    this.setDraft({ line: trail.at(-1) ?? line.replace(/\S*\s*$/, ""), trail: trail.slice(0, -1) });
  }

  record(line, force = false) {
    if (this.unsent.length) return;
    this.write("lines", { line: line.trim(), force }, { what: line.trim(), draft: this.draft });
    this.setDraft(emptyDraft());
  }

  undo() {
    this.write("corrections", { type: "undo" }, { what: "undo", done: `Undone: ${this.now.undo}` });
  }

  redo() {
    this.write("corrections", { type: "redo" }, { what: "redo", done: `Redone: ${this.now.redo}` });
  }

  /** A write is kept on the phone, with its key, until the service has said yes or no to it. */
  write(route, fields, about) {
    const body = { expected_seq: this.now.game.seq, ...fields };
    const write = { route, body, key: newKey(), flags: this.now.game.flags.length, ...about };
    save(`unsent/${this.id}`, [...(load(`unsent/${this.id}`) ?? []), write]);
    this.notice = null;
    this.#deliver(write);
  }

  async #deliver(write) {
    this.unsent.push(write);
    this.changed();
    const notice = await this.#send(write);
    if (!notice) return;
    const others = load(`unsent/${this.id}`)?.filter(({ key }) => key !== write.key);
    save(`unsent/${this.id}`, others?.length ? others : null);
    await this.refresh().catch(() => this.#stream.abort());
    this.unsent = this.unsent.filter((other) => other !== write);
    notice();
    this.changed();
  }

  /** Gives the function that tells the outcome, or nothing if the write has to wait for a visit. */
  async #send(write) {
    while (!this.#closed) {
      try {
        const game = await this.api.request("POST", `${this.api.base}/${write.route}`, write);
        return () => this.#tellDone(write, game);
      } catch (error) {
        if (error.problem?.status === 401) break;
        if (error instanceof Refusal) return () => this.#tellRefused(write, error.problem);
        write.trouble = error.message;
        this.changed();
        await pause();
      }
    }
  }

  #tellDone(write, { seq, flags }) {
    if (seq < this.now?.game.seq && flags.length <= write.flags) return;
    const isLast = seq === this.now?.game.seq;
    const told = write.route === "lines" && isLast && this.now.lines.at(-1)?.sentence;
    const redo = write.body.type === "undo" && isLast && { label: "Redo", run: () => this.redo() };
    const text = told || write.done || `Recorded: ${write.what}`;
    const warning =
      flags.length > write.flags && "This breaks a rule; the list is under the turns.";
    this.notice = { kind: "done", text, warning, action: redo, seq };
  }

  #tellRefused(write, problem) {
    if (problem.code === "conflict") return this.#setAside(write.draft, write.what);
    const { route, body, what, done } = write;
    const force = () => {
      this.write(route, { ...body, force: true }, { what, done });
      if (write.draft) this.setDraft(emptyDraft());
    };
    const reasons = problem.violations?.map(({ message }) => message).join("; ") ?? problem.detail;
    const action = problem.code === "rule" && { label: "Record anyway", run: force };
    this.notice = { kind: "warning", text: `Not recorded (${what}): ${reasons}`, action };
    if (write.draft) this.setDraft(write.draft);
  }

  dismiss() {
    this.notice = null;
    this.changed();
  }
}
