// The editor's part for an IDE4 sheet.

/** @import { Args, Choice, Command } from "../types.js" */
/** @import { Bind, SheetEditor } from "./sheets.js" */

import {
  button,
  checkField,
  hint,
  numberField,
  selectField,
  textField,
} from "../components/controls.js";
import { h } from "../components/dom.js";
import { control, filled } from "../components/fields.js";
import { byName, choicesOf, wordFor } from "../state/roster.js";
import { view } from "../state/store.js";
import { hasWord, t } from "../state/words.js";
import { OUTCOMES, strikeChoice, USUAL_WEIGHTS } from "./ide4.js";
import { changed, part, rowChanges, rowList, same, text, unlessEmpty } from "./sheets.js";

const LADDERS = ["quick", "ordinary", "weak"];

/** @param {Args[] | undefined} rows @returns {Args[]} */
const asTyped = (rows = []) =>
  rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([key, value]) => [
        key,
        typeof value === "boolean" ? value : text(value),
      ]),
    ),
  );

/** @type {SheetEditor["values"]} */
function values(card) {
  const { outcomes: { any, ...byState } = {}, strike } = card?.profile ?? {};
  /** @type {[string, number[]][]} */
  const weights = Object.entries(any ? { "": any, ...byState } : {});
  // A stage that has begun stands in for the armour, and is no part of it.
  const staged = card?.stages?.some((stage) => stage.begun && stage.effect);
  return {
    tier: card?.tier ?? "full",
    max_hp: text(card?.max_hp),
    hp: text(card?.hp),
    recovery: text(card?.recovery?.per_day),
    weapon: text(card?.weapon),
    quick: staged ? "" : text(card?.armor?.quick),
    pieces: asTyped(card?.pieces),
    stages: asTyped(card?.stages),
    weaknesses: asTyped(card?.weaknesses),
    defeats: asTyped(card?.defeats),
    weights: weights.map(([state, each]) => ({ state, ...each.map(text) })),
    strike: text(strike),
  };
}

/** @param {string} key @param {string} label @param {Args} holder */
const effect = (key, label, holder) =>
  control({ key, label, widget: "effect", choices: choicesOf("armor", "quick") }, holder);

/** @param {Args} now @param {Bind} field */
const bossFields = (now, field) =>
  part(
    "boss",
    rowList("stage", now.stages, { name: "", at: "", effect: "" }, (row) => [
      textField(t("editor.title"), ...field("name", row)),
      numberField(t("editor.at"), ...field("at", row)),
      effect("effect", t("editor.armor"), row),
    ]),
    rowList(
      "weakness",
      now.weaknesses,
      { mechanism: "", multiplier: "2", ignores_armor: false },
      (row) => [
        selectField(
          t("editor.mechanism"),
          choicesOf("weakness", "mechanism"),
          ...field("mechanism", row),
        ),
        !row.ignores_armor && textField(t("editor.multiplier"), ...field("multiplier", row)),
        checkField(t("editor.ignores-armor"), ...field("ignores_armor", row)),
      ],
    ),
    rowList("defeat", now.defeats, { text: "", met: false }, (row) => [
      textField(t("editor.defeat"), ...field("text", row)),
      checkField(t("editor.met"), ...field("met", row)),
    ]),
  );

/** @param {Args} now @param {Bind} field */
function profileFields(now, field) {
  const { weights } = now;
  const card = view().weapons.find(({ name }) => name === now.weapon);
  /** @type {Choice[]} */
  const strikes = card
    ? card.strikes.map((each) => [
        strikeChoice({ ...each, name: null })[0].replace("−", "-"),
        strikeChoice(each)[1],
      ])
    : choicesOf("weakness", "mechanism");
  const row = (/** @type {Args} */ each, /** @type {number} */ place) =>
    h(
      "div.weights",
      {
        role: "group",
        "aria-label": each.state ? wordFor("profile", "state", each.state) : t("editor.profile"),
      },
      place > 0 &&
        selectField(t("editor.in-state"), choicesOf("profile", "state"), ...field("state", each)),
      h(
        "div.fields.narrow",
        {},
        OUTCOMES.map((outcome, n) => numberField(t(`outcome.${outcome}`), ...field(`${n}`, each))),
      ),
    );
  const add = () => weights.push({ ...(weights[0] ?? USUAL_WEIGHTS), state: "" });
  return part(
    "profile",
    hint(t("editor.profile-hint")),
    weights.map(row),
    weights.length > 0 && selectField(t("strike"), [["", "—"], ...strikes], ...field("strike")),
    h(
      "div.chips",
      {},
      button(t(weights.length ? "editor.add-state" : "editor.own-profile"), add, "small"),
      weights.length > 0 &&
        button(
          t(weights.length > 1 ? "editor.remove-state" : "editor.no-profile"),
          () => weights.pop(),
          "small",
        ),
    ),
  );
}

/** @type {SheetEditor["fields"]} */
const fields = (now, field, hurt) => [
  part(
    "health",
    h(
      "div.fields",
      {},
      selectField(t("editor.tier"), choicesOf("add", "tier"), ...field("tier")),
      !LADDERS.includes(now.tier) && [
        numberField(t("editor.max-hp"), ...field("max_hp")),
        hurt && [
          textField(t("editor.hp"), ...field("hp")),
          numberField(t("editor.recovery"), ...field("recovery")),
        ],
      ],
    ),
    hasWord(`about-tier.${now.tier}`) && hint(t(`about-tier.${now.tier}`)),
  ),
  part(
    "gear",
    h(
      "div.fields",
      {},
      selectField(
        t("weapon"),
        [["", t("editor.unarmed")], ...byName(view().weapons)],
        ...field("weapon"),
      ),
      effect("quick", t("editor.quick"), now),
    ),
    rowList("piece", now.pieces, { name: "", coverage: "", strength: "" }, (row) => [
      textField(t("editor.title"), ...field("name", row)),
      numberField(t("editor.coverage"), ...field("coverage", row)),
      numberField(t("editor.strength"), ...field("strength", row)),
    ]),
  ),
  now.tier === "boss" && bossFields(now, field),
  profileFields(now, field),
];

/** @param {Args} was @param {Args} now @returns {Command[]} */
function armorChanges(was, now) {
  const armor = (/** @type {Args} */ args) => ({ verb: "armor", args: filled(args) });
  // Two pieces under one name would be one piece.
  const pieces = now.pieces
    .filter((/** @type {Args} */ row) => row.name || row.coverage || row.strength)
    .map((/** @type {Args} */ row, /** @type {number} */ n, /** @type {Args[]} */ all) =>
      all.slice(0, n).some(({ name }) => name.trim() === row.name.trim())
        ? { ...row, name: `${row.name.trim() || t("editor.piece")} ${n + 1}` }
        : row,
    );
  const { gone, put } = rowChanges(was.pieces, pieces, "name");
  // Only a named piece comes off alone.
  const afresh = gone.some(({ name }) => !name) || (was.quick && !now.quick);
  /** @type {Args[]} */
  const worn = afresh ? pieces : put;
  return [
    ...(afresh ? [armor({ remove: true })] : []),
    ...worn.map(({ name, coverage, strength }) => armor({ piece: name, coverage, strength })),
    ...(now.quick && (afresh || now.quick !== was.quick) ? [armor({ quick: now.quick })] : []),
    ...(afresh ? [] : gone.map(({ name }) => armor({ piece: name, remove: true }))),
  ];
}

/** @param {Args} was @param {Args} now @returns {Command[]} */
function bossChanges(was, now) {
  /** @param {string} verb @param {string} list @param {string} key @param {(row: Args) => Args[]} give */
  const changes = (verb, list, key, give) => {
    const rows = now[list].filter((/** @type {Args} */ row) => row[key].trim());
    const { gone, put } = rowChanges(was[list], rows, key);
    const all = [...gone.map((row) => ({ [key]: row[key], remove: true })), ...put.flatMap(give)];
    return all.map((args) => ({ verb, args: filled(args) }));
  };
  return [
    ...changes("stage", "stages", "name", ({ name, at, effect }) => [{ name, at, armor: effect }]),
    ...changes(
      "weakness",
      "weaknesses",
      "mechanism",
      ({ mechanism, multiplier, ignores_armor }) => [
        ignores_armor ? { mechanism, ignores_armor } : { mechanism, multiplier },
      ],
    ),
    ...changes("defeat", "defeats", "text", ({ text, met }) => [
      ...(was.defeats.some((/** @type {Args} */ old) => old.text === text && old.met)
        ? [{ text, remove: true }]
        : []),
      { text },
      ...(met ? [{ text, met }] : []),
    ]),
  ];
}

/** @param {Args} was @param {Args} now @returns {Command[]} */
function profileChanges(was, now) {
  if (same([was.weights, was.strike], [now.weights, now.strike])) return [];
  const given = now.weights.flatMap((/** @type {Args} */ row, /** @type {number} */ place) => {
    const outcomes = OUTCOMES.map((_, n) => row[n].trim() || "0");
    if (!place) return filled({ outcomes, strike: now.strike });
    return row.state ? { outcomes, state: row.state } : [];
  });
  return [...(was.weights.length ? [{ remove: true }] : []), ...given].map((args) => ({
    verb: "profile",
    args,
  }));
}

/** @type {SheetEditor} */
export const ide4Sheet = {
  values,
  fields,
  birth: ({ tier, max_hp }) =>
    filled({ tier: tier === "full" ? "" : tier, max_hp: LADDERS.includes(tier) ? "" : max_hp }),
  changes: (was, now) => [
    ...unlessEmpty(
      "set",
      changed(
        was,
        now,
        LADDERS.includes(now.tier) ? ["tier"] : ["tier", "max_hp", "hp", "recovery"],
      ),
    ),
    ...(now.weapon === was.weapon
      ? []
      : [{ verb: "equip", args: now.weapon ? { weapon: now.weapon } : { remove: true } }]),
    ...armorChanges(was, now),
    ...(now.tier === "boss" ? bossChanges(was, now) : []),
    ...profileChanges(was, now),
  ],
};
