// What every screen has: a header, what waits to be sent, the content, and a footer.

import { goBack, hashOf } from "./address.js";
import { Refusal, isOwner } from "./api.js";
import { button, fill, h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { prose, reason } from "./text.js";
import { waitingList } from "./waiting.js";

/** @type {[screen: string, label: string, icon: import("./icons.js").IconName][]} */
const TABS = [
  ["home", "Play", "play"],
  ["shelf", "Shelf", "shelf"],
  ["library", "Games", "list"],
  ["statistics", "Stats", "chart"],
];

/**
 * A screen has the tabs if it names its `tab`, and a way back if it says where that leads
 * without a history. `reclaim` is as for `waitingList`.
 * @param {HTMLElement} root @param {AbortSignal} signal
 * @param {{ title: string, tab?: string, back?: Texts, action?: Child, reclaim?: import("./waiting.js").Reclaim }} options
 */
export function frame(root, signal, { title, tab, back, action, reclaim }) {
  const [heading, subtitle] = [h("h1"), h("small")];
  const [main, footer] = [h("main"), h("footer")];
  /** @param {string} text @param {string} [below] */
  function setTitle(text, below = "") {
    if (signal.aborted) return;
    document.title = `${text} · istanbul`;
    fill(heading, prose(text));
    fill(subtitle, prose(below));
  }
  setTitle(title);
  const start = back
    ? iconButton("back", "Back", () => goBack(back))
    : h("img", { src: "page/icon.svg", alt: "" });
  const header = h("header", {}, start, h("div.title", {}, heading, subtitle), action);
  const waiting = waitingList(signal, reclaim);
  fill(root, header, waiting.element, main, footer, tab && tabs(tab));
  return { main, footer, setTitle, updateWaiting: waiting.update };
}

/** @param {string} current */
function tabs(current) {
  const links = TABS.map(([screen, label, sign]) => {
    const mark = screen === current ? "page" : null;
    return h("a", { href: hashOf({ screen }), "aria-current": mark }, icon(sign), label);
  });
  return h("nav.tabs", { "aria-label": "Screens" }, links);
}

/**
 * Fills an element once its content has loaded, or says why not.
 * @param {HTMLElement} element @param {() => Promise<Child>} build
 */
export async function loadInto(element, build) {
  if (!element.firstChild) fill(element, h("p.loading", {}, "Loading…"));
  try {
    fill(element, await build());
  } catch (error) {
    const isShutOut = error instanceof Refusal && error.problem.status === 401 && !isOwner();
    fill(
      element,
      h(
        "p.empty",
        { role: "alert" },
        isShutOut ? "This link does not work any more." : prose(reason(error)),
      ),
      !(error instanceof Refusal) && button("wide", "Try again", () => loadInto(element, build)),
    );
  }
}
