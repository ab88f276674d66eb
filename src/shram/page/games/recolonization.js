// «Реколонизация» at the table.

/** @import { Args, Card, Choice } from "../types.js" */
/** @import { Game } from "./index.js" */

import { button, chips, hint, kbd, numberField, selectField } from "../components/controls.js";
import { h } from "../components/dom.js";
import { boxPenalty, filledBoxes, healthOf, MOST_BOXES } from "../components/gauge.js";
import { applyText } from "../components/preview.js";
import { tap } from "../state/actions.js";
import { drafted, panel } from "../state/panel.js";
import { byName, cardNamed, choicesOf, deselect, living } from "../state/roster.js";
import { isGm, view } from "../state/store.js";
import { capital, number, signed, t } from "../state/words.js";
import { attacker, choiceAt, habit, keepHabit, QUICK_KEYS } from "./habits.js";

const TYPE_KEYS = "ZXC";
/** @type {Choice[]} */
const AMOUNTS = [..."123456"].map((digit) => [digit, digit]);
const usualType = () => habit().type ?? "lethal";

/** Who attacks and with what. A table without weapon cards is asked neither. */
function arms() {
  const { weapons } = view();
  const { values } = panel();
  const by = weapons.length ? attacker() : "";
  const { weapon: equipped, carried = [] } = cardNamed(by) ?? {};
  const chosen = values.arm?.by === by ? values.arm.name : equipped;
  const card = weapons.find(({ name }) => name === chosen);
  const own = [equipped ?? [], carried].flat();
  const others = weapons.map(({ name }) => name).filter((name) => !own.includes(name));
  /** @type {Choice[]} */
  const choices = [...own, "", ...others].map((name) => [name, name || t("gear.unarmed")]);
  const fields =
    weapons.length > 0 &&
    h(
      "div.pair.arms",
      {},
      isGm() &&
        selectField(t("attacker"), [["", t("no-attacker")], ...byName(living())], by, (name) =>
          Object.assign(values, { by: name }),
        ),
      selectField(t("weapon"), choices, card?.name, (name) =>
        Object.assign(values, { arm: { by, name } }),
      ),
    );
  /** @type {Args} */
  const args = {
    ...(by && { by }),
    ...(card && card.name !== equipped && { weapon: card.name }),
    ...(equipped && !card && { no_card: true }),
  };
  return { card, fields, args };
}

/** @param {number | string} amount @param {string} type @param {ReturnType<typeof arms>} attack */
const hitArgs = (amount, type, { card, args }) => ({ amount, ...(!card && { type }), ...args });

/** The numbers that whoever rolls may want to count in. @param {Card[]} targets @param {number} [bonus] */
function ownNumbers(targets, bonus) {
  const numbers = [
    bonus && t("gear.bonus-is", { bonus: signed(bonus) }),
    ...targets.map(({ name, rating }) => rating && t("gear.rating-of", { name, rating })),
  ].filter(Boolean);
  return (
    numbers.length > 0 &&
    h("div.own-numbers", {}, h("b", {}, capital(numbers.join(" · "))), hint(t("gear.own-numbers")))
  );
}

/**
 * The track for one type of damage: touching a box fills the track up to it. Where there is no
 * one track to show, or it is nearly full, the row goes on with plain numbers.
 * @param {Card[]} targets @param {Choice} type @param {number} place
 * @param {ReturnType<typeof arms>} attack
 */
function trackRow(targets, [type, word], place, attack) {
  const [card] = targets;
  const [free, whole] =
    targets.length > 1 || healthOf(card)[1] > MOST_BOXES ? [0, 0] : healthOf(card);
  const strike = async (/** @type {number} */ amount) => {
    if (!attack.card) keepHabit({ type });
    const who = targets.map((each) => each.name);
    if (await tap({ verb: "hit", args: { who, ...hitArgs(amount, type, attack) } })) deselect();
  };
  const box = (/** @type {unknown} */ _, /** @type {number} */ n) => {
    const penalty = n < free && boxPenalty(card, whole - free + n);
    return button(n + 1, () => strike(n + 1), whole && n >= free ? "touch.beyond" : "touch", {
      "aria-label": `${word}: ${n + 1}`,
      "data-penalty": penalty ? number(penalty) : null,
      "aria-current":
        (attack.card || type === usualType()) && panel().values.quick === `${n + 1}`
          ? "true"
          : null,
    });
  };
  return h(
    `div.track.${type}`,
    { role: "group", "aria-label": word },
    h("span.hint", {}, capital(word), " ", isGm() && !attack.card && kbd(TYPE_KEYS[place])),
    h(
      "div",
      {},
      whole > 0 && filledBoxes(card),
      Array.from({ length: Math.max(free, whole ? 4 : AMOUNTS.length) }, box),
    ),
  );
}

/** @type {Game} */
export const recolonization = {
  hit(targets) {
    const { quick } = panel().values;
    const attack = arms();
    const draft = drafted("hit", targets, quick && hitArgs(quick, usualType(), attack));
    const types = choicesOf("hit", "type").filter(([type]) => (attack.card?.type ?? type) === type);
    return {
      controls: [
        attack.fields,
        ownNumbers(targets, attack.card?.bonus),
        types.map((type, n) => trackRow(targets, type, n, attack)),
      ],
      // A player has no tab for plain damage.
      extras: !isGm() && [
        numberField(t("more-boxes"), quick, (typed) =>
          Object.assign(panel().values, { quick: typed.trim() }),
        ),
        !attack.card &&
          selectField(t("damage-type"), choicesOf("hit", "type"), usualType(), (type) =>
            keepHabit({ type }),
          ),
      ],
      actions: quick ? [{ draft, text: applyText() }] : [],
    };
  },
  amount(values) {
    /** @type {Choice[]} */
    const types = [...choicesOf("hit", "type"), ["", t("mildest-first")]];
    const type = values.healsAny ? "" : usualType();
    const pick = (/** @type {string} */ picked) => {
      values.healsAny = !picked;
      if (picked) keepHabit({ type: picked });
    };
    return {
      fields: chips(t("damage-type"), types, type, pick),
      damage: type ? { type } : null,
      heal: type ? { type } : {},
    };
  },
  key(code) {
    const quick = choiceAt(code, QUICK_KEYS, AMOUNTS);
    const type = choiceAt(code, TYPE_KEYS, choicesOf("hit", "type"));
    if (quick) return () => Object.assign(panel().values, { quick });
    return type ? () => keepHabit({ type }) : undefined;
  },
  care(card) {
    const [free, whole] = healthOf(card);
    const dying = card.state === "dying" && !card.stabilized;
    const help = dying ? ["stabilize"] : ["first-aid", "treat"];
    const needed = [
      ...(free === whole ? [] : card.diagnosed === false ? ["diagnose"] : help),
      ...(card.faint ? ["wake"] : []),
    ];
    return needed.map((verb) => ({ text: "", command: { verb, args: { who: [card.name] } } }));
  },
  synonyms: ["damage"],
  usualAttack: { pool: "6", type: "lethal" },
  oddsOf: () => ({}),
};
