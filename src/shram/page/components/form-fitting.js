// Fitting a generated form to its command: the fields and choices that depend on other fields.

/** @import { Args, Choice, Command, Field, Form, Strike, Weapon } from "../types.js" */

import { byName, cardNamed, fieldOf, formOf, sideOf, wordFor } from "../state/roster.js";
import { view } from "../state/store.js";
import { fold, t } from "../state/words.js";
import { spelledStrike } from "./weapons.js";

/**
 * `initiative` is three commands in one: numbers, a move ahead of someone, and leaving the order.
 * @param {Form} form @param {Args} args What it opens with. @returns {Field[]}
 */
export function fieldsFor({ verb, fields }, args) {
  if (verb !== "initiative") return fields;
  const [order, ...options] = fields;
  const given = options.filter(({ key }) => args[key]);
  if (!given.length) return [order];
  const who = { ...order, widget: "who", label: t("form.who-moves") };
  return [
    who,
    ...given
      .filter(({ widget }) => widget !== "flag")
      .map((each) => ({ ...each, label: t("order.ahead-of") })),
  ];
}

/** The field that says who helped, if the verb is aid. @param {string} verb */
export const helperField = (verb) =>
  formOf(verb)?.topic === "care" ? fieldOf(verb, "by") : undefined;

/**
 * Names whoever acts as the helper, if they act alone and the patients are others on their side.
 * @param {Command} command @returns {Command}
 */
export function withHelper(command) {
  const { verb, args = {} } = command;
  const [name, ...others] = view().table.turn;
  const actor = cardNamed(name);
  if (!helperField(verb) || !actor || others.length || !args.who) return command;
  const canHelp = !actor.unconscious && !["dying", "dead", "out"].includes(actor.state);
  const isFriend = (/** @type {string} */ patient) => {
    const card = cardNamed(patient);
    return card && card !== actor && (sideOf(card) === "foe") === (sideOf(actor) === "foe");
  };
  return canHelp && [args.who].flat().every(isFriend)
    ? { verb, args: { by: name, ...args } }
    : command;
}

/** A roll of «Реколонизация» needs its successes or its pool. @param {Form} form @param {Args} given */
export const isComplete = ({ fields }, given) =>
  fields.every(
    ({ key, required }) =>
      key in given || !(required || (key === "successes" && !("pool" in given))),
  );

/** The weapon of a hit: the one named, or else the attacker's. @param {string} verb @param {Args} values */
export function weaponIn(verb, values) {
  const held = verb === "hit" && !values.no_card && (values.weapon || cardNamed(values.by)?.weapon);
  return view().weapons.find(({ name, strikes }) => name === held && strikes.length);
}

/** As it is typed without its name, in the reader's language. @param {Strike} strike */
const unnamed = (strike) =>
  spelledStrike({ ...strike, mechanism: wordFor("hit", "strike", strike.mechanism) });

/** @param {Weapon | undefined} weapon @param {string} typed */
const strikeOf = (weapon, typed) =>
  weapon?.strikes.find((each) =>
    [each.name, each.mechanism, unnamed(each), unnamed({ ...each, contribution: 0 })].some(
      (word) => word && fold(word) === fold(typed),
    ),
  );

/**
 * The strike once the weapon has changed: the same if the new weapon has it, or else its first.
 * With no weapon left, the old strike goes on as a plain mechanism.
 * @param {string | undefined} typed @param {Weapon | undefined} before @param {Weapon | undefined} after
 */
export function strikeAfter(typed = "", before, after) {
  if (after) {
    const strike = strikeOf(after, typed) ?? after.strikes[0];
    return strike.name ?? unnamed(strike);
  }
  const old = typed ? strikeOf(before, typed) : before?.strikes[0];
  return old ? unnamed(old) : typed;
}

/**
 * Offers what is on the sheet or in the hand already, so that it need not be typed.
 * @param {Field} field @param {string} verb @param {Args} values @returns {Field}
 */
export function withOwnChoices(field, verb, values) {
  const weapon = field.key === "strike" && weaponIn(verb, values);
  if (weapon) {
    const words = weapon.strikes.map((each) => each.name ?? unnamed(each));
    /** @type {Choice[]} */
    const choices = words.map((word) => [word, word]);
    return {
      ...field,
      choices: [...choices, ...field.choices.filter(([key]) => key === "unarmed")],
    };
  }
  if (field.key !== "name") return field;
  const { wounds = [], afflictions = [] } = cardNamed([values.who].flat()[0]) ?? {};
  const untreated = wounds.filter((wound) => !wound.treated);
  const own = { treat: [...untreated, ...afflictions], wound: wounds, afflict: afflictions }[verb];
  return { ...field, choices: [...new Map([...byName(own ?? []), ...field.choices])] };
}
