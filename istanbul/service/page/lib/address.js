// The part of the address after the '#', which says what is shown.

/** @returns {Texts} */
export const addressNow = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Empty fields are left out. @param {Texts} fields */
export function hashOf(fields) {
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/** @param {Texts} fields */
export function go(fields) {
  location.hash = hashOf(fields);
}

/** Goes there in place of this screen, to which Back will not return. @param {Texts} fields */
export function goInstead(fields) {
  location.replace(hashOf(fields));
}

/** Changes the address, but not the screen. @param {Texts} fields */
export function replaceAddress(fields) {
  history.replaceState(null, "", hashOf(fields));
}

const entriesAtStart = history.length;

/** Back, unless that would leave the page. @param {Texts} otherwise */
export function goBack(otherwise) {
  if (history.length > entriesAtStart && location.hash !== firstHash) history.back();
  else goInstead(otherwise);
}

const firstHash = hashOf({ ...addressNow(), token: "" });
