// IDE4 at the table.

/** @import { Args, Card, Choice, Strike, Weapon } from "../types.js" */
/** @import { Game } from "./index.js" */

import {
  button,
  numberField,
  segmented,
  select,
  selectField,
  textInput,
} from "../components/controls.js";
import { h, memo } from "../components/dom.js";
import { control, filled } from "../components/fields.js";
import { icon } from "../components/icon.js";
import { applyText } from "../components/preview.js";
import { openDialog } from "../state/actions.js";
import { drafted, panel } from "../state/panel.js";
import {
  byName,
  cardNamed,
  choicesOf,
  fieldOf,
  keyOf,
  living,
  targets,
  wordFor,
} from "../state/roster.js";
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

/**
 * The attacker's last weapon and strike, until they are handed another weapon. Setting their own
 * weapon aside holds for this hit alone.
 */
function arms() {
  const { weapons } = view();
  const equipped = cardNamed(attacker())?.weapon ?? "";
  const usual = habit().equipped === equipped ? habit() : { weapon: equipped };
  const { barehanded } = panel().values;
  const kept = barehanded?.by === attacker() ? barehanded : usual;
  const card = weapons.find((each) => each.name === kept.weapon);
  const named = weapons.flatMap((each) => each.strikes.filter((s) => s.name !== s.mechanism));
  const strikes =
    card?.strikes.map(strikeChoice) ??
    choicesOf("hit", "strike").filter(([key]) => !named.some((strike) => strike.name === key));
  const strike = strikes.some(([key]) => key === kept.strike) ? kept.strike : strikes[0][0];
  const bonus = card ? "" : (kept.bonus ?? "");
  const held = { equipped, weapon: card?.name ?? "", strike, bonus };
  const keep = (/** @type {string} */ key) => (/** @type {string} */ value) => {
    const now = { ...held, [key]: value.trim() };
    const isSetAside = equipped && !now.weapon;
    panel().values.barehanded = isSetAside ? { ...now, by: attacker() } : null;
    if (!isSetAside) keepHabit(now);
  };
  return { card, strikes, held, keep };
}

/** The book has the GM choose the effect for each hit. @param {Card[]} targets @param {Args} more */
function armorRow(targets, more) {
  const worn = new Set(
    targets.map(({ armor }) => (armor?.coverage != null ? "worn" : (armor?.quick ?? "none"))),
  );
  const usual = worn.size === 1 ? [...worn][0] : "worn";
  const [effect, less = "5"] = (more.armor ?? usual).split(":");
  const offered = new Map(choicesOf("hit", "armor"));
  const order = new Set([...(usual === "worn" ? ["worn"] : []), "none", ...offered.keys()]);
  if (usual !== "worn") order.delete("worn");
  /** @type {Choice[]} */
  const choices = [...order].map((key) => [
    key,
    key === "worn" ? t("own-armor") : (offered.get(key) ?? key),
  ]);
  const set = (/** @type {string} */ chosen) => {
    more.armor = chosen === usual ? undefined : chosen;
  };
  return h(
    "div.strikes.armor",
    {},
    segmented(t("armor-effect"), choices, effect, (key) =>
      set(key === "reduce" ? `reduce:${less}` : key),
    ),
    effect === "reduce" &&
      textInput(t("reduce-by"), less, (by) => set(`reduce:${by.trim()}`), {
        class: "short",
        inputmode: "numeric",
      }),
  );
}

/** A wound and the rest open over the panel, so that its result stays in view. @param {Card[]} targets @param {Args} more @param {Weapon} [card] */
function hitExtras(targets, more, card) {
  const keys = [
    "wound",
    "part",
    "bleeding",
    targets.some((each) => each.ladder) ? "steps" : "quality",
    ...(view().effects?.length ? ["inflict"] : []),
  ];
  const open = () =>
    openDialog(t("hit-extras"), (close) => [
      h(
        "div.fields",
        {},
        keys.map((key) => option(key, more)),
      ),
      h("footer", {}, button(t("done"), close, "strong")),
    ]);
  const chosen = [
    more.wound,
    more.part,
    more.bleeding && t("with-bleeding", { degree: wordFor("hit", "bleeding", more.bleeding) }),
    more.steps && t("with-steps", more),
    more.inflict && wordFor("hit", "inflict", more.inflict),
  ].filter(Boolean);
  /** @type {Choice[]} */
  const qualities = [
    ["", t("quality-is", { quality: card?.quality ? signed(card.quality) : "0" })],
    ...choicesOf("hit", "quality"),
  ];
  return [
    select(t("quality"), qualities, more.quality, (quality) => Object.assign(more, { quality })),
    button([icon("bandage"), chosen.join(", ") || t("hit-details")], open, "chip.small", {
      "aria-pressed": chosen.length > 0,
    }),
    card?.inflicts && !more.inflict && inflictToggle(card.inflicts),
  ];
}

/** The weapon's own effect, given in the same entry as the hit. @param {string} effect */
function inflictToggle(effect) {
  const { values } = panel();
  const [name, isOn] = [wordFor("hit", "inflict", effect), values.inflicted === effect];
  const flip = () => Object.assign(values, { inflicted: isOn ? null : effect });
  return button([icon("biohazard"), name], flip, "chip.small", {
    "aria-pressed": isOn,
    "aria-label": t("effects.inflict", { name }),
  });
}

/** The attacker's own weapons come first. @returns {Choice[]} */
function weaponChoices() {
  const { weapon, carried = [] } = cardNamed(attacker()) ?? {};
  const own = [weapon ?? [], carried].flat();
  const others = view().weapons.filter(({ name }) => !own.includes(name));
  return [...byName(own.map((name) => ({ name }))), ["", t("no-card")], ...byName(others)];
}

/** A list for each target, in which its outcome can differ from the common one. @param {Card[]} targets @param {Args} own By the targets' keys. */
const outcomeLists = (targets, own) =>
  h(
    "div.per-target",
    {},
    targets.map((target) =>
      select(
        t("targets.outcome-for", target),
        [["", t("targets.same-outcome")], ...choicesOf("hit", "outcome")].map(([key, text]) => [
          key,
          `${target.name}: ${text.toLowerCase()}`,
        ]),
        own[keyOf(target)],
        (outcome) => Object.assign(own, { [keyOf(target)]: outcome }),
        { key: keyOf(target) },
      ),
    ),
  );

/** More than one row of lists would push the result out of sight, so they open over the panel. @param {Card[]} targets @param {Args} own */
function ownOutcomes(targets, own) {
  if (targets.length === 2) return outcomeLists(targets, own);
  const open = () =>
    openDialog(t("targets.own-outcomes"), (close) => [
      outcomeLists(targets, own),
      h("footer", {}, button(t("done"), close, "strong")),
    ]);
  const chosen = targets
    .filter((target) => own[keyOf(target)])
    .map((target) => `${target.name}: ${wordFor("hit", "outcome", own[keyOf(target)])}`);
  const text = chosen.join(", ") || `${t("targets.own-outcomes")}…`;
  const attributes = { "aria-pressed": chosen.length > 0 };
  return h("div.per-target", {}, button(text, open, "chip.small", attributes));
}

/** @param {string} key @param {Record<string, any>} values */
function option(key, values, verb = "hit") {
  const field = fieldOf(verb, key);
  return field && control(field, values);
}

/** @type {Game["hit"]} */
function hit(targets) {
  const { values } = panel();
  const { card, strikes, held, keep } = arms();
  const { equipped, weapon, strike, bonus } = held;
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
    values[key] = value;
  };
  const by = attacker();
  values.more ??= {};
  values.outcomes ??= {};
  const several = isGm() && targets.length > 1 ? targets : [];
  const ownOutcome = (/** @type {Card} */ target) => values.outcomes[keyOf(target)];
  // Once every target has an outcome of its own, no common one is needed.
  const outcome = values.outcome ?? (several.every(ownOutcome) && several.map(ownOutcome)[0]);
  const args = filled({
    outcome,
    outcomes: several
      .filter((target) => ownOutcome(target) && ownOutcome(target) !== outcome)
      .map((target) => `${target.name}=${ownOutcome(target)}`),
    strike: strike + (/^\d/.test(bonus) ? "+" : "") + bonus,
    by,
    weapon: weapon !== equipped || !by ? weapon : "",
    no_card: Boolean(by && equipped && !weapon),
    ...values.more,
    inflict: values.more.inflict || (values.inflicted === card?.inflicts && values.inflicted),
  });
  const outcomes = choicesOf("hit", "outcome");
  return {
    controls: [
      isGm() &&
        h(
          "div.pair.arms",
          {},
          memo("by", [view().characters, by, values, lang], () =>
            selectField(
              t("attacker"),
              [["", t("no-attacker")], ...byName(living())],
              by,
              set("by"),
            ),
          ),
          selectField(t("weapon"), weaponChoices(), weapon, keep("weapon")),
        ),
      h(
        "div.strikes",
        {},
        segmented(t("with-what"), strikes, strike, keep("strike")),
        !weapon &&
          textInput(t("contribution"), bonus, keep("bonus"), { placeholder: "+0", class: "short" }),
      ),
      h(
        "div.outcomes",
        {},
        segmented(t("outcome"), outcomes, values.outcome, set("outcome"), isGm() ? QUICK_KEYS : ""),
      ),
      isGm() && armorRow(targets, values.more),
    ],
    perTarget: several.length > 0 && ownOutcomes(several, values.outcomes),
    extras: isGm() && hitExtras(targets, values.more, card),
    actions: [{ draft: drafted("hit", targets, outcome && args), text: applyText() }],
  };
}

/** Whether some have HP and others a ladder. @param {Card[]} cards */
const isMixed = (cards) => new Set(cards.map((card) => !card.ladder)).size > 1;

/** @type {Game} */
export const ide4 = {
  hit,
  amount(values) {
    const armor = option("armor", values, "damage");
    if (!isMixed(targets()))
      return { fields: armor, damage: filled({ armor: values.armor }), heal: {} };
    // Taken for steps, a number meant as HP would fell every one of them.
    const steps = values.steps?.trim();
    const set = (/** @type {string} */ typed) => Object.assign(values, { steps: typed });
    return {
      label: t("targets.hp"),
      fields: [numberField(t("targets.steps"), values.steps, set), armor],
      damage: steps ? filled({ armor: values.armor, steps }) : null,
      heal: steps ? { steps } : null,
      lacking: steps ? undefined : t("targets.fill-both"),
    };
  },
  key(code) {
    const outcome = choiceAt(code, QUICK_KEYS, choicesOf("hit", "outcome"));
    return outcome ? () => Object.assign(panel().values, { outcome }) : undefined;
  },
  care(card) {
    const who = [card.name];
    const ailments = [
      ...(card.wounds ?? []).map((w, n) => ({ ...w, number: n + 1 })).filter((w) => !w.treated),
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
      ...ailments.map(
        (
          /** @type {{name: string, part?: string | null, number?: number}} */ {
            name,
            part,
            number,
          },
        ) => ({
          text: t("treat-this", { name: [name, part].filter(Boolean).join(", ") }),
          command: { verb: "treat", args: filled({ who, name, part, number }) },
        }),
      ),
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
