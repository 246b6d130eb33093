// Setting words.

import { h } from "./dom.js";

const RIGHT_TO_LEFT = "[\\u0590-\\u08ff]";
const SPECIAL = new RegExp(`(\`[^\`]+\`|${RIGHT_TO_LEFT}(?:[ \\u200c]?${RIGHT_TO_LEFT})*)`);
const DAY_MS = 86400000;

/** Somebody's own words, which may run from right to left. @param {string} text */
export const own = (text) => h("bdi", {}, text);

/** A sentence of the service's: `code` is set apart, and a name keeps its direction. @param {string} text */
export function prose(text) {
  const special = (/** @type {string} */ part) =>
    part[0] === "`" ? h("code", {}, part.slice(1, -1)) : own(part);
  return text.split(SPECIAL).map((part, index) => (index % 2 ? special(part) : part));
}

/** Changes such as "-1 card, +2 coins", which break only between two of them. @param {string} text */
export const changes = (text) => prose(text.replace(/([+-]\d+) /g, "$1\u00a0"));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** A number or a sum, with a minus that is as wide as the plus. @param {string} text */
export const figures = (text) => text.replaceAll("-", "−");

/** @param {(string | false | null | undefined | 0)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** The phone's own date, as YYYY-MM-DD. @param {number} [ago] */
export function day(ago = 0) {
  const then = new Date(Date.now() - ago * DAY_MS);
  return new Date(then.getTime() - then.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

/** @param {string | null} date */
export const dayName = (date) => (date === day() ? "Today" : date === day(1) ? "Yesterday" : date);

/** Why something was refused or failed, without the ids of rules. @param {any} error */
export function reason(error) {
  /** @type {Api["BrokenRule"][]} */
  const broken = error.problem?.violations ?? [];
  return sentence(broken.map(({ message }) => message).join("; ") || error.message);
}
