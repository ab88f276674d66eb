// Starts the table's worker, in one tab at a time.

import { isForgetful } from "../state/memory.js";
import { halt, showProgress, showTaken } from "./curtain.js";
import { Remote } from "./engine/remote.js";
import { showFirstScreen } from "./first-screen.js";
import { language, NAME } from "./site.js";

// After a reload the page before may hold the lock for a moment more.
const LOCK_WAIT_MS = 1000;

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
    const timer = setTimeout(showTaken, LOCK_WAIT_MS, takeOver);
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
  if (!isForgetful()) await takeLock(leave);
  showProgress(0);
  await remote.ask("start", { database: isForgetful() ? null : NAME, lang: language() });
  return remote;
}

/** The table's worker, once it has started. It rejects with a Failure. */
export const table = start();
table.catch(({ message }) => halt(message));
