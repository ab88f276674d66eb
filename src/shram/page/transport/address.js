// The address says whose screen it is. A player's or a shared link stays in it, after the `#`.
// A GM's token moves to this browser's storage, and the address keeps only a label for it.

import { recall, remember } from "../state/memory.js";

/** @returns {Record<string, string>} The GMs' tokens by label, the last used at the end. */
const storedTokens = () => recall("gm") ?? {};

/** @param {URL} address @param {Record<string, string>} [tokens] */
export function tokenAt(address, tokens = storedTokens()) {
  if (address.hash) return address.hash.replace(/\W/g, "") || null;
  const label = address.searchParams.get("gm");
  return Object.entries(tokens).findLast(([each]) => !label || each === label)?.[1] ?? null;
}

/** @param {string | null} token */
export const isShelfKey = (token) => Boolean(token?.startsWith("shelf"));

/** The key to the shelf of campaigns: the token in use, or else one from before. @param {string | null} token */
export const shelfKey = (token) => [...Object.values(storedTokens()), token].findLast(isShelfKey);

/** Moves a GM's token from the address to the storage. @param {string} token */
export function storeGmToken(token) {
  const pairs = Object.entries(storedTokens());
  const label =
    pairs.find(([, each]) => each === token)?.[0] ?? `t${Math.random().toString(36).slice(2, 7)}`;
  const others = pairs.filter(([each]) => each !== label);
  remember("gm", Object.fromEntries([...others, [label, token]]));
  const address = new URL(location.href);
  address.hash = "";
  address.searchParams.set("gm", label);
  history.replaceState(null, "", address);
}
