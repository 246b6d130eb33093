// The entries that have not reached the service, shown on every screen.

import { addressNow, hashOf } from "./address.js";
import { overruling } from "./dialog.js";
import { button, draw, h } from "./dom.js";
import { outbox } from "./outbox.js";
import { own, prose, reason, sentence } from "./text.js";

// An entry that is on its way for less than this is not worth a word.
const NOTICEABLE_MS = 700;

/** @typedef {(entry: Entry) => (() => void) | null} Reclaim Gives the way to edit an entry again. */

/** @param {AbortSignal} signal @param {Reclaim} [reclaim] */
export function waitingList(signal, reclaim) {
  const element = h("div.waiting", { role: "status" });
  let [since, isOpen] = [outbox.entries.length ? 0 : Infinity, false];

  function update() {
    const { entries, trouble } = outbox;
    since = entries.length ? Math.min(since, Date.now()) : Infinity;
    const refused = entries.filter((entry) => entry.refusal);
    const isLate = trouble || refused.length || Date.now() - since >= NOTICEABLE_MS;
    const waiting = isLate ? entries.filter((entry) => !entry.refusal) : [];
    if (entries.length && !isLate) setTimeout(update, NOTICEABLE_MS);
    const editable = refused.map((entry) => Boolean(reclaim?.(entry)));
    draw(element, [refused, editable, waiting.map(({ key }) => key), trouble], () => [
      refused.map((entry) => refusal(entry, reclaim)),
      waiting.length > 0 && list(waiting, trouble),
    ]);
  }

  /** @param {Entry[]} entries @param {string} trouble */
  function list(entries, trouble) {
    const count = entries.length === 1 ? "1 entry waits" : `${entries.length} entries wait`;
    const item = (/** @type {Entry} */ { title, what }) =>
      h("li", {}, h("b", {}, own(title)), ": ", prose(what));
    const details = h(
      "details.notice",
      { open: isOpen, ontoggle: () => (isOpen = details.open) },
      h("summary", {}, `${count} on this phone`),
      h("ol", {}, entries.map(item)),
      trouble && h("small", {}, `${sentence(trouble)} They are sent as soon as it answers.`),
    );
    return details;
  }

  outbox.addEventListener("change", update, { signal });
  update();
  return { element, update };
}

/** @param {Entry} entry @param {Reclaim} [reclaim] */
function refusal(entry, reclaim) {
  const problem = /** @type {Api["Problem"]} */ (entry.refusal);
  const [overruled, edit] = [overruling(problem), reclaim?.(entry)];
  const why =
    problem.status === 401
      ? "This link does not work any more. It is sent once you scan a new one."
      : reason({ problem, message: problem.detail });
  const elsewhere = !(reclaim && entry.game === addressNow().game) && entry.game;
  return h(
    "div.notice.refused",
    {},
    h(
      "p",
      {},
      h("b", {}, "Not recorded: "),
      elsewhere && [own(entry.title), ", "],
      prose(entry.what),
    ),
    h("p", {}, prose(why)),
    h(
      "div.actions",
      {},
      edit && button("", "Change it", () => (edit(), outbox.discard(entry))),
      elsewhere && h("a.button", { href: hashOf({ game: elsewhere }) }, "Open the game"),
      overruled && button("", "Record anyway", () => outbox.insist(entry, overruled)),
      button("", "Discard it", () => outbox.discard(entry)),
    ),
  );
}
