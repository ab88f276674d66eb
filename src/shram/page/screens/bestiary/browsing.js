// Asking for a part of the bestiary.

/** @import { Answer, Card } from "../../types.js" */

import { token } from "../../components/token.js";
import { ask, loaded } from "../../state/session.js";
import { t } from "../../state/words.js";

/**
 * @typedef {{name: string, side: string, tier: string | null, summary: string, note: string | null, encounters: string[]}} Template
 * @typedef {{name: string, foes: {template: string, count: number}[], hidden: boolean, hidden_foes: string[]}} Fight
 * @typedef {{templates: Template[], encounters: Fight[], templates_found: number, encounters_found: number}} Found
 */

/**
 * For use while drawing.
 * @param {string} asker @param {{search: string, templates: number, encounters: number}} wanted
 * @returns {Answer<Found> | null}
 */
export function browse(asker, { search, templates, encounters }) {
  const params = { text: search, templates, encounters };
  return loaded(asker, params, () => ask("bestiary", { params })).answer;
}

/** @param {Pick<Template, "name" | "side" | "tier"> & {portrait?: string | null}} template */
export const asCard = ({ name, side, tier, portrait }) =>
  /** @type {Card} */ ({ name, side, tier, portrait, npc: true });

/** @param {Parameters<typeof asCard>[0]} template */
export const templateToken = (template) => token(asCard(template));

/** @param {{foes: {template: string, count: number | string}[], hidden: boolean, hidden_foes: string[]}} fight */
export function foesText({ foes, hidden, hidden_foes: hiding }) {
  const names = foes.map(
    ({ template, count }) =>
      (`${count}` === "1" ? template : `${template}\u00a0×${count}`) +
      (!hidden && hiding.includes(template) ? ` (${t("fights.in-hiding")})` : ""),
  );
  return names.join(", ") + (hidden ? ` · ${t("fights.hidden")}` : "");
}
