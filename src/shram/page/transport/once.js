// A request that creates a campaign keeps its id until it succeeds. So pressing the button again
// after a lost answer finds the campaign that the first press made.

/** @import { Answer } from "../types.js" */

import { newId } from "../state/session.js";

/** @type {Map<string, string>} Request ids, by what was asked. */
const unanswered = new Map();

/**
 * @param {unknown} request What is asked: a file, or anything that JSON can hold.
 * @param {(id: string) => Promise<Answer<any>>} send
 */
export async function once(request, send) {
  const key = JSON.stringify(request instanceof File ? [request.name, request.size] : request);
  const id = unanswered.get(key) ?? newId();
  unanswered.set(key, id);
  const answer = await send(id);
  if (answer.ok) unanswered.delete(key);
  return answer;
}
