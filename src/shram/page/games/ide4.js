// IDE4 at the table.

/** @import { Choice, Strike } from "../types.js" */
/** @import { Game } from "./index.js" */

import { button, chips, selectField, textInput } from "../components/controls.js";
import { h, memo } from "../components/dom.js";
import { control, filled } from "../components/fields.js";
import { applyText } from "../components/preview.js";
import { drafted, panel } from "../state/panel.js";
import { byName, cardNamed, choicesOf, fieldOf, living, wordFor } from "../state/roster.js";
import { isGm, view } from "../state/store.js";
import { lang, signed, t } from "../state/words.js";
import { attacker, choiceAt, habit, keepHabit, QUICK_KEYS } from "./habits.js";

export const OUTCOMES = ["tragedy", "failure", "partial", "success", "triumph"];
export const USUAL_WEIGHTS = ["5", "25", "30", "30", "10"];

/** @param {Strike} strike @returns {Choice} */
export function strikeChoice({ name, mechanism, contribution }) {
  const bonus = contribution ? signed(contribution) : "";
  const text = wordFor("hit", "strike", mechanism) + bonus;
  return [name ?? mechanism + bonus, name ? `${name} · ${text}` : text];
}

/** The attacker's last weapon and strike, until they are handed another weapon. */
function arms() {
  const { weapons } = view();
  const equipped = cardNamed(attacker())?.weapon ?? "";
  const kept = habit().equipped === equipped ? habit() : { weapon: equipped };
  const card = weapons.find((each) => each.name === kept.weapon);
  const named = weapons.flatMap((each) => each.strikes.filter((s) => s.name !== s.mechanism));
  const strikes =
    card?.strikes.map(strikeChoice) ??
    choicesOf("hit", "strike").filter(([key]) => !named.some((strike) => strike.name === key));
  const strike = strikes.some(([key]) => key === kept.strike) ? kept.strike : strikes[0][0];
  const bonus = card ? "" : (kept.bonus ?? "");
  return { strikes, held: { equipped, weapon: card?.name ?? "", strike, bonus } };
}

/** @param {string} key @param {Record<string, any>} values */
function option(key, values, verb = "hit") {
  const field = fieldOf(verb, key);
  return field && control(field, values);
}

/** @type {Game["hit"]} */
function hit(targets) {
  const { values } = panel();
  const { strikes, held } = arms();
  const { equipped, weapon, strike, bonus } = held;
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
    values[key] = value;
  };
  const keep = (/** @type {string} */ key) => (/** @type {string} */ value) =>
    keepHabit({ ...held, [key]: value.trim() });
  // `by` would bring in the equipped weapon, which the GM has just set aside.
  const by = weapon || !equipped || strike === "unarmed" ? attacker() : "";
  values.more ??= {};
  const args = filled({
    outcome: values.outcome,
    strike: strike + (/^\d/.test(bonus) ? "+" : "") + bonus,
    by,
    weapon: weapon !== equipped || !by ? weapon : "",
    ...(values.detailed && values.more),
  });
  const onLadder = targets.some((card) => card.ladder);
  const extras = ["wound", "part", "bleeding", "armor", onLadder ? "steps" : "quality"];
  return {
    controls: [
      isGm() &&
        h(
          "div.pair.arms",
          {},
          memo("by", [view().characters, attacker(), values, lang], () =>
            selectField(t("attacker"), [["", "—"], ...byName(living())], attacker(), set("by")),
          ),
          selectField(
            t("weapon"),
            [["", t("no-card")], ...byName(view().weapons)],
            weapon,
            keep("weapon"),
          ),
        ),
      h(
        "div.strikes",
        {},
        chips(t("strike"), strikes, strike, keep("strike")),
        !weapon &&
          textInput(t("contribution"), bonus, keep("bonus"), { placeholder: "+0", class: "short" }),
      ),
      h(
        "div.outcomes",
        {},
        chips(
          t("outcome"),
          choicesOf("hit", "outcome"),
          values.outcome,
          set("outcome"),
          isGm() ? QUICK_KEYS : "",
        ),
      ),
    ],
    details:
      values.detailed &&
      h(
        "div.fields",
        {},
        extras.map((key) => option(key, values.more)),
      ),
    buttons:
      isGm() &&
      button(t("hit-details"), () => set("detailed")(!values.detailed), "chip", {
        "aria-pressed": Boolean(values.detailed),
      }),
    actions: [{ draft: drafted("hit", targets, values.outcome && args), text: applyText() }],
  };
}

/** @type {Game} */
export const ide4 = {
  hit,
  amount: (values) => ({
    fields: option("armor", values, "damage"),
    damage: filled({ armor: values.armor }),
    heal: {},
  }),
  key(code) {
    const outcome = choiceAt(code, QUICK_KEYS, choicesOf("hit", "outcome"));
    return outcome ? () => Object.assign(panel().values, { outcome }) : undefined;
  },
  care(card) {
    const who = [card.name];
    const ailments = [
      ...(card.wounds ?? []).filter((w) => !w.treated),
      ...(card.afflictions ?? []),
    ];
    const threatened = (card.state === "dying" && !card.stabilized) || card.bleeding?.rounds_left;
    const needed = [
      ...(threatened ? ["stabilize"] : []),
      ...(card.bleeding ? ["first-aid"] : []),
      ...(card.faint ? ["wake"] : []),
      ...(card.wear_due ? ["wear"] : []),
    ];
    return [
      ...needed.map((verb) => ({ text: "", command: { verb, args: { who } } })),
      ...ailments.map((/** @type {{name: string, part?: string | null}} */ { name, part }) => ({
        text: t("treat-this", { name: [name, part].filter(Boolean).join(", ") }),
        command: { verb: "treat", args: filled({ who, name, part }) },
      })),
      ...(ailments.length > 1
        ? [{ text: t("treat-all"), command: { verb: "treat", args: { who, all: true } } }]
        : []),
      ...(card.armor?.wear ? [{ text: "", command: { verb: "repair", args: { who } } }] : []),
    ];
  },
  synonyms: [],
  usualAttack: { outcomes: USUAL_WEIGHTS },
  oddsOf: ({ outcome, strike, by, weapon, armor, quality }) => ({
    ...{ strike, by, weapon, armor, quality },
    outcomes: OUTCOMES.map((each) => Number(each === outcome)),
  }),
};
