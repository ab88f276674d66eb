// What can be done to one character as they are now.

/** @import { Child } from "../../components/dom.js" */
/** @import { Card } from "../../types.js" */

import { button } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { aimedAt, openForm } from "../../components/form.js";
import { healthOf } from "../../components/gauge.js";
import { icon } from "../../components/icon.js";
import { game } from "../../games/index.js";
import { formOf, usesGear } from "../../state/roster.js";
import { t } from "../../state/words.js";
import { storyButton } from "../story/opening.js";

/** @param {Card} card */
const isHurt = (card) => healthOf(card)[0] < healthOf(card)[1];
/** @param {Card} card */
const isDying = (card) => card.state === "dying";
/** @param {Card} card */
const hasAilment = (card) =>
  !card.track
    ? card.wounds?.some((each) => !each.treated) || card.afflictions?.length
    : isHurt(card);
const always = () => true;

/**
 * Each verb with its icon and whom it concerns. The rest of a sheet is changed in the editor.
 * @type {Record<string, [Child, (card: Card) => unknown]>}
 */
const ACTIONS = {
  stabilize: [
    icon("heart-pulse"),
    (card) =>
      card.tags.some(({ code }) => ["count", "unstabilized"].includes(code)) ||
      (isDying(card) && !card.stabilized),
  ],
  consciousness: [icon("eye"), (card) => card.state === "fading" && !card.unconscious],
  diagnose: [icon("stethoscope"), (card) => isHurt(card) && !card.diagnosed],
  "first-aid": [icon("cross"), (card) => isHurt(card) || card.bleeding || hasAilment(card)],
  treat: [icon("pill"), hasAilment],
  heal: [icon("heart"), isHurt],
  wake: [icon("sun"), (card) => card.faint || (card.unconscious && !isDying(card))],
  wear: [icon("shield-alert"), (card) => card.wear_due],
  repair: [icon("hammer"), (card) => card.armor?.wear],
  hit: [icon("sword"), (card) => card.track],
  damage: [icon("sword"), always],
  wound: [icon("bandage"), usesGear],
  bleed: [icon("droplet"), always],
  afflict: [icon("biohazard"), always],
  condition: [icon("zap"), always],
  faint: [icon("moon"), (card) => !card.unconscious && !card.faint],
  finish: [icon("skull"), (card) => card.helpless],
  die: [icon("skull"), (card) => isDying(card) || card.worsened],
  check: [icon("dices"), always],
  hide: [icon("eye-off"), (card) => card.npc && !card.hidden],
  reveal: [icon("eye"), (card) => card.hidden],
  template: [icon("book-open"), (card) => card.npc],
  revive: [icon("sparkles"), (card) => card.state === "dead"],
  remove: [icon("user-minus"), always],
};
const FOR_THE_DEAD = ["revive", "hide", "reveal", "remove"];

/** @param {Card} card @param {string} verb */
export const concerns = (card, verb) =>
  (card.state !== "dead" || FOR_THE_DEAD.includes(verb)) &&
  !game().synonyms.includes(verb) &&
  Boolean(ACTIONS[verb]?.[1](card));

/** @param {Card} card */
export function characterMenu(card) {
  // These have buttons at the top of the sheet already.
  const needed = game()
    .care(card)
    .map(({ command }) => command.verb);
  const item = (/** @type {string} */ verb) => {
    const form = formOf(verb);
    if (!form || needed.includes(verb) || !concerns(card, verb)) return null;
    const start = {
      bleed: { degree: card.bleeding?.degree },
      template: { as: card.group ?? card.name },
    }[verb];
    const only = verb === "template" ? ["who", "as"] : undefined;
    const open = () => openForm({ verb, args: { ...start, ...aimedAt(form, [card]) } }, { only });
    return button([ACTIONS[verb][0], form.title], open, "", {
      key: verb,
      "data-verb": verb,
      title: form.summary,
    });
  };
  return h(
    "section.actions.character-menu",
    {},
    h("h3", {}, t("sheet.actions")),
    h(
      "div",
      {},
      Object.keys(ACTIONS).map(item),
      storyButton(card),
      button([icon("printer"), t("print")], () => print()),
    ),
  );
}
