// Settings in `localStorage`. Where that is switched off, they last until the page is closed.

/** @type {Map<string, unknown>} */
const inMemory = new Map();
/** calc.html neither reads nor writes the storage. */
export const isForgetful = () =>
  "forgetful" in (globalThis.document?.documentElement.dataset ?? {});

/**
 * The storage belongs to the whole host, where several copies of the pocket edition may stand.
 * They share only the language and the theme.
 * @param {string} key
 */
function storageKey(key) {
  const isPocket = globalThis.document?.documentElement.dataset.transport === "worker";
  if (!isPocket || key === "lang" || key === "theme") return `shram ${key}`;
  return `shram ${new URL("../../", import.meta.url).pathname} ${key}`;
}

/** @param {string} key @returns {any} */
export function recall(key) {
  if (inMemory.has(key) || isForgetful()) return inMemory.get(key) ?? null;
  try {
    // Earlier releases stored every key without the site's path.
    const text = localStorage.getItem(storageKey(key)) ?? localStorage.getItem(`shram ${key}`);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  if (isForgetful()) return void inMemory.set(key, value);
  try {
    localStorage.setItem(storageKey(key), JSON.stringify(value));
  } catch {
    inMemory.set(key, value);
  }
}
