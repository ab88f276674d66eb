// Reading the view: who is at the table, in what order, and who is picked.

/** @import { Card, Choice, Question } from "../types.js" */

import { recall } from "./memory.js";
import { isGm, state, view } from "./store.js";

/** @param {Card} card */
export const keyOf = (card) => card.key;
/** @param {string} key */
export const cardAt = (key) => view().characters.find((card) => keyOf(card) === key);
/** @param {string | null | undefined} name */
export const cardNamed = (name) => view().characters.find((card) => card.name === name);
/** @param {Card} card */
export const sideOf = (card) => card.side ?? (!card.npc ? "party" : isGm() ? "foe" : "npc");
/** @param {{name: string}[]} named @returns {Choice[]} */
export const byName = (named) => named.map(({ name }) => [name, name]);
export const present = () => view().characters.filter((card) => !card.benched);
export const living = () => present().filter((card) => card.state !== "dead");

/** @param {string} verb */
export const formOf = (verb) => state.forms.find((form) => form.verb === verb);
/** @param {string} verb @param {string} key */
export const fieldOf = (verb, key) => formOf(verb)?.fields.find((field) => field.key === key);
/** @param {string} verb @param {string} key */
export const choicesOf = (verb, key) => fieldOf(verb, key)?.choices ?? [];
/** @param {string} verb @param {string} key @param {string} value */
export const wordFor = (verb, key, value) =>
  choicesOf(verb, key).find(([each]) => each === value)?.[1] ?? value;

/** Where the game's rules have no gear and no wounds, they show once the table has written any down. */
export const usesGear = () =>
  Boolean(fieldOf("weapon", "strike")) ||
  view().weapons.length > 0 ||
  view().characters.some((card) => card.rating || card.wounds?.length || card.scars?.length);

/** Players are not told of groups, but see that «Орк 1» and «Орк 2» belong together. @param {Card} card */
export const groupOf = (card) =>
  (isGm() ? card.group : card.npc ? card.name.match(/^(.+) \d+$/)?.[1] : null) ?? null;

/** In turn order: a group's members together, and everyone else alone. @param {Card[]} cards */
export function inOrder(cards = present()) {
  const slots = view().order ?? [];
  const places = new Map(slots.flatMap((slot, n) => slot.names.map((name) => [name, n])));
  /** @param {Card} card */
  const place = (card) => places.get(card.name) ?? slots.length;
  /** @type {Map<string, Card[]>} */
  const found = new Map();
  for (const card of cards.toSorted((a, b) => place(a) - place(b))) {
    const group = groupOf(card);
    const key = group ? `@${group},${card.initiative},${sideOf(card)}` : keyOf(card);
    found.set(key, [...(found.get(key) ?? []), card]);
  }
  return [...found.values()];
}

/** Those whom the keys 1 to 9 pick. */
export const numbered = () => inOrder(living()).flat().slice(0, 9);

export const targets = () => state.selected.flatMap((key) => cardAt(key) ?? []);

/** @param {Card[]} cards */
export function toggle(...cards) {
  const keys = cards.map(keyOf);
  // A player either strikes foes or helps one friend, so a tap on the other kind starts afresh.
  const isMixed = !isGm() && [...targets(), ...cards].some((card) => !card.npc);
  if (isMixed && !keys.every((key) => state.selected.includes(key))) deselect();
  const others = state.selected.filter((key) => !keys.includes(key));
  const all = keys.every((key) => state.selected.includes(key));
  state.selected = all ? others : [...others, ...keys];
  if (!targets().length) deselect();
}

/** Drops the targets, and with them whatever was being drafted for them. */
export function deselect() {
  state.selected = [];
  state.parts.delete("panel");
}

const LIFE = ["stabilize", "mortal-wound", "death", "worsened", "diagnose", "consciousness"];
const OF_THE_TABLE = ["reinforcements", "needs-initiative", "number-betrays"];
const RECOVERY = ["wound", "bleed", "bleeding", "treat", "aid", "affliction-review", "lingering"];
const OF_WOUNDS = ["wound", "bleed", "tempo"];

/** @param {Question} question */
export const isAboutLife = ({ code }) => LIFE.includes(code);

/** Whether the checklist after a fight looks after them. @param {Card} card */
export const isInChecklist = (card) => card.state !== "dead" && sideOf(card) !== "foe";

/** Whether the GM wants questions about the wounds of every NPC, and not only of bosses. */
export const asksAboutAllWounds = () => Boolean(recall("all wounds"));

/** @param {Question} question @param {boolean} aboutAllWounds */
function isAsked(question, aboutAllWounds) {
  if (question.lapsed) return false;
  const card = OF_WOUNDS.includes(question.code) && cardNamed(question.name);
  if (!card || aboutAllWounds) return true;
  return ["party", "ally"].includes(sideOf(card)) || card.tier === "boss";
}

/** The questions that the table shows. */
export function questions() {
  const aboutAllWounds = asksAboutAllWounds();
  return view().prompts?.filter((question) => isAsked(question, aboutAllWounds)) ?? [];
}

/** @param {Card} card */
export const questionsOn = (card) => questions().filter(({ name }) => name === card.name);

/**
 * Whether a life, a weapon's effect, a player's recovery or the turn order hangs on it.
 * The rest stay on the rows.
 * @param {Question} question
 */
export function isPressing(question) {
  if (OF_THE_TABLE.includes(question.code)) return true;
  const card = cardNamed(question.name);
  if (!card || (sideOf(card) === "foe" && card.tier !== "boss")) return false;
  if (isAboutLife(question) || question.code === "inflict") return true;
  return !card.npc && RECOVERY.includes(question.code);
}
