// What the transports share: an operation's method and path, and the answer when there is none.

/** @import { Refused } from "../types.js" */
/** @import { Given } from "./transport.js" */

/** @type {Refused} */
export const OFFLINE = { ok: false, error: { code: "offline", message: "" } };

/** Any other operation is `screen/NAME`: a POST if it has a body. @type {Record<string, string>} */
const ROUTES = {
  command: "POST api/commands",
  log: "GET api/log",
  propose: "POST api/proposals",
  accept: "POST api/proposals/{number}/accept",
  decline: "DELETE api/proposals/{number}",
  entry: "GET screen/entries/{number}",
};

/** `METHOD path`, with `{number}` left in it. @param {string} operation @param {Given} given */
export const routeOf = (operation, { json, bytes }) =>
  ROUTES[operation] ?? `${json || bytes ? "POST" : "GET"} screen/${operation}`;

/** @param {Given["params"]} params @returns {[string, string][]} */
export const asText = (params = {}) =>
  Object.entries(params).flatMap(([key, value]) => (value == null ? [] : [[key, `${value}`]]));
