// A weapon card in words.

/** @import { Strike, Weapon } from "../types.js" */

import { wordFor } from "../state/roster.js";
import { signed, t } from "../state/words.js";

/** @param {Strike} strike */
export function strikeText({ name, mechanism, contribution }) {
  const text =
    wordFor("weapon", "strike", mechanism) + (contribution ? `\u00a0${signed(contribution)}` : "");
  return name ? `${name} (${text})` : text;
}

/** As a command takes it, without its name. @param {Strike} strike */
export const spelledStrike = ({ mechanism, contribution }) =>
  `${mechanism}${contribution > 0 ? "+" : ""}${contribution || ""}`;

/** @param {Weapon} weapon */
export const weaponText = ({ strikes, quality, type, bonus, inflicts }) =>
  [
    type ? t(`damage.${type}`) : strikes.map(strikeText).join(", "),
    quality && t("armoury.quality-is", { bonus: signed(quality) }),
    bonus && t("gear.bonus-is", { bonus: signed(bonus) }),
    inflicts && t("gear.inflicts-is", { effect: wordFor("weapon", "inflicts", inflicts) }),
  ]
    .filter(Boolean)
    .join(" · ");
