// One game as this phone knows it, kept up to date, and the way to write to it.

import { Refusal, get, oneAtATime, pathOf } from "../lib/api.js";
import { outbox } from "../lib/outbox.js";
import { load, save } from "../lib/store.js";
import { follow } from "../lib/stream.js";

const RETRY_MS = 1000;

export class Table {
  /** @type {Api["View"] | null} The end of the game. */
  now = null;
  /** @type {Api["View"] | null} An earlier turn, while stepping back. */
  past = null;
  online = true;
  /** @type {Api["Problem"] | null} Why the service refuses this phone. */
  shutOut = null;
  /** Something that the user should know, until it is dismissed. */
  notice = "";
  /** @type {Set<(own: boolean) => void>} Told of each new `now`, and whether this phone caused it. */
  onView = new Set();
  /** @type {number | null} */
  #turn = null;
  #stream = new AbortController();

  /** @param {string} id @param {AbortSignal} signal @param {() => void} onChange */
  constructor(id, signal, onChange) {
    this.id = id;
    this.signal = signal;
    this.notice = load(`notice/${id}`) ?? "";
    save(`notice/${id}`, null);
    this.changed = () => signal.aborted || onChange();
  }

  open() {
    const { signal } = this;
    // After sleep or a change of network, the old connection may be dead without saying so.
    const reconnect = () => document.hidden || this.#stream.abort("at once");
    document.addEventListener("visibilitychange", reconnect, { signal });
    for (const event of ["online", "offline"]) addEventListener(event, reconnect, { signal });
    const landed = async (/** @type {Entry} */ entry) => entry.game === this.id && this.refresh();
    outbox.onLanding.add(landed);
    outbox.addEventListener("change", this.changed, { signal });
    signal.addEventListener("abort", () => {
      outbox.onLanding.delete(landed);
      this.#stream.abort();
    });
    this.#stayConnected();
  }

  /** The view, for code that runs only once there is one. */
  get view() {
    return /** @type {Api["View"]} */ (this.now);
  }

  get mayRecord() {
    return this.view.role !== "spectator" && !this.shutOut && !this.view.game.voided;
  }

  get waiting() {
    return outbox.of(this.id);
  }

  /** @param {string} route @param {Record<string, unknown>} [query] */
  get(route, query) {
    return get(pathOf(this.id, route), query);
  }

  /**
   * `what` says it in words, and `seen` is the record that it was made from.
   * @param {string} route @param {object} body @param {string} what
   * @param {{ seen?: number, undoes?: string }} [about]
   */
  write(route, body, what, { seen, undoes } = {}) {
    const { title, seq } = this.view.game;
    const path = pathOf(this.id, route);
    this.notice = "";
    return outbox.add({ game: this.id, title, path, body, what, undoes }, seen ?? seq);
  }

  /** The same for a form: a refusal is thrown. @param {Parameters<Table["write"]>} entry */
  submit(...entry) {
    return outbox.outcome(this.write(...entry));
  }

  /** Shows an earlier turn, or with null the end of the game. @param {number | null} turn */
  seek(turn) {
    this.#turn = turn === null ? null : Math.max(0, turn);
    this.#loadPast().catch(() => this.tell("Earlier turns need the service."));
  }

  /** @param {number} by */
  step(by) {
    this.seek((this.#turn ?? this.view.game.turns) + by);
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.changed();
  }

  refresh = oneAtATime(async () => {
    this.now = await this.get("view");
    save("last-view", this.now);
    const isOwn = this.waiting.some((entry) => !entry.refusal);
    for (const listener of this.onView) listener(isOwn);
    await this.#loadPast();
  });

  #loadPast = oneAtATime(async () => {
    if (this.#turn !== null && this.#turn >= this.view.game.turns) this.#turn = null;
    this.past = this.#turn === null ? null : await this.get("view", { turn: this.#turn });
    this.changed();
  });

  async #stayConnected() {
    while (!this.signal.aborted) {
      const stream = (this.#stream = new AbortController());
      try {
        await this.refresh();
        if (this.signal.aborted) return;
        await follow(this.id, this.view.game.seq, stream, {
          onOpen: () => this.#connected(true),
          onNews: () => this.refresh().catch(() => stream.abort()),
        });
      } catch (error) {
        this.shutOut = error instanceof Refusal ? error.problem : null;
      }
      if (stream.signal.reason === "at once") continue;
      this.#connected(false);
      if (this.shutOut?.status === 401) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** @param {boolean} online */
  #connected(online) {
    const kept = load("last-view");
    if (!this.now && !this.shutOut && kept?.game.id === this.id) this.now = kept;
    this.online = online;
    if (online) this.shutOut = null;
    this.changed();
  }
}
