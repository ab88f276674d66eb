// A table in this browser: the same Python, in a worker.

/** @import { Answer } from "../types.js" */
/** @import { Given, Transport } from "./transport.js" */

import { halt, lift } from "../pocket/curtain.js";
import { calculate } from "../pocket/engine/calculators.js";
import { Failure } from "../pocket/engine/remote.js";
import { language, STORES } from "../pocket/site.js";
import { table } from "../pocket/start.js";
import { recall, remember } from "../state/memory.js";
import { asText, routeOf } from "./routes.js";

/** @type {Answer<never>} */
const OFFLINE = { ok: false, error: { code: "offline", message: "" } };

// A phone adds «.txt» to the name of a file that has no type.
const FILE = { type: "application/octet-stream" };

export const pocket = {
  /** Odds take a second Python, which a screen that has no use for them can spare. */
  wantsOdds: () => true,
  /** Told of each operation that was done. @type {(operation: string, answer: any) => void} */
  onDone: () => {},
  /** Told after each new view. */
  onView: () => {},
};

/** It outlasts a reload, which may happen in a player's hands. */
let turned = STORES && Boolean(recall("pocket turned"));
/** @type {Parameters<Transport["follow"]> | undefined} */
let follower;

const viewer = () => (turned ? "spectator" : "gm");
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

async function refresh(anew = false) {
  if (!follower) return;
  const [[lang, onView, onTrouble], asked] = [follower, viewer()];
  const [name, data] = (await ask("view", { viewer: asked, lang, anew })) ?? [];
  if (!name || asked !== viewer()) return;
  if (name === "table") onView(parsed(data));
  else onTrouble(parsed(data).error);
  lift();
  pocket.onView();
}

/** Shows the players' view, or the GM's again. @param {boolean} toPlayers */
export function turn(toPlayers) {
  turned = toPlayers;
  remember("pocket turned", turned);
  return refresh(true);
}

/** @param {any[]} job @param {string} lang */
async function workOut([, job, path, number], lang) {
  const result = pocket.wantsOdds()
    ? await calculate(await table, path, job).catch(({ message }) =>
        message === "not-fetched" ? message : "too-many.calculations",
      )
    : "no-route";
  return ask("finish", { number, result, lang });
}

/** @param {string} operation @param {Given} given @returns {Promise<Answer<any>>} */
async function perform(operation, given) {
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
  if (outcome?.[0] === "job") outcome = await workOut(outcome, lang);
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
  can: { links: false },
  shelf: { isOffered: () => true, enter: () => void refresh(true) },
  call: (operation, given = {}) =>
    operation === "words" ? words(language(given.params?.lang)) : perform(operation, given),
  download: (operation, given = {}) => perform(operation, given),
  follow(...given) {
    follower = given;
    refresh(true);
  },
};
