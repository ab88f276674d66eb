// What differs between the games on the page. A game is a module for the table, one for
// the editor, and a line here.

/** @import { Mode } from "../state/panel.js" */
/** @import { Args, Card, Command } from "../types.js" */

import { view } from "../state/store.js";
import { ide4 } from "./ide4.js";
import { ide4Sheet } from "./ide4-sheet.js";
import { recolonization } from "./recolonization.js";
import { recolonizationSheet } from "./recolonization-sheet.js";

/**
 * @typedef {object} Game
 * @property {Mode} hit
 * @property {(values: Args) => {fields: import("../components/dom.js").Child, damage: Args | null, heal: Args | null, label?: string, lacking?: string}} amount
 *   What plain damage and healing need beside their number, with its `label` if it has a unit,
 *   and what to say of a field that is `lacking`.
 * @property {(code: string) => (() => void) | undefined} key What a key does to a hit, if anything.
 * @property {(card: Card) => {text: string, command: Command}[]} care The help that one needs now.
 * @property {string[]} synonyms Verbs that only repeat another.
 * @property {Args} usualAttack How those with no profile attack, until the GM says otherwise.
 * @property {(hit: Args) => Args} oddsOf A drafted hit as arguments to `odds`.
 */

/** @type {Record<string, Game & {sheet: import("./sheets.js").SheetEditor}>} */
export const GAMES = {
  ide4: { ...ide4, sheet: ide4Sheet },
  recolonization: { ...recolonization, sheet: recolonizationSheet },
};

export const game = () => GAMES[view().game ?? ""];
