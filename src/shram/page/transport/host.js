// The requests of a host's first page, which need no token.

/** @import { Answer } from "../types.js" */

import { OFFLINE } from "./routes.js";

/** Whether the address is a table's, and not the first page's. */
export const namesTable = () =>
  Boolean(location.hash) || new URLSearchParams(location.search).has("gm");

/** @param {string} path @param {RequestInit} [options] @returns {Promise<Answer<any>>} */
export async function askHost(path, options = {}) {
  try {
    const headers = { "Shram-Page": "1", ...options.headers };
    return await (await fetch(path, { ...options, headers })).json();
  } catch {
    return OFFLINE;
  }
}
