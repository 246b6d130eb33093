// Every write waits here, with its key, until the service has said yes or no to it.
// A game's entries go in order, and one that is refused holds up the rest until the user decides.

import { Refusal, pathOf, request } from "./api.js";
import { load, namesStarting, save } from "./store.js";

const RETRY_MS = 1000;
const SLOW_MS = 2500;

// Browsers offer randomUUID only over HTTPS.
const randomText = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
const senderOf = (/** @type {Entry} */ entry) => entry.key.split("/")[0];

class Outbox extends EventTarget {
  /** Why entries are not getting through, if they are not. */
  trouble = "";
  /** @type {Set<(entry: Entry) => Promise<unknown>>} An entry stays until these have seen it land. */
  onLanding = new Set();
  /** @type {Set<string | null>} */
  #sending = new Set();
  /** @type {Map<string, { resolve: (game: Api["StartedGame"] | null) => void, reject: (error: Error) => void }>} */
  #awaited = new Map();
  #sender = randomText();

  /** Read anew each time, since another tab may share it. @returns {Entry[]} */
  get entries() {
    return load("outbox") ?? [];
  }

  set entries(entries) {
    save("outbox", entries.length ? entries : null);
    this.#changed();
  }

  /** @param {string | null} game */
  of(game) {
    return this.entries.filter((entry) => entry.game === game);
  }

  start() {
    // The first release kept a list for each game.
    for (const name of namesStarting("unsent/")) {
      const game = name.slice("unsent/".length);
      for (const { route, body, key, what } of load(name)) {
        const entry = { key, game, title: game, path: pathOf(game, route), body, what };
        this.entries = [...this.entries, entry];
      }
      save(name, null);
    }
    addEventListener("online", () => this.#sendAll());
    addEventListener("storage", () => this.#changed());
    setInterval(() => this.#sendAll(), RETRY_MS);
    this.#sendAll();
  }

  /**
   * `seen` is the game's last record when the entry was begun.
   * @param {Omit<Entry, "key">} fields @param {number} [seen]
   */
  add(fields, seen) {
    // Entries that waited through a reload are this phone's own too.
    const earlier = this.of(fields.game).findLast((entry) => entry.body.seen);
    const sender = (this.#sender = earlier ? senderOf(earlier) : this.#sender);
    const body = seen ? { ...fields.body, seen: { seq: seen, sender } } : fields.body;
    const entry = { ...fields, body, key: `${sender}/${randomText()}` };
    this.entries = [...this.entries, entry];
    setTimeout(() => this.#sendAll());
    return entry;
  }

  /**
   * For a form that stays open: gives the game, or null once the entry has to wait. A refusal is
   * thrown, and the entry is then the form's to keep.
   * @param {Entry} entry @returns {Promise<Api["StartedGame"] | null>}
   */
  outcome(entry) {
    return new Promise((resolve, reject) => {
      this.#awaited.set(entry.key, { resolve, reject });
      const isHeldUp = this.trouble || this.of(entry.game).some((each) => each.refusal);
      setTimeout(() => this.#settle(entry)?.resolve(null), isHeldUp ? 0 : SLOW_MS);
    });
  }

  /** @param {Entry} entry */
  discard({ key }) {
    this.entries = this.entries.filter((entry) => entry.key !== key && entry.undoes !== key);
    this.#sendAll();
  }

  /** Sends a refused entry again, changed. @param {Entry} entry @param {object} fields */
  insist(entry, fields) {
    this.#change(entry, { body: { ...entry.body, ...fields }, refusal: undefined, tried: false });
    this.#sendAll();
  }

  tryAgainWithNewToken() {
    for (const entry of this.entries) if (entry.refusal?.status === 401) this.insist(entry, {});
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Entry} entry @param {Partial<Entry>} fields */
  #change({ key }, fields) {
    this.entries = this.entries.map((each) => (each.key === key ? { ...each, ...fields } : each));
  }

  /** @param {Entry} entry */
  #settle({ key }) {
    const awaited = this.#awaited.get(key);
    this.#awaited.delete(key);
    return awaited;
  }

  #sendAll() {
    for (const game of new Set(this.entries.map((entry) => entry.game))) this.#sendInOrder(game);
  }

  /** @param {string | null} game */
  async #sendInOrder(game) {
    if (this.#sending.has(game)) return;
    this.#sending.add(game);
    // New games do not depend on each other, so a refused one holds up none.
    const next = () => this.of(game).find((entry) => game !== null || !entry.refusal);
    for (let entry; (entry = next()) && !entry.refusal && (await this.#send(entry)););
    this.#sending.delete(game);
  }

  /** Says whether the service answered. @param {Entry} entry */
  async #send(entry) {
    if (!entry.tried) this.#change(entry, { tried: true });
    try {
      const game = await request("POST", entry.path, { ...entry, patience: 15000 });
      this.trouble = "";
      await Promise.allSettled([...this.onLanding].map((listener) => listener(entry)));
      this.entries = this.entries.filter(({ key }) => key !== entry.key);
      this.#settle(entry)?.resolve(game);
    } catch (error) {
      const awaited = this.#settle(entry);
      this.trouble = error instanceof Refusal ? "" : /** @type {Error} */ (error).message;
      if (!(error instanceof Refusal)) {
        awaited?.resolve(null);
        this.#changed();
        return false;
      }
      if (awaited) this.discard(entry);
      else this.#change(entry, { refusal: error.problem });
      awaited?.reject(error);
    }
    return true;
  }
}

export const outbox = new Outbox();
