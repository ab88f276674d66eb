// What is being drafted for the picked targets. It lasts until they are dropped.

/** @import { Child } from "../components/dom.js" */
/** @import { Args, Card } from "../types.js" */

import { Draft } from "./draft.js";
import { deselect } from "./roster.js";
import { local } from "./store.js";

/**
 * One tab of the panel. Enter applies the first of its `actions`.
 * @typedef {{draft: Draft, text: string}} Action
 * @typedef {{controls: Child, perTarget?: Child, extras?: Child, buttons?: Child, actions: Action[]}} Tab
 * @typedef {(targets: Card[]) => Tab} Mode
 */

export const panel = () =>
  local("panel", () => ({
    mode: "hit",
    /** @type {Args} */
    values: {},
    /** @type {Map<string, Draft>} */
    drafts: new Map(),
    /** @type {Action[]} */
    actions: [],
  }));

/** @param {string} verb @param {Card[]} targets @param {Args | false} args False while it is incomplete. */
export function drafted(verb, targets, args) {
  const { drafts } = panel();
  const draft =
    drafts.get(verb) ?? new Draft({ done: () => panel().drafts === drafts && deselect() });
  drafts.set(verb, draft);
  const who = targets.map((card) => card.name);
  return draft.follow(args ? { verb, args: { who, ...args } } : null);
}
