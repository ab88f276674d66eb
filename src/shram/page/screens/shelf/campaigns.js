// Asking the shelf, and going to one of its campaigns.

/** @import { Answer } from "../../types.js" */

import { hint } from "../../components/controls.js";
import { checked } from "../../state/actions.js";
import { goTo } from "../../state/navigation.js";
import { ask, loaded } from "../../state/session.js";
import { local, state } from "../../state/store.js";
import { lang, t } from "../../state/words.js";
import { transport } from "../../transport/index.js";
import { once } from "../../transport/once.js";

/**
 * @typedef {object} Campaign
 * @property {string} name Of its file.
 * @property {string | null} title
 * @property {string | null} game
 * @property {number} entries
 * @property {string[]} party
 * @property {string | null} changed
 * @property {boolean} put_away
 * @property {boolean} removed Only its backups are left.
 * @property {string | null} trouble
 */

const MOST_NAMES = 6;
const own = () => local("shelf", () => ({ changes: 0 }));

/** Has the shelf asked again. */
export const noteChange = () => own().changes++;

/**
 * For use while drawing. `campaigns` is null where there is no shelf, and undefined until known.
 * @returns {{campaigns?: Campaign[] | null, answer: Answer<any> | null}}
 */
export function shelved() {
  if (!transport.shelf.isOffered()) return { campaigns: null, answer: null };
  const { answer } = loaded("shelf", [own().changes, state.view?.entry], () => ask("shelf"));
  // The key that this browser remembers may be another Shram's.
  const isForeign = answer?.ok === false && answer.error.code === "unauthorized";
  return { campaigns: isForeign ? null : answer?.campaigns, answer };
}

/** @param {string} action @param {object} json */
export async function change(action, json) {
  const answer = await ask(`shelf/${action}`, { json });
  noteChange();
  return answer;
}

/** A change that makes a campaign. @param {string} action @param {object} json */
export const make = (action, json) =>
  once([action, json], (request_id) => change(action, { ...json, request_id }));

/** A file becomes a new campaign. @param {File} bytes */
export const bringIn = (bytes) =>
  once(bytes, (request_id) =>
    ask("shelf/upload", { bytes, params: { name: bytes.name, request_id } }),
  );

/** Goes to the campaign that the shelf has answered with. @param {Answer<any>} answer */
export function enter(answer) {
  if (answer.ok) {
    goTo("table");
    transport.shelf.enter(answer.token);
  }
  return answer;
}

/** @param {string} game @param {boolean} hasShelf */
export async function openDemo(game, hasShelf) {
  const answer = checked(await ask("start", { json: { game, demo: true }, byShelf: hasShelf }));
  if (hasShelf) enter(answer);
  else if (answer.ok) goTo("table");
}

/** @param {Campaign} campaign */
export const titleOf = ({ title, name }) =>
  title ?? (name === "campaign.shram" ? t("shelf.untitled") : name.replace(/\.shram$/, ""));

/** @param {Campaign} campaign @param {boolean} [withTime] To tell apart two of one title. */
export function about({ game, entries, party, changed }, withTime = false) {
  const timeStyle = withTime ? "short" : undefined;
  const day = changed && new Date(changed).toLocaleString(lang, { dateStyle: "long", timeStyle });
  const names = party.length > MOST_NAMES ? [...party.slice(0, MOST_NAMES), "…"] : party;
  return [
    hint([t(`game.${game}`), t("shelf.entries", { entries }), day].filter(Boolean).join(" · ")),
    names.length > 0 && hint(names.join(", ")),
  ];
}
