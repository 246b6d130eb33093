// What survives a reload. Where the browser refuses storage, it lasts as long as the page.

const fallback = new Map();

export function load(name) {
  if (fallback.has(name)) return fallback.get(name);
  try {
    return JSON.parse(localStorage.getItem(`istanbul/${name}`));
  } catch {
    return null;
  }
}

export function save(name, value) {
  try {
    if (value === null) localStorage.removeItem(`istanbul/${name}`);
    else localStorage.setItem(`istanbul/${name}`, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}
