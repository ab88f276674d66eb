// A hit, plain damage or healing for one character, with every term of the game's formula in sight.
// The calculator and a lone player's sheet share it.

/** @import { Child } from "../components/dom.js" */
/** @import { Answer, Args, Card, Choice, Command } from "../types.js" */

import { numberField, segmented, setter, textField, textInput } from "../components/controls.js";
import { h } from "../components/dom.js";
import { filled } from "../components/fields.js";
import { choicesOf, fieldOf } from "../state/roster.js";
import { signed, t } from "../state/words.js";

/** @typedef {{fields: Child, command: Command | null}} HitForm */

const hasFormula = () => Boolean(fieldOf("hit", "outcome"));

/** What the form opens with. `verb` is `hit`, `damage` or `heal`. @returns {Args} */
export const usualHit = (verb = "hit") => ({
  verb,
  outcome: "success",
  strike: choicesOf("hit", "strike")[0]?.[0],
  quality: "ordinary",
  type: "lethal",
});

/** @param {string} key @param {Args} values @param {Choice[]} [choices] */
const choice = (key, values, choices = choicesOf("hit", key)) =>
  segmented(t(`pocket.hit.${key}`), choices, values[key], setter(values, key));

/** @param {Card} card @param {Args} values */
function armor(card, values) {
  const worn = card.tags.find((tag) => tag.code === "armor");
  const effects = choicesOf("hit", "armor")
    .filter(([key]) => key !== "worn" || worn)
    .toSorted(([a], [b]) => Number(b === "none") - Number(a === "none"));
  const usual = worn && values.verb === "hit" ? "worn" : "none";
  const effect = effects.some(([key]) => key === values.armor) ? values.armor : usual;
  const less = effect === "reduce" && values.less?.trim();
  return {
    fields: [
      segmented(t("pocket.hit.armor"), effects, effect, setter(values, "armor")),
      effect === "reduce" && numberField(t("pocket.hit.less"), values.less, setter(values, "less")),
    ],
    effect: less ? `reduce:${less}` : effect,
  };
}

/** IDE4: (base + contribution + quality) × band. @param {Args} values @param {Answer | null} answer */
function formula(values, answer) {
  // The book fixes both numbers for a bare hand.
  const disabled = values.strike === "unarmed";
  const terms = answer?.ok ? answer.hits?.[0]?.steps[0]?.terms : undefined;
  const counted = (/** @type {string} */ name) =>
    signed(terms?.find((term) => term.name === name)?.value ?? 0);
  const qualities = choicesOf("hit", "quality");
  const isNamed = qualities.some(([key]) => key === values.quality);
  const typed = (values.contribution ?? "").trim().replace("−", "-");
  const contribution = !typed || /^[+-]/.test(typed) ? typed : `+${typed}`;
  return {
    fields: [
      choice("outcome", values),
      choice("strike", values),
      h(
        "div.terms",
        {},
        textField(
          t("pocket.hit.contribution"),
          disabled ? "" : values.contribution,
          setter(values, "contribution"),
          { disabled, placeholder: disabled ? counted("contribution") : "0" },
        ),
        h(
          "fieldset.word-or-number",
          { disabled },
          choice("quality", disabled ? {} : values),
          textInput(
            t("pocket.hit.quality-number"),
            disabled || isNamed ? "" : values.quality,
            setter(values, "quality"),
            { placeholder: counted("quality") },
          ),
        ),
      ),
    ],
    args: {
      outcome: values.outcome,
      // A sign by itself is a number that is still being typed.
      strike: values.strike + (disabled || contribution.length < 2 ? "" : contribution),
      quality: disabled || /^[+-]$/.test(values.quality) ? "" : values.quality.trim(),
    },
  };
}

/**
 * @param {Card} card @param {Args} values It changes them.
 * @param {Answer | null} answer The last preview. @returns {HitForm}
 */
export function hitForm(card, values, answer) {
  const { verb } = values;
  const verbs = hasFormula() ? ["hit", "damage", "heal"] : ["hit", "heal"];
  const what = choice(
    "verb",
    values,
    verbs.map((each) => [each, t(`pocket.hit.verb.${each}`)]),
  );
  const amount = values.amount?.trim();
  const amountField = numberField(t("pocket.hit.amount"), values.amount, setter(values, "amount"));
  /** @param {Child[]} fields @param {Args | false} args False while it is incomplete. */
  const formWith = (fields, args) => ({
    fields: h("div.hit-form", {}, what, fields),
    command: args ? { verb, args: filled({ who: [card.name], ...args }) } : null,
  });
  if (!hasFormula())
    return formWith([choice("type", values), amountField], amount && { amount, type: values.type });
  if (verb === "heal") return formWith([amountField], amount && { amount });
  const worn = armor(card, values);
  if (verb === "damage")
    return formWith([amountField, worn.fields], amount && { amount, armor: worn.effect });
  const { fields, args } = formula(values, answer);
  return formWith([fields, worn.fields], { ...args, armor: worn.effect });
}
