// Talking to the service.

import { load, save } from "./store.js";

// The service sends a heartbeat every 5 seconds.
const SILENCE_MS = 12000;

/** The service answered, and the answer is no. Any other failure may be tried again. */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export function keepToken(token, game) {
  if (game) save("links", { ...load("links"), [game]: token });
  else save("owner", token);
}

export const linkedGames = () => Object.keys(load("links") ?? {});

export function newKey() {
  // Browsers offer randomUUID only over HTTPS.
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

export class Api {
  constructor(game = null) {
    this.game = game;
    this.base = game && `games/${encodeURIComponent(game)}`;
  }

  async #fetch(path, options) {
    const [owner, links] = [load("owner"), load("links") ?? {}];
    const token = owner ?? (Object.hasOwn(links, this.game) ? links[this.game] : "");
    const headers = { ...options.headers, Authorization: `Bearer ${token}` };
    const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
      throw new Error("there is no connection to the service");
    });
    if (response.ok) return response;
    if (response.status === 401 && owner) {
      save("owner", null);
      return this.#fetch(path, options);
    }
    const problem = await response.json().catch(() => ({}));
    const isFinal = problem.code && response.status < 500 && response.status !== 429;
    throw isFinal
      ? new Refusal(problem)
      : new Error(problem.detail ?? "the service does not answer");
  }

  async request(method, path, { body, key, patience = 6000 } = {}) {
    const headers = { "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) };
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), patience);
    try {
      const options = { method, headers, body: JSON.stringify(body), signal: abort.signal };
      const response = await this.#fetch(path, options);
      return response.status === 204 ? null : await response.json();
    } finally {
      clearTimeout(timer);
    }
  }

  get(path, query = {}, options = {}) {
    return this.request("GET", `${path}?${new URLSearchParams(query)}`, options);
  }

  /** Follows the game until the stream ends. EventSource could not send the token as a header. */
  async follow(after, abort, { onOpen, onNews }) {
    let timer;
    const heard = () => {
      clearTimeout(timer);
      timer = setTimeout(() => abort.abort(), SILENCE_MS);
    };
    try {
      heard();
      const options = { headers: { "Last-Event-ID": `${after}` }, signal: abort.signal };
      const reader = (await this.#fetch(`${this.base}/stream`, options)).body.getReader();
      onOpen();
      const decoder = new TextDecoder();
      let rest = "";
      for (let chunk; !(chunk = await reader.read()).done; heard()) {
        const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
        rest = lines.pop();
        if (lines.some((line) => line.startsWith("data:"))) onNews();
      }
    } finally {
      clearTimeout(timer);
    }
  }
}
