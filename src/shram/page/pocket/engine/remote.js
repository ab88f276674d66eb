// Calls from the page to a worker: `Remote` is the page's end, and `serve` the worker's.

/** Why a worker gave no answer. The message is a reason, such as `not-fetched` or `too-old`. */
export class Failure extends Error {}

export class Remote {
  #worker;
  #lastId = 0;
  /** @type {Map<number, {done: (value: any) => void, fail: (error: Failure) => void}>} */
  #waiting = new Map();
  /** @type {string | null} */
  #ended = null;

  /** @param {string} script @param {(share: number) => void} [onProgress] */
  constructor(script, onProgress) {
    this.#worker = new Worker(new URL(script, import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => this.end(event.message ? "crashed" : "not-fetched");
    this.#worker.onmessage = ({ data: { progress, id, value, failure } }) => {
      if (progress !== undefined) return onProgress?.(progress);
      const waiting = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (failure) waiting?.fail(new Failure(failure));
      else waiting?.done(value);
    };
  }

  /** @param {string} name @param {object} [given] @returns {Promise<any>} */
  ask(name, given = {}) {
    return new Promise((done, fail) => {
      if (this.#ended) return fail(new Failure(this.#ended));
      this.#waiting.set(++this.#lastId, { done, fail });
      this.#worker.postMessage({ id: this.#lastId, name, given });
    });
  }

  /** @param {string} reason */
  end(reason) {
    this.#ended ??= reason;
    this.#worker.terminate();
    for (const { fail } of this.#waiting.values()) fail(new Failure(reason));
    this.#waiting.clear();
  }
}

/** @param {any} error @returns {string} */
function reasonOf(error) {
  if (error instanceof Failure) return error.message;
  if (/dynamically imported|module script/.test(error.message)) return "not-fetched";
  console.error(error);
  return "crashed";
}

/** Carries out the page's calls one at a time. @param {Record<string, (given: any) => unknown>} handlers */
export function serve(handlers) {
  let queue = Promise.resolve();
  addEventListener("message", ({ data: { id, name, given } }) => {
    queue = queue.then(async () => {
      try {
        postMessage({ id, value: await handlers[name](given) });
      } catch (error) {
        postMessage({ id, failure: reasonOf(error) });
      }
    });
  });
}
