// The site's copies in this browser. The service worker fills a cache for each version and serves
// the oldest, so a newer one takes over only when the older is deleted here.

import { redraw } from "../state/store.js";
import { crashButtons } from "./curtain.js";
import { VERSION } from "./engine/build.js";
import { NAME, ROOT } from "./site.js";

const HOUR = 3600000;

export const offline = {
  /** @type {"unknown" | "saving" | "saved" | "failed"} */
  state: "unknown",
  /** The cache of a newer version that has arrived whole. @type {string | undefined} */
  update: undefined,
};

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${NAME} `));

/** @param {string} kept */
async function deleteOlderThan(kept) {
  const names = await ownCaches();
  for (const name of names.slice(0, Math.max(0, names.indexOf(kept)))) await caches.delete(name);
}

async function readCaches() {
  const whole = [];
  for (const cacheName of await ownCaches())
    if (await caches.match(new URL("whole", ROOT), { cacheName })) whole.push(cacheName);
  const [mine, newest] = [`${NAME} ${VERSION}`, whole.at(-1)];
  // A forced reload runs the host's version, which may have migrated a campaign.
  if (whole.includes(mine)) await deleteOlderThan(mine);
  if (newest) offline.state = "saved";
  offline.update = newest === mine ? undefined : newest;
  if (offline.update) crashButtons.update = applyUpdate;
  redraw();
}

export async function applyUpdate() {
  await readCaches();
  if (offline.update) await deleteOlderThan(offline.update);
  location.reload();
}

function fail() {
  if (offline.state !== "saved") offline.state = "failed";
  redraw();
}

export async function fetchSite() {
  try {
    await readCaches();
    if (offline.state !== "saved") offline.state = "saving";
    redraw();
    const url = new URL("service-worker.js", ROOT);
    const registration = await navigator.serviceWorker.register(url);
    if (!registration.installing) await registration.update();
    const worker = registration.installing;
    if (worker)
      worker.onstatechange = () => {
        if (worker.state === "redundant") fail();
        else if (worker.state === "activated") readCaches();
      };
    else if (offline.state !== "saved") registration.active?.postMessage("fill");
  } catch {
    fail();
  }
}

/** Now, and again when the network returns or the page is come back to after an hour. */
export function keepSiteCached() {
  let asked = Date.now();
  navigator.serviceWorker?.addEventListener("message", ({ data }) =>
    data === "failed" ? fail() : readCaches(),
  );
  navigator.serviceWorker?.addEventListener("controllerchange", readCaches);
  addEventListener("online", fetchSite);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - asked < HOUR) return;
    asked = Date.now();
    fetchSite();
  });
  return fetchSite();
}

/** So that a version that cannot start can still be replaced. */
export const lookForUpdate = () => readCaches().catch(() => {});
