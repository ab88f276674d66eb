// The rules in force, as the table words them for editing.

/** @import { Answer, Choice } from "../../types.js" */

import { ask, loadedOnce } from "../../state/session.js";
import { view } from "../../state/store.js";

/**
 * @typedef {object} RuleField
 * @property {string} key
 * @property {string} label
 * @property {string} widget
 * @property {string[]} value
 * @property {string} text
 * @property {string} origin
 * @property {Choice[]} choices
 * @property {string | null} stock_text
 * @typedef {{key: string, name: string | null, is_own: boolean, fields: RuleField[]}} RuleRow
 * @typedef {{key: string, title: string, rows: RuleRow[], blank: RuleField[] | null}} RuleGroup
 */

/** For use while drawing. @returns {(Answer<{}> & {groups?: RuleGroup[]}) | null} */
export const ruleGroups = () =>
  loadedOnce("house rules", view().stamp, () => ask("house-rules")).answer;
