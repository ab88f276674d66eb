// Sending a command, and the toasts and dialogs that open over the page.

/** @import { Child } from "../components/dom.js" */
/** @import { Given } from "../transport/transport.js" */
/** @import { Answer, Request } from "../types.js" */
/** @import { Dialog } from "./store.js" */

import { ask, newId } from "./session.js";
import { isGm, redraw, state } from "./store.js";
import { t } from "./words.js";

const DOUBLE_TAP_MS = 350;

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
    toast(null, "done");
  }
  redraw();
}

let lastTap = { key: "", at: 0, waiting: false };
/** The request ids of taps that got no answer, by what was asked. @type {Map<string, string>} */
const unanswered = new Map();

/**
 * For a button that acts at once; true if it did. A double tap counts once, and so does
 * a tap repeated after its answer was lost.
 * @param {Partial<Request>} json @param {string} [operation] @param {Given["params"]} [params]
 */
export async function tap(json, operation, params) {
  const key = JSON.stringify([json, operation, params]);
  const thisTap = { key, at: performance.now(), waiting: true };
  const isSoonAfter = lastTap.waiting || thisTap.at - lastTap.at < DOUBLE_TAP_MS;
  if (key === lastTap.key && isSoonAfter) return false;
  lastTap = thisTap;
  const id = unanswered.get(key) ?? newId();
  unanswered.set(key, id);
  const answer = checked(await give({ request_id: id, ...json }, operation, params));
  // The table repeats its refusal to the same id, so only a lost answer keeps it.
  if (answer.ok || answer.error.code !== "offline") unanswered.delete(key);
  thisTap.waiting = false;
  return answer.ok;
}

/** Returns the answer, and shows a toast if it is a refusal. @template T @param {Answer<T>} answer */
export function checked(answer) {
  if (!answer.ok) toast(answer.error.message, "error");
  return answer;
}

/** A `done` toast shows `state.result`. @param {Child} content @param {"" | "error" | "done"} [kind] */
export function toast(content, kind = "") {
  const shown = { content, kind };
  state.toast = shown;
  const hide = () => {
    if (state.toast === shown) state.toast = null;
    redraw();
  };
  setTimeout(hide, kind === "error" ? 9000 : 4500);
  redraw();
}

let lastDialogId = 0;

/**
 * `draw` is called on every redraw. Gives the function that closes the dialog.
 * @param {Dialog["title"]} title @param {Dialog["draw"]} draw @param {string} [kind]
 */
export function openDialog(title, draw, kind = "") {
  const id = ++lastDialogId;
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
