// A table in this browser: the same Python, in a worker.

/** @import { Answer } from "../types.js" */
/** @import { Given, Transport } from "./transport.js" */

import { halt, hideCurtain } from "../pocket/curtain.js";
import { calculate } from "../pocket/engine/calculators.js";
import { Failure } from "../pocket/engine/remote.js";
import { language } from "../pocket/site.js";
import { table } from "../pocket/start.js";
import { recall, remember } from "../state/memory.js";
import { asText, OFFLINE, routeOf } from "./routes.js";

// A phone adds «.txt» to the name of a file that has no type.
const FILE = { type: "application/octet-stream" };

export const pocket = {
  /** Odds take a second Python, which a screen that has no use for them can spare. */
  wantsOdds: () => true,
  /** Called after each successful operation. @type {(operation: string, answer: any) => void} */
  onDone: () => {},
  /** Called after each new view. */
  onView: () => {},
};

/** Stored, so that a player who reloads the page does not get the GM's view. */
let isPlayersView = Boolean(recall("pocket turned"));
/** @type {Parameters<Transport["follow"]> | undefined} */
let subscriber;

const viewer = () => (isPlayersView ? "spectator" : "gm");
/** @param {Uint8Array} bytes */
const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** Null if the table has stopped. @param {string} name @param {object} given */
async function ask(name, given) {
  try {
    return await (await table).ask(name, given);
  } catch (error) {
    halt(error instanceof Failure ? error.message : "crashed");
    return null;
  }
}

/** Fetches the view if it has changed, or with `anew`, in any case. */
async function refresh(anew = false) {
  if (!subscriber) return;
  const [lang, onView, onTrouble] = subscriber;
  const asked = viewer();
  const [name, data] = (await ask("view", { viewer: asked, lang, anew })) ?? [];
  if (!name || asked !== viewer()) return;
  if (name === "table") onView(parsed(data));
  else onTrouble(parsed(data).error);
  hideCurtain();
  pocket.onView();
}

/** Shows the players' view, or the GM's again. @param {boolean} isOn */
export function showPlayersView(isOn) {
  isPlayersView = isOn;
  remember("pocket turned", isOn);
  return refresh(true);
}

/** @param {any[]} job @param {string} lang */
async function runCalculation([, job, path, number], lang) {
  const result = pocket.wantsOdds()
    ? await calculate(await table, path, job).catch(({ message }) =>
        message === "not-fetched" ? message : "too-many.calculations",
      )
    : "no-route";
  return ask("finish", { number, result, lang });
}

/** @param {string} operation @param {Given} [given] @returns {Promise<Answer<any>>} */
async function perform(operation, given = {}) {
  const { params, json, bytes } = given;
  const lang = language(params?.lang);
  const asked = ask("call", {
    route: routeOf(operation, given),
    viewer: viewer(),
    lang,
    params: JSON.stringify(Object.fromEntries(asText(params))),
    body: json ? JSON.stringify(json) : (bytes ?? ""),
  });
  if (json || bytes || operation === "decline") refresh();
  let outcome = await asked;
  if (outcome?.[0] === "job") outcome = await runCalculation(outcome, lang);
  if (!outcome) return OFFLINE;
  const [kind, body] = outcome;
  const answer = kind === "file" ? { ok: true, blob: new Blob([body], FILE) } : parsed(body);
  if (answer.ok) pocket.onDone(operation, answer);
  return answer;
}

/**
 * The usual welcome says that no network is needed, which here is true only once the site is saved.
 * @param {any} answer
 */
function withOwnWelcome(answer) {
  answer.words["shelf.welcome-hint"] = answer.words["pocket.welcome-hint"];
  return answer;
}

/** @param {string} lang */
const words = (lang) =>
  fetch(new URL(`../../words.${lang}.json`, import.meta.url)).then(
    (response) => (response.ok ? response.json().then(withOwnWelcome) : OFFLINE),
    () => OFFLINE,
  );

/** @type {Transport} */
export const transport = {
  hasLinks: false,
  shelf: { isOffered: () => true, enter: () => void refresh(true) },
  call: (operation, given = {}) =>
    operation === "words" ? words(language(given.params?.lang)) : perform(operation, given),
  download: perform,
  follow(...given) {
    subscriber = given;
    refresh(true);
  },
};
