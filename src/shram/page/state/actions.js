// Giving a command for real, and what opens over the page.

/** @import { Child } from "../components/dom.js" */
/** @import { Given } from "../transport/transport.js" */
/** @import { Answer, Request } from "../types.js" */
/** @import { Dialog } from "./store.js" */

import { ask, newId } from "./session.js";
import { isGm, redraw, state } from "./store.js";
import { t } from "./words.js";

const DOUBLE_TAP = 350;

/**
 * The GM's command is carried out; a player's is proposed.
 * @param {Partial<Request>} json @param {string} [operation] @param {Given["params"]} [params]
 * @returns {Promise<Answer>}
 */
export async function give(json, operation = isGm() ? "command" : "propose", params = {}) {
  const answer = await ask(operation, { params, json: { request_id: newId(), ...json } });
  if (answer.ok) announce(answer);
  return answer;
}

/** Shows what a command came to. @param {Answer & {ok: true}} answer */
export function announce(answer) {
  if (!isGm()) toast(t(answer.proposal?.status === "waiting" ? "proposed" : "done"));
  else if (answer.changes) {
    state.result = answer;
    showToast(null, "done");
  }
  redraw();
}

let latest = { key: "", at: 0, waiting: false };
/** The request ids of taps that got no answer, by what was asked. @type {Map<string, string>} */
const unanswered = new Map();

/**
 * For a button that acts at once; true if it did. A second tap close behind is the same tap,
 * and so is one that repeats a tap whose answer was lost.
 * @param {Parameters<typeof give>} given
 */
export async function tap(...given) {
  const [key, at] = [JSON.stringify(given), performance.now()];
  if (latest.key === key && (latest.waiting || at - latest.at < DOUBLE_TAP)) return false;
  const mine = { key, at, waiting: true };
  latest = mine;
  const [json, ...route] = given;
  const id = unanswered.get(key) ?? newId();
  unanswered.set(key, id);
  const answer = checked(await give({ request_id: id, ...json }, ...route));
  if (answer.ok || answer.error.code !== "offline") unanswered.delete(key);
  mine.waiting = false;
  return answer.ok;
}

/** Passes the answer on, and says so if it is a refusal. @template T @param {Answer<T>} answer */
export function checked(answer) {
  if (!answer.ok) toast(answer.error.message, "error");
  return answer;
}

/** @param {Child} content @param {"" | "error"} [kind] */
export const toast = (content, kind = "") => showToast(content, kind);

/** @param {Child} content @param {string} kind */
function showToast(content, kind) {
  const shown = { content, kind };
  state.toast = shown;
  const hide = () => {
    if (state.toast === shown) state.toast = null;
    redraw();
  };
  setTimeout(hide, kind === "error" ? 9000 : 4500);
  redraw();
}

let dialogs = 0;

/**
 * `draw` is called on every redraw. Gives the function that closes the dialog.
 * @param {Dialog["title"]} title @param {Dialog["draw"]} draw @param {string} [kind]
 */
export function openDialog(title, draw, kind = "") {
  const id = ++dialogs;
  // The last result would cover what the GM has moved on to.
  if (state.toast?.kind === "done") state.toast = null;
  state.dialogs.push({ id, title, draw, kind });
  redraw();
  return () => closeDialog(id);
}

/** @param {number} id */
export function closeDialog(id) {
  state.dialogs = state.dialogs.filter((dialog) => dialog.id !== id);
  redraw();
}
