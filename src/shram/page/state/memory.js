// What this browser remembers. Storage may be switched off; then it is only forgotten sooner.

/** @type {Map<string, unknown>} */
const held = new Map();
/** calc.html neither reads nor writes the storage. */
const isForgetful = () => "forgetful" in (globalThis.document?.documentElement.dataset ?? {});

/**
 * The storage belongs to the whole host, where several copies of the pocket edition may stand.
 * They share only the language and the theme.
 * @param {string} key
 */
function storedAs(key) {
  const isPocket = globalThis.document?.documentElement.dataset.transport === "worker";
  if (!isPocket || key === "lang" || key === "theme") return `shram ${key}`;
  return `shram ${new URL("../../", import.meta.url).pathname} ${key}`;
}

/** @param {string} key @returns {any} */
export function recall(key) {
  if (held.has(key) || isForgetful()) return held.get(key) ?? null;
  try {
    // Earlier releases stored every key without the site's path.
    const text = localStorage.getItem(storedAs(key)) ?? localStorage.getItem(`shram ${key}`);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  if (isForgetful()) return void held.set(key, value);
  try {
    localStorage.setItem(storedAs(key), JSON.stringify(value));
  } catch {
    held.set(key, value);
  }
}
