// Health as a bar, a ladder or a row of boxes.

/** @import { HealthSummary } from "../types.js" */

import { number, t } from "../state/words.js";
import { h } from "./dom.js";

const TONES = Object.entries({
  good: ["normal", "whole", "healthy", "grazed"],
  bad: ["severe", "fading", "critical", "dying"],
  gone: ["out", "dead"],
});
export const DAMAGES = /** @type {const} */ (["aggravated", "lethal", "bashing"]);
const SIGNS = { aggravated: "✱", lethal: "✕", bashing: "╱" };
export const MOST_BOXES = 40;

/** @param {string} state */
export const tone = (state) => TONES.find(([, states]) => states.includes(state))?.[0] ?? "hurt";
/** @param {HealthSummary} health */
export const stateText = (health) => health.state_text ?? t(`state.${health.state}`);
/** @param {HealthSummary} health */
export const stateBadge = (health, text = stateText(health)) =>
  h(`span.state.${tone(health.state)}`, {}, text);

/** What is left and the whole; 0 of 0 if the viewer may not know. @param {HealthSummary} health */
export function healthOf(health) {
  const { max_health: boxes, ladder } = health;
  if (boxes) return [DAMAGES.reduce((left, kind) => left - (health[kind] ?? 0), boxes), boxes];
  if (ladder) return [ladder.rungs.length - 1 - ladder.steps, ladder.rungs.length - 1];
  return [health.hp ?? 0, health.max_hp ?? 0];
}

/** @param {HealthSummary} health @param {{tiny?: boolean}} [options] A `tiny` one is a plain bar. */
export function gauge(health, { tiny = false } = {}) {
  const [left, whole] = healthOf(health);
  if (tiny) {
    const width = whole ? share(left, whole) : "100%";
    return h(`span.bar.${tone(health.state)}`, {}, h("span.fill", { style: { width } }));
  }
  if (health.max_health) return track(health);
  if (health.ladder) return ladder(health);
  return health.max_hp ? bar(health) : null;
}

/** @param {number} part @param {number} whole */
const share = (part, whole) => `${Math.max(0, Math.min(100, (100 * part) / whole))}%`;

/** @param {HealthSummary} health */
function bar(health) {
  const [hp, most] = healthOf(health);
  return h(
    "span.gauge",
    {},
    h(
      `span.bar.${tone(health.state)}`,
      { "aria-hidden": true },
      h("span.fill", { style: { width: share(hp, most) } }),
      health.marks?.map((mark) => h("span.mark", { style: { left: share(mark, most) } })),
    ),
    h("span.points", {}, h("b", {}, number(hp)), `/${most}`),
  );
}

/** @param {HealthSummary} health */
function ladder(health) {
  const [left, whole] = healthOf(health);
  return h(
    "span.gauge.ladder",
    { role: "img", "aria-label": t("steps-left", { left: number(left), whole }) },
    Array.from({ length: whole }, (_, place) =>
      h(
        `span.bar.${tone(health.state)}`,
        {},
        h("span.fill", { style: { width: share(left - place, 1) } }),
      ),
    ),
  );
}

/** @param {HealthSummary} health */
export const filledBoxes = (health) =>
  DAMAGES.flatMap((kind) =>
    Array.from({ length: health[kind] ?? 0 }, () => h(`span.box.${kind}`, {}, SIGNS[kind])),
  );

/**
 * The penalty that filling a box brings, or 0.
 * @param {HealthSummary & {box_penalties?: number[]}} health @param {number} place From 0.
 */
export const boxPenalty = (health, place) =>
  health.box_penalties?.[(health.max_health ?? 0) - 1 - place] ?? 0;

/** @param {HealthSummary} health */
function track(health) {
  const [free, whole] = healthOf(health);
  const label = [
    ...DAMAGES.map((kind) => `${t(`damage.${kind}`)}: ${health[kind]}`),
    t("free-boxes", { free }),
  ].join(", ");
  if (whole > MOST_BOXES) return h("span.gauge.points", { title: label }, `${free}/${whole}`);
  return h(
    "span.gauge.boxes",
    { role: "img", "aria-label": label },
    filledBoxes(health),
    Array.from({ length: free }, (_, n) => {
      const penalty = boxPenalty(health, whole - free + n);
      return h("span.box.free", {}, penalty !== 0 && number(penalty));
    }),
  );
}
