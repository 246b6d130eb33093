// Talking to the service.

import { load, save } from "./store.js";

const PATIENCE_MS = 6000;
// The first look at the archive after a large import has to fill the cache.
const ARCHIVE_PATIENCE_MS = 300000;

/** The service answered, and the answer is no. Any other failure may be tried again. */
export class Refusal extends Error {
  /** @param {Api["Problem"]} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {string} token @param {string} [game] */
export function keepToken(token, game) {
  if (game) save("links", { ...load("links"), [game]: token });
  else save("owner", token);
}

export const isOwner = () => Boolean(load("owner"));
export const linkedGames = () => Object.keys(load("links") ?? {});

/** @param {string} game @param {string} route */
export const pathOf = (game, route) => `games/${encodeURIComponent(game)}/${route}`;

/** @param {string} path @param {RequestInit} options @returns {Promise<Response>} */
export async function respond(path, options) {
  const [owner, links] = [load("owner"), new Map(Object.entries(load("links") ?? {}))];
  const token = owner ?? links.get(decodeURIComponent(path.split("/")[1] ?? "")) ?? "";
  const headers = { ...options.headers, Authorization: `Bearer ${token}` };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    throw new Error("there is no connection to the service");
  });
  if (response.ok) return response;
  if (response.status === 401 && owner) {
    save("owner", null);
    return respond(path, options);
  }
  const problem = await response.json().catch(() => ({}));
  const isFinal = problem.code && response.status < 500 && response.status !== 429;
  throw isFinal ? new Refusal(problem) : new Error(problem.detail ?? "the service does not answer");
}

/**
 * @param {string} method @param {string} path
 * @param {{ body?: unknown, key?: string, patience?: number }} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, key, patience = PATIENCE_MS } = {}) {
  const headers = { "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) };
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const options = { method, headers, body: JSON.stringify(body), signal: abort.signal };
    const response = await respond(path, options);
    return response.status === 204 ? null : await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} path @param {Record<string, unknown>} [query] @param {number} [patience] */
export function get(path, query = {}, patience = PATIENCE_MS) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const pairs = given.map(([name, value]) => [name, `${value}`]);
  return request("GET", `${path}?${new URLSearchParams(pairs)}`, { patience });
}

/** For what looks through the whole archive. @param {string} path @param {Record<string, unknown>} [query] */
export const ask = (path, query) => get(path, query, ARCHIVE_PATIENCE_MS);

/**
 * Without the service, the answer that it gave last time.
 * @template T @param {string} name @param {() => Promise<T>} question @returns {Promise<T>}
 */
export async function orAsLastTime(name, question) {
  try {
    const answer = await question();
    save(name, answer);
    return answer;
  } catch (error) {
    if (error instanceof Refusal || !load(name)) throw error;
    return load(name);
  }
}

/**
 * Gives a function that runs `work`, and if it is called meanwhile, once more afterwards.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  async function run() {
    try {
      // Not at once, since the work may itself call for more.
      await null;
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}
