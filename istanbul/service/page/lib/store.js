// What survives a reload. Where the browser refuses storage, it lasts as long as the page.

const PREFIX = "istanbul/";
/** @type {Map<string, any>} */
const fallback = new Map();

/** @param {string} name @returns {any} */
export function load(name) {
  if (fallback.has(name)) return fallback.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets it. @param {string} name @param {unknown} value */
export function save(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}

/** @param {string} start */
export function namesStarting(start) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX + start));
    return names.map((name) => name.slice(PREFIX.length));
  } catch {
    return [];
  }
}
