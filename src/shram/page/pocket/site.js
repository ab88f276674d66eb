// The address of this copy of the site, and the reader's language.

import { recall } from "../state/memory.js";

export const ROOT = new URL("../../", import.meta.url);
/** Names the database, the lock and the caches: two copies on one host share nothing. */
export const NAME = `shram ${ROOT.pathname}`;

const LANGUAGES = ["ru", "en"];

/** The one wanted, or else the first that the address or the browser names. @param {unknown} [wanted] */
export function language(wanted = recall("lang")) {
  const named = [wanted, new URLSearchParams(location.search).get("lang"), ...navigator.languages];
  const short = named.map((each) => `${each}`.slice(0, 2));
  return short.find((each) => LANGUAGES.includes(each)) ?? LANGUAGES[0];
}
