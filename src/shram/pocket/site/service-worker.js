// Keeps each version of the site whole in a cache of its own, and serves the oldest: the page
// decides when a newer one takes over. tools/site.py puts three constants above this line:
// VERSION; FILES, the hash of each file by its path; and PAGES, the text of each HTML page. The
// pages are not fetched, since some hosts add lines of their own to them.

const ROOT = new URL("./", location.href);
const PREFIX = `shram ${ROOT.pathname} `;
const OWN_CACHE = PREFIX + VERSION;
const AT_ONCE = 6;

/** The entry `whole` is written last, and marks a cache that has every file. */
const isWhole = (cacheName) => caches.match(new URL("whole", ROOT), { cacheName });

async function hashOf(bytes) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}

/** From an earlier version or the browser's own cache, if it is the same there. */
async function obtain(url, hash) {
  for (const get of [
    () => caches.match(url),
    () => fetch(url),
    () => fetch(url, { cache: "reload" }),
  ]) {
    const response = await get();
    const bytes = await response?.arrayBuffer();
    if (bytes && (await hashOf(bytes)) === hash)
      // A new response, since a page cannot be served one that was redirected.
      return new Response(bytes, {
        headers: { "Content-Type": response.headers.get("Content-Type") },
      });
  }
  throw new Error(`${url} is not of version ${VERSION}`);
}

async function fill() {
  if (!(await isWhole(OWN_CACHE))) {
    const cache = await caches.open(OWN_CACHE);
    const left = Object.entries(FILES);
    const work = async () => {
      while (left.length) {
        const [path, hash] = left.pop();
        const url = new URL(path, ROOT);
        await cache.put(url, await obtain(url, hash));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    for (const [path, text] of Object.entries(PAGES))
      await cache.put(new URL(path, ROOT), new Response(text, { headers }));
    await cache.put(new URL("whole", ROOT), new Response(""));
  }
  const inUse = await oldestWhole();
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== inUse && name !== OWN_CACHE) await caches.delete(name);
}

async function oldestWhole() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && (await isWhole(name))) return name;
}

/** The name of the cache in use. It is looked up again whenever a page is opened. */
let serving;

async function answer(request) {
  if (!serving || request.mode === "navigate") serving = oldestWhole();
  const url = new URL(request.url);
  url.search = url.hash = "";
  if (url.href === ROOT.href) url.pathname += "index.html";
  // Some hosts redirect calc.html to calc, and that is the address which gets bookmarked.
  if (`${url.href.slice(ROOT.href.length)}.html` in PAGES) url.pathname += ".html";
  const cacheName = await serving;
  return (cacheName && (await caches.match(url, { cacheName }))) || fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
// The page asks when it finds that the browser has cleared the caches.
addEventListener("message", (event) =>
  event.waitUntil(
    fill().then(
      () => event.source.postMessage("filled"),
      () => event.source.postMessage("failed"),
    ),
  ),
);
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(ROOT.href))
    event.respondWith(answer(request));
});
