// Two options side by side. Both begin as the sheets are now, so only what is changed differs.

/** @import { ArmorChoice } from "../../components/armor-choice.js" */
/** @import { Answer, Args, Card, Choice, Result } from "../../types.js" */

import {
  armorChoice,
  armorFields,
  armorText,
  spelledArmor,
} from "../../components/armor-choice.js";
import { attackFigures, downChart } from "../../components/chances.js";
import { hint, numberField, panel, selectField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { filled } from "../../components/fields.js";
import { pending } from "../../components/listing.js";
import { spelledStrike, strikeText } from "../../components/weapons.js";
import { byName, choicesOf, fieldOf, keyOf } from "../../state/roster.js";
import { command, loaded } from "../../state/session.js";
import { local, view } from "../../state/store.js";
import { number, t } from "../../state/words.js";
import { guessed } from "./general-chances.js";
import { pair } from "./pair.js";

/** @typedef {{weapon: string, strike: string, pool: string, type: string, armor: ArmorChoice}} Option */

/** @param {Card} target @returns {Option} */
const asItIs = ({ armor }) => ({
  weapon: "",
  strike: "",
  pool: "",
  type: "",
  armor: armorChoice("", armor?.coverage ?? undefined, armor?.strength ?? undefined),
});

/** @param {Option} option @param {Card} attacker @returns {Choice[]} */
function strikesOf({ weapon }, attacker) {
  const card = view().weapons.find(({ name }) => name === (weapon || attacker.weapon));
  if (!card) return choicesOf("weapon", "strike");
  return card.strikes.map((strike) => [strike.name ?? spelledStrike(strike), strikeText(strike)]);
}

/** @param {Option} option @param {Card[]} cards */
function gearFields(option, [attacker, { armor }]) {
  const set = (/** @type {Partial<Option>} */ values) => Object.assign(option, values);
  const strikes = strikesOf(option, attacker);
  if (!view().weapons.some(({ name }) => name === option.weapon)) option.weapon = "";
  if (!strikes.some(([key]) => key === option.strike)) option.strike = "";
  const worn =
    armor?.coverage == null ? (armor?.quick ?? "none") : `${armor.coverage}/${armor.strength}`;
  const held = t("odds.as-now", { what: attacker.weapon ?? t("odds.no-weapon") });
  return [
    selectField(t("weapon"), [["", held], ...byName(view().weapons)], option.weapon, (weapon) =>
      set({ weapon }),
    ),
    selectField(t("odds.strike"), [["", t("odds.usual")], ...strikes], option.strike, (strike) =>
      set({ strike }),
    ),
    armorFields(option.armor, t("odds.as-now", { what: armorText(worn).toLowerCase() })),
  ];
}

/** @param {Option} option @param {Answer | undefined} answer */
const poolFields = (option, answer) => [
  numberField(t("pool"), option.pool, (pool) => (option.pool = pool), {
    placeholder: t("odds.usual"),
    "aria-invalid": answer?.ok === false && answer.error.field === "pool",
  }),
  selectField(
    t("damage-type"),
    [["", t("odds.usual")], ...choicesOf("chances", "type")],
    option.type,
    (type) => (option.type = type),
  ),
];

/** The option as arguments of `odds`; null while a number is lacking. @param {Option} option */
function argsOf({ armor, ...attack }) {
  const spelled = spelledArmor(armor);
  if (spelled === null) return null;
  const [coverage, strength] = spelled.split("/");
  return filled({ ...attack, ...(strength ? { coverage, strength } : { armor: spelled }) });
}

/** @param {Args} args @param {Args} standIn For an attacker with no profile. */
async function odds(args, standIn) {
  const answer = await command({ verb: "odds", args });
  const lacksChances = !answer.ok && ["no-profile", "missing-argument"].includes(answer.error.code);
  return lacksChances ? command({ verb: "odds", args: { ...standIn, ...args } }) : answer;
}

/** Both curves are drawn to the same number of attacks. @param {Args[]} options @param {Args} standIn */
async function bothOdds(options, standIn) {
  /** @type {Answer[]} */
  const answers = [];
  for (const args of options) answers.push(await odds(args, standIn));
  const lengths = answers.map((each) => (each.ok ? each.down_within.length : 0));
  const attacks = Math.max(...lengths);
  const short = lengths.findIndex((length) => length && length < attacks);
  if (short >= 0) answers[short] = await odds({ ...options[short], attacks }, standIn);
  return answers;
}

/** @param {Result[]} answers */
function verdict(answers) {
  const [first, second] = answers.map((each) => each.expected_attacks ?? Infinity);
  if (first === second || Math.abs(first - second) < 1e-9) return t("odds.same");
  const digits = Math.abs(first - second) < 0.1 ? 3 : 1;
  const shown = (/** @type {number} */ n) => (n === Infinity ? "∞" : number(n, digits));
  return t("odds.verdict", {
    option: t(`odds.letter-${Number(second > first)}`),
    more: shown(Math.max(first, second)),
    fewer: shown(Math.min(first, second)),
  });
}

/** The armour to try starts anew from each target, and from each change of theirs. @param {Card} target */
function optionsAgainst(target) {
  const own = local("compare", () => ({ target: "", options: [asItIs(target), asItIs(target)] }));
  const now = JSON.stringify([keyOf(target), target.armor]);
  if (own.target !== now) for (const option of own.options) option.armor = asItIs(target).armor;
  own.target = now;
  return own.options;
}

export function comparison() {
  const { cards, names, fields } = pair("compare", t("odds.attacker"), t("odds.target"));
  const options = optionsAgainst(cards[1]);
  const hasGear = Boolean(fieldOf("weapon", "strike"));
  // Drawing the fields drops a choice that no longer exists, so it comes before asking.
  const gear = options.map((option) => hasGear && gearFields(option, cards));
  const given = options.map(argsOf);
  const all = given.map((args) => ({ by: names[0], who: names[1], ...args }));
  const standIn = guessed();
  const isWhole = given.every(Boolean);
  const ask = () => bothOdds(all, standIn);
  const answers = (isWhole && loaded("compare", [all, standIn], ask, 250).answer) || [];
  const good = answers.filter((answer) => answer.ok);
  const title = (/** @type {number} */ n) => t("odds.option", { option: t(`odds.letter-${n}`) });
  const column = (/** @type {Option} */ option, /** @type {number} */ n) =>
    h(
      "section",
      { "aria-label": title(n) },
      h(`h3.series-${n}`, {}, title(n)),
      h("div.fields", {}, gear[n] || poolFields(option, answers[n])),
      isWhole && pending(answers[n] ?? null),
    );
  const figures = (/** @type {Result} */ answer, /** @type {number} */ n) =>
    h("div", {}, h(`h3.series-${n}`, {}, title(n)), attackFigures(answer));
  return panel(
    t("odds.compare"),
    hint(t("odds.compare-hint")),
    fields,
    h("div.columns", {}, options.map(column)),
    !isWhole && hint(t("fill-in")),
    good.length === 2 && [
      h("p.big.verdict", {}, verdict(good)),
      downChart(good),
      h(
        "div.legend",
        {},
        ["──", "╌╌"].map((line, n) => h(`span.series-${n}`, {}, `${line} ${title(n)}`)),
      ),
      h("div.columns", {}, good.map(figures)),
    ],
  );
}
