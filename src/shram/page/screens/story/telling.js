// What a hero's page says, for the screen and for its picture alike.

/** @import { Answer } from "../../types.js" */
/** @import { Story, WoundStory } from "../../views.js" */

import { command } from "../../state/session.js";
import { capital, t } from "../../state/words.js";

/** @param {string} name @param {{players?: true}} [options] @returns {Promise<Answer<{story: Story}>>} */
export const fetchStory = (name, options = {}) =>
  /** @type {Promise<any>} */ (command({ verb: "story", args: { who: [name], ...options } }));

/** What is on the body today: the open wounds, then the scars. @param {Story} story */
export const marksOf = ({ wounds }) => [
  ...wounds.filter((wound) => wound.open),
  ...wounds.filter((wound) => !wound.open && wound.scar),
];

/** @param {Story} story */
export const healedOf = ({ wounds }) => wounds.filter((wound) => !wound.open && !wound.scar);

/** Who left it and when, then in which scene. @param {WoundStory} wound */
export const woundLines = ({ origin_text, scene_title }) => [
  capital(origin_text),
  ...(scene_title ? [t("story.scene", { title: scene_title })] : []),
];

/** Those above zero, each as its number and the words under it. @param {Story} story */
export function countsOf({ fights, falls, rescues, gender }) {
  const phrases = [
    fights && t("story.fights", { count: fights }),
    falls && t("story.falls", { count: falls }),
    rescues && t(`story.rescues.${gender}`, { count: rescues }),
  ];
  return phrases.flatMap((phrase) => {
    if (!phrase) return [];
    const [count, ...words] = phrase.split(" ");
    return [{ count, words: words.join(" ") }];
  });
}

/** @param {Story} story */
export const deathLine = ({ death, gender }) =>
  [t(`story.died.${gender}`), death?.origin_text].filter(Boolean).join(": ");

/**
 * Health as SVG paths in a box, and the words for its two ends. Null if it has never changed.
 * @param {Story} story @param {number} width @param {number} height
 */
export function healthLine({ health }, width, height) {
  if (health.every(({ percent }) => percent === health[0].percent)) return null;
  const corners = health.map(({ percent }, place) => {
    const share = Math.max(0, Math.min(100, percent)) / 100;
    return `${(width * place) / (health.length - 1)} ${height * (1 - share)}`;
  });
  const line = `M${corners.join("L")}`;
  const [first, last] = [health[0], health[health.length - 1]];
  const ends = [t("story.day", first), t("story.day", last)];
  return {
    line,
    area: `${line}V${height}H0Z`,
    ends: first.day === last.day ? [ends[0], ""] : ends,
    label: t("story.health-range", {
      low: Math.max(0, Math.min(...health.map(({ percent }) => percent))),
      last: Math.max(0, last.percent),
    }),
  };
}
