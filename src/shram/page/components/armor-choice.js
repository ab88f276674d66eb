// Picking an armour to try: none, a quick effect, or coverage and strength.

/** @import { Choice } from "../types.js" */

import { choicesOf } from "../state/roster.js";
import { t } from "../state/words.js";
import { numberField, selectField, setter } from "./controls.js";

/** `kind` is an effect, `rolled`, or empty for what is worn. */
/** @typedef {{kind: string, coverage: string, strength: string, less: string}} ArmorChoice */

/** @returns {ArmorChoice} */
export const armorChoice = (kind = "", coverage = 70, strength = 50) => ({
  kind,
  coverage: `${coverage}`,
  strength: `${strength}`,
  less: "5",
});

/** @returns {Choice[]} */
const kinds = () => [
  ["none", t("armor-choice.none")],
  ["rolled", t("armor-choice.rolled")],
  ...choicesOf("armor", "quick")
    .filter(([key]) => key !== "none")
    .map(([key, word]) => /** @type {Choice} */ ([key, t("armor-choice.effect", { word })])),
];

/** @param {ArmorChoice} armor @param {string} [worn] The text of the choice that leaves it as it is. */
export function armorFields(armor, worn) {
  /** @param {"coverage" | "strength" | "less"} key */
  const number = (key) =>
    numberField(t(`armor-choice.${key}`), armor[key], setter(armor, key), {
      "aria-invalid": !isWhole(armor[key]),
    });
  /** @type {Choice[]} */
  const all = worn ? [["", worn], ...kinds()] : kinds();
  return [
    selectField(t("armor-choice.armor"), all, armor.kind, setter(armor, "kind")),
    armor.kind === "rolled" && [number("coverage"), number("strength")],
    armor.kind === "reduce" && number("less"),
  ];
}

/** @param {string} text */
const isWhole = (text) => /^\s*\d{1,9}\s*$/.test(text);

/** As `balance` takes it: `70/50`, `reduce:5`. Null while a number is lacking. @param {ArmorChoice} armor */
export function spelledArmor({ kind, coverage, strength, less }) {
  if (kind === "reduce") return isWhole(less) ? `reduce:${Number(less)}` : null;
  if (kind !== "rolled") return kind;
  return isWhole(coverage) && isWhole(strength) ? `${Number(coverage)}/${Number(strength)}` : null;
}

/** @param {string} spelled */
export function armorText(spelled) {
  const [kind, less] = spelled.split(":");
  const text = kinds().find(([key]) => key === kind)?.[1];
  return text ? [text, less].filter(Boolean).join(" ") : t("armor-choice.numbers", { spelled });
}
