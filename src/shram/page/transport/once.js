// A request that makes something keeps its id until it is answered. So pressing the button again
// after a lost answer finds what the first press made.

/** @import { Answer } from "../types.js" */

/** @type {Map<string, string>} Request ids, by what was asked. */
const unanswered = new Map();

/**
 * @param {unknown} wish What is asked: a file, or anything that JSON can hold.
 * @param {(id: string) => Promise<Answer<any>>} send
 */
export async function once(wish, send) {
  const key = JSON.stringify(wish instanceof File ? [wish.name, wish.size] : wish);
  const id = unanswered.get(key) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.set(key, id);
  const answer = await send(id);
  if (answer.ok) unanswered.delete(key);
  return answer;
}
