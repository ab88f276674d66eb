// The control for each kind of field that a verb declares.

/** @import { Args, Choice, Field } from "../types.js" */
/** @import { Attributes, Child } from "./dom.js" */

import { byName, cardNamed, present } from "../state/roster.js";
import { isGm } from "../state/store.js";
import { t } from "../state/words.js";
import {
  button,
  checkField,
  chips,
  numberField,
  selectField,
  setter,
  textField,
} from "./controls.js";
import { h } from "./dom.js";

const MOST_CHIPS = 8;

/** @typedef {(field: Field, value: any, set: (value: any) => void, attributes: Attributes) => Child} Widget */

/** @type {Widget} */
const text = (field, value, set, attributes) =>
  h(
    field.choices.length ? "div.field.wide" : "div.field",
    {},
    textField(
      field.label,
      field.choices.find(([key]) => key === value)?.[1] ?? value,
      set,
      attributes,
    ),
    field.choices.length > 0 &&
      h(
        "div.chips",
        {},
        field.choices.slice(0, 12).map(([, word]) => button(word, () => set(word), "chip.small")),
      ),
  );

/** @type {Widget} */
const list = (field, value, set, attributes) =>
  selectField(field.label, [["", "—"], ...field.choices], value, set, attributes);

/** A quick effect of armour: `half`, or `reduce:5`. @type {Widget} */
function effect(field, value, set, attributes) {
  const [name, amount] = `${value ?? ""}`.split(":");
  const pick = (/** @type {string} */ key) => set(key === "reduce" ? "reduce:5" : key);
  /** @type {Choice[]} */
  const none = field.choices.some(([key]) => !key) ? [] : [["", "—"]];
  return h(
    "div.pair",
    {},
    selectField(field.label, [...none, ...field.choices], name, pick, attributes),
    name === "reduce" && numberField(t("reduce-by"), amount, (by) => set(`reduce:${by.trim()}`)),
  );
}

/**
 * A side and its members replace each other: tapping one hero means that hero, not the party too.
 * @param {string[]} picked @param {string} name
 */
function withPicked(picked, name) {
  const sideFor = (/** @type {string} */ each) => {
    const card = cardNamed(each);
    return card && (card.npc ? "@npcs" : "@party");
  };
  return [...picked.filter((each) => each !== sideFor(name) && sideFor(each) !== name), name];
}

/** @type {Widget} */
function who(field, value, set) {
  /** @type {string[]} */
  const picked = [value ?? []].flat();
  if (!isGm()) return h("p.wide", {}, h("b", {}, picked.join(", ")));
  /** @type {Record<string, string>} */
  const sides = { "@party": t("group.party"), "@npcs": t("group.npcs") };
  const nameOf = (/** @type {string} */ name) => sides[name] ?? name.replace(/^@/, "");
  const all = new Set([...present().map((card) => card.name), ...Object.keys(sides), ...picked]);
  const pick = (/** @type {string} */ name) =>
    set(picked.includes(name) ? picked.filter((each) => each !== name) : withPicked(picked, name));
  const mounted = (/** @type {HTMLDetailsElement} */ element) => {
    element.open = !picked.length;
  };
  return h(
    "details.wide.who",
    { mounted },
    h("summary", {}, `${field.label}: ${picked.map(nameOf).join(", ") || "…"}`),
    chips(
      field.label,
      [...all].map((name) => [name, nameOf(name)]),
      picked,
      pick,
    ),
  );
}

/** Names with a number each. @type {Widget} */
const pairs = (_, /** @type {[string, string][]} */ value, set, attributes) =>
  h(
    "div.wide.fields.narrow",
    {},
    value?.map(([name, number], place) =>
      numberField(
        name.replace(/^@/, ""),
        number,
        (typed) => set(value.with(place, [name, typed])),
        place ? {} : attributes,
      ),
    ),
  );

/** An option that may be repeated. @type {Widget} */
function repeated(field, value, set) {
  const items = [value ?? []].flat();
  return h(
    "div.wide.fields",
    {},
    [...items, ""].map((item, place) =>
      textField(`${field.label} ${place + 1}`, item, (typed) =>
        set(items.toSpliced(place, 1, typed)),
      ),
    ),
  );
}

/** @type {Record<string, Widget>} */
const WIDGETS = {
  number: (field, ...rest) => (field.signed ? textField : numberField)(field.label, ...rest),
  flag: (field, ...rest) => checkField(field.label, ...rest),
  choice: (field, value, set, attributes) =>
    field.required && field.choices.length <= MOST_CHIPS
      ? h("div.wide", {}, chips(field.label, field.choices, value, set))
      : list(field, value, set, attributes),
  one: (field, ...rest) => list({ ...field, choices: byName(present()) }, ...rest),
  list: repeated,
  effect,
  who,
  pairs,
};

/** Shows `values[field.key]`, and changes it. @param {Field} field @param {Args} values @param {Attributes} [attributes] */
export const control = (field, values, attributes = {}) =>
  (WIDGETS[field.widget] ?? text)(field, values[field.key], setter(values, field.key), attributes);

/** The values as a command's arguments: what is blank is left out. @param {Args} values @returns {Args} */
export function filled(values) {
  /** @param {any} value @returns {any} */
  const tidy = (value) => {
    if (!Array.isArray(value)) return typeof value === "string" ? value.trim() : value;
    // A pair that has lost its number goes too.
    const items = value
      .map(tidy)
      .filter((item) => (Array.isArray(item) ? (item[1] ?? "") !== "" : item !== ""));
    return items.length ? items : "";
  };
  return Object.fromEntries(
    Object.entries(values)
      .map(([key, value]) => [key, tidy(value)])
      .filter(([, value]) => value !== "" && value !== false && value != null),
  );
}
