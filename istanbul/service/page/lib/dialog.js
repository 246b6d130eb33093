// Sheets that rise from the bottom, and the forms in them.

import { Refusal } from "./api.js";
import { button, fill, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { load, save } from "./store.js";
import { prose, reason } from "./text.js";

/** `build` gets the function that closes it. @param {string} title @param {(close: () => void) => Child} build */
export function dialog(title, build) {
  const sheet = h("dialog", { "aria-label": title, onclose: () => sheet.remove() });
  const close = () => sheet.close();
  sheet.addEventListener("click", (event) => event.target === sheet && close());
  const heading = h(
    "div.heading",
    {},
    h("h2", {}, prose(title)),
    iconButton("close", "Close", close),
  );
  document.body.append(fill(sheet, h("div.sheet", {}, heading, build(close))));
  sheet.showModal();
}

/** What to send to get past a refusal, if the user may overrule it. @param {Api["Problem"]} problem */
export function overruling({ code }) {
  return { rule: { force: true }, breaks: { careful: false } }[code];
}

/**
 * A form that stays as it is, and shows why, if `submit` throws. Where the user may overrule the
 * refusal, `submit` is called again with the fields that do so.
 * @param {string} action @param {(overruled: object) => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(action, submit, ...children) {
  const error = h("div.refusal", { role: "alert" });
  const go = h("button.primary", { type: "submit" }, action);
  /** @param {object} overruled */
  async function attempt(overruled) {
    go.disabled = true;
    fill(error);
    try {
      await submit(overruled);
    } catch (failure) {
      const more = failure instanceof Refusal && overruling(failure.problem);
      const insist = () => attempt({ ...overruled, ...more });
      fill(
        error,
        h("p", {}, prose(reason(failure))),
        more && button("", `${action} anyway`, insist),
      );
    }
    go.disabled = false;
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt({});
  }
  return h("form", { onsubmit }, children, error, go);
}

/**
 * Keeps what is typed in a box, also if its dialog is closed. Gives the function that forgets it.
 * @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} name
 */
export function keepTyped(box, name) {
  box.value = load(`typed/${name}`) ?? box.value;
  box.addEventListener("input", () => save(`typed/${name}`, box.value));
  return () => save(`typed/${name}`, null);
}
