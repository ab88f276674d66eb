// The editor's part for an IDE4 sheet.

/** @import { Args, Choice } from "../types.js" */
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
import { control } from "../components/fields.js";
import { byName, choicesOf, wordFor } from "../state/roster.js";
import { ask, loaded } from "../state/session.js";
import { view } from "../state/store.js";
import { hasWord, t } from "../state/words.js";
import { OUTCOMES, strikeChoice, USUAL_WEIGHTS } from "./ide4.js";
import { part, rowList } from "./sheets.js";

const LADDERS = ["quick", "ordinary", "weak"];

/** @param {string} key @param {string} label @param {Args} holder */
const effect = (key, label, holder) =>
  control({ key, label, widget: "effect", choices: choicesOf("armor", "quick") }, holder);

const BLANK_STAGE = { name: "", at: "", effect: "", text: "", weapon: "", calls: "" };
const ALL_FIGHTS = 20000;

/** What happens as the stage begins. @param {Args} row @param {Bind} field */
function stageActs(row, field) {
  const params = { text: "", templates: 1, encounters: ALL_FIGHTS };
  const { answer } = loaded("waves", params, () => ask("bestiary", { params }));
  /** @type {Choice[]} */
  const weapons = [["", t("editor.same-weapon")], ...byName(view().weapons)];
  /** @type {Choice[]} */
  const waves = [["", t("editor.no-wave")], ...byName(answer?.ok ? answer.encounters : [])];
  return h(
    "div.stage-acts",
    {},
    selectField(t("editor.stage-weapon"), weapons, ...field("weapon", row)),
    selectField(t("editor.stage-calls"), waves, ...field("calls", row)),
    textField(t("editor.stage-text"), ...field("text", row, { maxlength: 500 })),
  );
}

/** @param {Args} now @param {Bind} field */
const bossFields = (now, field) =>
  part(
    "boss",
    rowList("stage", now.stages, BLANK_STAGE, (row) => [
      textField(t("editor.stage"), ...field("name", row)),
      numberField(t("editor.at"), ...field("at", row)),
      effect("effect", t("editor.armor"), row),
      stageActs(row, field),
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

/** The strikes that an attack profile may name. @param {string} weapon @returns {Choice[]} */
function strikesOf(weapon) {
  const card = view().weapons.find(({ name }) => name === weapon);
  if (!card) return choicesOf("weakness", "mechanism");
  return card.strikes.map((each) => [
    strikeChoice({ ...each, name: null })[0].replace("−", "-"),
    strikeChoice(each)[1],
  ]);
}

/** @param {Args} now @param {string} weapon */
function equip(now, weapon) {
  now.weapon = weapon;
  const fits =
    now.strike.startsWith("unarmed") || strikesOf(weapon).some(([key]) => key === now.strike);
  if (weapon && !fits) now.strike = "";
}

/**
 * Until it is typed in, the HP field follows the maximum: it stays full, or stays within it.
 * @param {Args} now @param {Args} opened @param {string} typed
 */
function setMaximum(now, opened, typed) {
  const hpUnder = (/** @type {string} */ text) => {
    const most = Number(text);
    if (!opened.hp || !Number.isInteger(most) || most < 1) return opened.hp;
    return opened.hp === opened.max_hp || Number(opened.hp) > most ? `${most}` : opened.hp;
  };
  if (now.hp === hpUnder(now.max_hp)) now.hp = hpUnder(typed);
  now.max_hp = typed;
}

/** @param {Args} now @param {Bind} field */
function profileFields(now, field) {
  const { weights } = now;
  /** @type {Choice[]} */
  const strikes = [["", now.weapon ? t("editor.first-strike") : "—"], ...strikesOf(now.weapon)];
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
        OUTCOMES.map((outcome, n) =>
          numberField(t(`outcome.${outcome}`), ...field(`${n}`, each.outcomes)),
        ),
      ),
    );
  const add = () =>
    weights.push({ state: "", outcomes: [...(weights[0]?.outcomes ?? USUAL_WEIGHTS)] });
  return part(
    "profile",
    hint(t("editor.profile-hint")),
    weights.map(row),
    weights.length > 0 && selectField(t("strike"), strikes, ...field("strike")),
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
const fields = (now, field, hurt, opened) => [
  part(
    "health",
    h(
      "div.fields",
      {},
      selectField(t("editor.tier"), choicesOf("add", "tier"), ...field("tier")),
      !LADDERS.includes(now.tier) && [
        numberField(
          t("editor.max-hp"),
          now.max_hp,
          (typed) => setMaximum(now, opened, typed),
          field("max_hp")[2],
        ),
        hurt && [
          textField(t("editor.hp"), ...field("hp")),
          numberField(
            t("editor.recovery"),
            ...field("recovery", now, { placeholder: t("editor.by-the-rules") }),
          ),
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
        now.weapon,
        (weapon) => equip(now, weapon),
      ),
      effect("quick", t("editor.quick"), now),
    ),
    now.quick && now.pieces.length > 0 && hint(t("editor.quick-unused")),
    rowList("piece", now.pieces, { name: "", coverage: "", strength: "" }, (row) => [
      textField(t("editor.title"), ...field("name", row)),
      numberField(t("editor.coverage"), ...field("coverage", row)),
      numberField(t("editor.strength"), ...field("strength", row)),
    ]),
  ),
  now.tier === "boss" && bossFields(now, field),
  profileFields(now, field),
];

/** @type {SheetEditor} */
export const ide4Sheet = { fields };
