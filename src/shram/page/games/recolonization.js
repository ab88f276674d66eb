// «Реколонизация» at the table.

/** @import { Card, Choice } from "../types.js" */
/** @import { Game } from "./index.js" */

import { button, chips, kbd, numberField, selectField } from "../components/controls.js";
import { h } from "../components/dom.js";
import { boxPenalty, filledBoxes, healthOf, MOST_BOXES } from "../components/gauge.js";
import { applyText } from "../components/preview.js";
import { tap } from "../state/actions.js";
import { drafted, panel } from "../state/panel.js";
import { choicesOf, deselect } from "../state/roster.js";
import { isGm } from "../state/store.js";
import { capital, number, t } from "../state/words.js";
import { choiceAt, habit, keepHabit, QUICK_KEYS } from "./habits.js";

const TYPE_KEYS = "ZXC";
/** @type {Choice[]} */
const AMOUNTS = [..."123456"].map((digit) => [digit, digit]);
const usualType = () => habit().type ?? "lethal";

/**
 * The track for one type of damage: touching a box fills the track up to it. Where there is no
 * one track to show, or it is nearly full, the row goes on with plain numbers.
 * @param {Card[]} targets @param {Choice} type @param {number} place
 */
function trackRow(targets, [type, word], place) {
  const [card] = targets;
  const [free, whole] =
    targets.length > 1 || healthOf(card)[1] > MOST_BOXES ? [0, 0] : healthOf(card);
  const strike = async (/** @type {number} */ amount) => {
    keepHabit({ type });
    const who = targets.map((each) => each.name);
    if (await tap({ verb: "hit", args: { who, amount, type } })) deselect();
  };
  const box = (/** @type {unknown} */ _, /** @type {number} */ n) => {
    const penalty = n < free && boxPenalty(card, whole - free + n);
    return button(n + 1, () => strike(n + 1), whole && n >= free ? "touch.beyond" : "touch", {
      "aria-label": `${word}: ${n + 1}`,
      "data-penalty": penalty ? number(penalty) : null,
      "aria-current": type === usualType() && panel().values.quick === `${n + 1}` ? "true" : null,
    });
  };
  return h(
    `div.track.${type}`,
    { role: "group", "aria-label": word },
    h("span.hint", {}, capital(word), " ", isGm() && kbd(TYPE_KEYS[place])),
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
    const draft = drafted("hit", targets, quick && { amount: quick, type: usualType() });
    return {
      controls: choicesOf("hit", "type").map((type, n) => trackRow(targets, type, n)),
      // A player has no tab for plain damage.
      extras: !isGm() && [
        numberField(t("more-boxes"), quick, (typed) =>
          Object.assign(panel().values, { quick: typed.trim() }),
        ),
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
