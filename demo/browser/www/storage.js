// What the page remembers. A browser may block storage, and then it lasts only until the next reload.

/** @type {Map<string, string>} */
const memory = new Map();

/** The name is kept for good, and the rest for as long as the tab. @type {(key: string) => Storage} */
const storageFor = (key) => (key === "name" ? localStorage : sessionStorage);

/** Null if there is none. @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(memory.get(key) ?? storageFor(key).getItem(`arena ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  const text = JSON.stringify(value);
  if (memory.get(key) !== text) {
    memory.set(key, text);
    try {
      storageFor(key).setItem(`arena ${key}`, text);
    } catch {
      // The memory has it.
    }
  }
}
