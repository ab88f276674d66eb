// Tags: the short phrases that say what is the matter with a character.

/** @import { Card, Tag } from "../types.js" */
/** @import { EffectCardView } from "../views.js" */
/** @import { Child } from "./dom.js" */

import { sameName } from "../state/names.js";
import { t } from "../state/words.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";

/** By a tag's code. @type {Record<string, Child>} */
const ICONS = {
  count: icon("hourglass"),
  bleeding: icon("droplet"),
  unstabilized: icon("heart-pulse"),
  worsened: icon("heart-pulse"),
  stabilized: icon("heart-pulse"),
  unconscious: icon("moon"),
  affliction: icon("biohazard"),
  condition: icon("zap"),
  effect: icon("sparkles"),
  hurting: icon("flame"),
  penalty: icon("activity"),
  wound: icon("bandage"),
  stage: icon("crown"),
  hidden: icon("eye-off"),
  armor: icon("shield"),
  weapon: icon("sword"),
};
/** What changes play, worst first. Gear and the rest are in the panel and on the sheet. */
const ON_A_ROW =
  "count unstabilized worsened affliction bleeding unconscious defeated hurting stage condition penalty hidden stabilized wound".split(
    " ",
  );
/** An icon and the gaps round a tag take about as much room as this many letters. */
const LETTERS_ROUND_A_TAG = 5;
/** The room for the count of the tags that do not fit. */
const LETTERS_OF_THE_REST = 7;

/** @param {Tag} tag @param {string} text */
const drawn = (tag, text) =>
  h(`span.tag.${tag.level}.is-${tag.code}`, { title: tag.text }, ICONS[tag.code], text);

/** In full. @param {Tag[]} tags */
export const tagList = (tags) =>
  h(
    "span.tags",
    {},
    tags.map((tag) => drawn(tag, tag.text)),
  );

/** What each of their effects does now. @param {Card} card */
export const effectTags = (card) => card.tags.filter(({ code }) => code === "effect");

/** @param {EffectCardView} card */
export const effectIcon = ({ stages, lines }) =>
  ICONS[stages ? "affliction" : lines.some(({ damage }) => damage) ? "hurting" : "condition"];

/** A condition that deals damage gets a code of its own. Conditions' tags are in the timers' order. @param {Card} card */
function withHurting({ tags, timers = [], effects = [] }) {
  const conditions = tags.filter(({ code }) => code === "condition");
  const hurting = conditions.filter((_, place) =>
    effects.some(({ name, damage }) => damage && sameName(name, timers[place]?.condition ?? "")),
  );
  return tags.map((tag) => (hurting.includes(tag) ? { ...tag, code: "hurting" } : tag));
}

/** The rounds left or the stage, for a tag that must stay in sight. @param {Tag} tag @returns {string | undefined} */
const countOf = ({ code, brief }) =>
  code === "hurting"
    ? (brief.match(/· (\d+)$/)?.[1] ?? "")
    : code === "affliction"
      ? brief.match(/\d+\/\d+$/)?.[0]
      : undefined;

/** @param {Card} card */
export function tagsInPlay(card) {
  const rank = (/** @type {Tag} */ tag) =>
    tag.level === "alarm" ? -1 : ON_A_ROW.indexOf(tag.code);
  // A count to death says all that there is to say of the bleeding.
  const isCounted = Boolean(card.bleeding?.rounds_left);
  return withHurting(card)
    .filter((tag) => !(card.state === "dead" && tag.code === "condition"))
    .filter((tag) => !(isCounted && tag.code === "bleeding"))
    .filter((tag) => tag.level === "alarm" || (tag.level !== "detail" && rank(tag) >= 0))
    .sort((a, b) => rank(a) - rank(b));
}

/** @param {Tag[]} tags @param {number} letters */
function fitting(tags, letters) {
  let used = 0;
  return tags.filter((tag, place) => {
    used += tag.brief.length + LETTERS_ROUND_A_TAG;
    return !place || used + (place < tags.length - 1 ? LETTERS_OF_THE_REST : 0) <= letters;
  });
}

/**
 * The first tags in brief, and a count of those that have no room. The worst one is always shown.
 * Rather than hide a condition that deals damage, it and the afflictions keep only their counts.
 * @param {Tag[]} all @param {number} letters About how many fit.
 */
export function briefTags(all, letters) {
  const named = fitting(all, letters);
  const hidesDamage = all.some((tag) => tag.code === "hurting" && !named.includes(tag));
  const tags = hidesDamage ? all.map((tag) => ({ ...tag, brief: countOf(tag) ?? tag.brief })) : all;
  const shown = fitting(tags, letters);
  const rest = tags.filter((tag) => !shown.includes(tag));
  const title = rest.map((tag) => tag.text).join("; ");
  return h(
    "span.tags",
    {},
    shown.map((tag) => drawn(tag, tag.brief)),
    // A bare «+3» would read as a modifier.
    rest.length > 0 && h("span.tag.more", { title }, t("more-tags", { count: rest.length })),
  );
}
