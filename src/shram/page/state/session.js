// Asking the table, and keeping the state in step with it.

/** @import { Given } from "../transport/transport.js" */
/** @import { Answer, Request, Trouble, View } from "../types.js" */

import { transport } from "../transport/index.js";
import { recall } from "./memory.js";
import { forScreen } from "./refusals.js";
import { deselect, targets } from "./roster.js";
import { clearTable, local, redraw, shareUnchanged, state } from "./store.js";
import { lang, setWords, t } from "./words.js";

// `crypto.randomUUID` is missing on a plain-http address.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Gives a refusal the wording that the page shows.
 * @template T @param {Answer<T>} answer @param {any} [sent] @returns {Answer<T>}
 */
function withPageMessage(answer, sent) {
  if (answer.ok) return answer;
  const { error } = answer;
  if (error.code === "offline")
    return { ok: false, error: { ...error, message: t("offline-command") } };
  const given = sent?.args?.command ?? sent;
  // A line typed in the command bar keeps the terminal's wording, flags and all.
  if (typeof given === "string" || given?.line) return answer;
  const verbs = (given?.args?.commands ?? [given]).map((/** @type {any} */ each) => each?.verb);
  const fields = state.forms.flatMap((form) => (verbs.includes(form.verb) ? form.fields : []));
  return { ok: false, error: forScreen(error, fields) };
}

/** @param {Given} given */
const withLanguage = (given) => ({ ...given, params: { lang, ...given.params } });

/** @param {string} operation @param {Given} [given] @returns {Promise<Answer<any>>} */
export const ask = async (operation, given = {}) =>
  withPageMessage(await transport.call(operation, withLanguage(given)), given.json);

/** @param {string} operation @param {Given} [given] */
export const download = async (operation, given = {}) =>
  withPageMessage(await transport.download(operation, withLanguage(given)));

/** @param {Request} json @returns {Promise<Answer>} */
export const command = (json) => ask("command", { json });

/** Counts the changes of the view. */
let version = 0;

/**
 * For use while drawing: the last answer that `fetch` gave, or null before the first. It is asked
 * again when the view or `request` changes, or a lost connection returns, one request at a time.
 * @template T
 * @param {string} name
 * @param {unknown} request What is asked.
 * @param {() => Promise<T>} fetch
 * @param {number} [delay] Milliseconds to let changes gather before asking again.
 * @returns {{answer: T | null, busy: boolean}}
 */
export function loaded(name, request, fetch, delay = 0) {
  return loadedOnce(name, [request, version], fetch, delay);
}

/**
 * As `loaded`, for an answer that depends on `request` alone, such as a link's QR code. One that
 * depends on the rules gives the view's `stamp`, their version, so that a hit does not reload it.
 * @template T
 * @param {string} name @param {unknown} request @param {() => Promise<T>} fetch
 * @param {number} [delay]
 * @returns {{answer: T | null, busy: boolean}}
 */
export function loadedOnce(name, request, fetch, delay = 0) {
  const slot = local(`loaded ${name}`, () => ({
    answer: /** @type {T | null} */ (null),
    busy: false,
    asked: "",
    wanted: "",
    fetch,
  }));
  slot.wanted = JSON.stringify([request, lang, state.connection]);
  slot.fetch = fetch;
  const load = async () => {
    slot.asked = slot.wanted;
    const answer = /** @type {any} */ (await slot.fetch());
    const isOffline = answer?.error?.code === "offline";
    // Without a connection the last answer stays on the screen, and the request is repeated.
    if (!isOffline || !slot.answer) slot.answer = answer;
    if (isOffline) {
      await new Promise((done) => setTimeout(done, 2000));
      slot.asked = "";
    }
    slot.busy = false;
    redraw();
  };
  if (!slot.busy && slot.asked !== slot.wanted) {
    slot.busy = true;
    setTimeout(load, slot.asked ? delay : 0);
  }
  return slot;
}

/** It differs for another campaign or another viewer. @param {View | null} view */
const tableIdentity = (view) =>
  JSON.stringify([view?.role, view?.game, view?.demo, view?.campaign]);

/** @param {View} view */
function onView(view) {
  if (tableIdentity(view) !== tableIdentity(state.view)) clearTable();
  if (state.trouble) state.connection++;
  state.trouble = null;
  const fresh = shareUnchanged(state.view, view);
  if (fresh !== state.view) version++;
  state.view = fresh;
  if (state.selected.length && !targets().length) deselect();
  redraw();
}

/** @param {Trouble} trouble */
function onTrouble(trouble) {
  state.trouble = trouble;
  if (trouble.code === "unauthorized") {
    clearTable();
    state.view = null;
  }
  redraw();
}

/** Loads the words, trying until it can, and follows the table in their language. */
export async function connect(wanted = recall("lang")) {
  const answer = await transport.call("words", { params: { lang: wanted } });
  if (!answer.ok) return void setTimeout(connect, 700, wanted);
  setWords(answer.lang, answer.words);
  transport.follow(lang, onView, onTrouble);
  redraw();
}
