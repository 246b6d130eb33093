// The buttons for a line's choices, and its keypad.

import { token } from "../draw/boards.js";
import { button, h } from "../lib/dom.js";
import { capital, changes, dotted } from "../lib/text.js";

const MOST_AT_ONCE = 3;

/** @param {string[]} tones */
const swatches = (tones) =>
  tones.length > 0 &&
  h(
    "span.swatches",
    {},
    tones.map((tone) => h(`span.swatch.${tone}`)),
  );

/**
 * `open` is the folded group that is being looked into, if any.
 * @param {Api["Offer"][]} offers @param {string} open
 * @param {{ pick: (offer: Api["Offer"]) => void, unfold: (group: string) => void }} on
 */
export function offerButtons(offers, open, { pick, unfold }) {
  const listed = offers.filter(({ folded, group }) => (open ? group === open : !folded));
  const groups = new Set(offers.filter(({ folded }) => folded && !open).map(({ group }) => group));
  const isNumber = (/** @type {Api["Offer"]} */ offer) =>
    /^\d+$/.test(offer.title) &&
    offer.detail.length < 12 &&
    !offer.effect &&
    (open || !offer.group);

  /** @param {Api["Offer"]} offer */
  function one(offer) {
    const caption = open ? "" : offer.group;
    const face = [
      caption && h("small", {}, capital(caption)),
      h("b", {}, swatches(offer.swatches), caption ? offer.title : capital(offer.title)),
      h("small", {}, changes(dotted(!offer.group && offer.detail, offer.effect))),
    ];
    return button("option", face, () => pick(offer), { "data-line": offer.line });
  }
  const opener = (/** @type {string} */ group) =>
    button("option.group", h("b", {}, `${capital(group)}…`), () => unfold(group), {
      "data-group": group,
    });
  // The offers of a group stand together, where its first one is.
  const rank = (/** @type {Api["Offer"]} */ offer) =>
    listed.findIndex((each) => (offer.group ? each.group === offer.group : each === offer));
  const worded = listed.filter((offer) => !isNumber(offer)).sort((a, b) => rank(a) - rank(b));
  const isWordy = worded.some(({ title }) => title.length > 22 || /\S{12}/.test(title));
  return [
    h("div.choices.numbers", {}, listed.filter(isNumber).map(one)),
    h(`div.choices.${isWordy ? "wordy" : ""}`, {}, worded.map(one), [...groups].map(opener)),
  ];
}

/**
 * A keypad of a known length has a key for two and for three of a kind.
 * @param {Api["Keypad"]} keypad @param {string} stem @param {(keys: string) => void} press
 */
export function keypadButtons({ keys, length, tones }, stem, press) {
  const rows = Array.from({ length: Math.min(length, MOST_AT_ONCE) || 1 }, (_, row) => row + 1);
  /** @param {string} key @param {number} times */
  function one(key, times) {
    const label = keys[key];
    const face =
      times > 1
        ? [`${times}`, keyToken(key, { keys, tones })]
        : label === key
          ? key
          : [keyToken(key, { keys, tones }), h("small", {}, label)];
    return button("key", face, () => press(key.repeat(times)), {
      "aria-label": times > 1 ? `${times} ${label}` : label,
      "data-key": key.repeat(times),
      "data-repeats": `${stem}/${key}`,
    });
  }
  const columns = Math.min(Object.keys(keys).length, 6);
  const buttons = rows.map((times) => Object.keys(keys).map((key) => one(key, times)));
  return h("div.keypad", { "--columns": columns }, buttons);
}

/** @param {string} key @param {Pick<Api["Keypad"], "keys" | "tones">} keypad */
export function keyToken(key, { keys, tones }) {
  return token({ name: keys[key] ?? "", short: key.toUpperCase(), tone: tones[key] ?? "" });
}
