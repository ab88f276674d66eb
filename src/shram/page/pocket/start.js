// Starts the table's worker, in one tab at a time.

import { halt, showProgress, showTaken } from "./curtain.js";
import { Remote } from "./engine/remote.js";
import { showFirstScreen } from "./first-screen.js";
import { language, NAME, STORES } from "./site.js";

// After a reload the page before may hold the lock for a moment more.
const PATIENCE = 1000;

/**
 * Waits until the other tab closes, or the user takes its place.
 * @param {() => void} onLost @returns {Promise<void>}
 */
const takeLock = (onLost) =>
  new Promise((taken) => {
    const waiting = new AbortController();
    /** @param {LockOptions} options */
    const request = (options) => {
      let held = false;
      const hold = () => {
        held = true;
        clearTimeout(timer);
        taken();
        return new Promise(() => {});
      };
      navigator.locks
        .request(NAME, options, hold)
        .catch((error) =>
          held ? onLost() : error.name === "AbortError" || halt("storage-refused"),
        );
    };
    const takeOver = () => {
      waiting.abort();
      request({ steal: true });
    };
    const timer = setTimeout(showTaken, PATIENCE, takeOver);
    if (location.hash !== "#here") return request({ signal: waiting.signal });
    history.replaceState(null, "", location.pathname + location.search);
    takeOver();
  });

async function start() {
  showFirstScreen();
  showProgress(0);
  const remote = new Remote("table-worker.js", showProgress);
  const leave = () => {
    halt("elsewhere");
    remote.end("elsewhere");
  };
  if (STORES) await takeLock(leave);
  showProgress(0);
  await remote.ask("start", { database: STORES ? NAME : null, lang: language() });
  return remote;
}

/** It fails with a Failure. */
export const table = start();
table.catch(({ message }) => halt(message));
