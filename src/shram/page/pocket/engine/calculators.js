// Odds are worked out in other workers, so that they never stall the table.

import { Remote } from "./remote.js";

// Each is a whole Python, so a second starts only to get past a long job, and an idle one ends.
const MOST_WORKERS = 2;
const LONG_JOB_MS = 3000;
const IDLE_MS = 10 * 60000;

/**
 * `since` is when its job began, not counting start-up. `has` says which copy of a file it holds.
 * @typedef {{remote: Remote, started: Promise<unknown>, has: object | null, busy: boolean, since: number, timer?: number}} Calculator
 */

/** @type {Set<Calculator>} */
const calculators = new Set();

/** @param {Calculator} calculator */
function end(calculator) {
  calculators.delete(calculator);
  calculator.remote.end("crashed");
}

async function acquire() {
  for (;;) {
    const all = [...calculators];
    let free = all.find(({ busy }) => !busy);
    if (
      !free &&
      all.length < MOST_WORKERS &&
      all.every(({ since }) => Date.now() - since > LONG_JOB_MS)
    ) {
      const remote = new Remote("calculator-worker.js");
      free = { remote, started: remote.ask("start"), has: null, busy: false, since: Infinity };
      calculators.add(free);
    }
    if (free) {
      clearTimeout(free.timer);
      return Object.assign(free, { busy: true, since: Infinity });
    }
    await new Promise((done) => setTimeout(done, 25));
  }
}

/**
 * Gives the answer as `shram.pocket.device.run_calculation` does, or throws a Failure.
 * @param {Remote} table @param {string} path @param {string} job @returns {Promise<string>}
 */
export async function calculate(table, path, job) {
  const calculator = await acquire();
  try {
    await calculator.started;
    const copy = await table.ask("copy", { path, has: calculator.has });
    await calculator.remote.ask("update", copy ?? { size: 0, blocks: [] });
    calculator.has = copy && { id: copy.id, at: copy.at };
    calculator.since = Date.now();
    const answer = await calculator.remote.ask("calculate", { job });
    Object.assign(calculator, { busy: false, timer: setTimeout(end, IDLE_MS, calculator) });
    return answer;
  } catch (error) {
    end(calculator);
    throw error;
  }
}
