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
/** @param {HealthSummary} seen */
export const stateText = (seen) => seen.state_text ?? t(`state.${seen.state}`);
/** @param {HealthSummary} seen */
export const stateBadge = (seen, text = stateText(seen)) =>
  h(`span.state.${tone(seen.state)}`, {}, text);

/** What is left and the whole; 0 of 0 if the viewer may not know. @param {HealthSummary} seen */
export function healthOf(seen) {
  const { max_health: boxes, ladder } = seen;
  if (boxes) return [DAMAGES.reduce((left, kind) => left - (seen[kind] ?? 0), boxes), boxes];
  if (ladder) return [ladder.rungs.length - 1 - ladder.steps, ladder.rungs.length - 1];
  return [seen.hp ?? 0, seen.max_hp ?? 0];
}

/** @param {HealthSummary} seen @param {{tiny?: boolean}} [options] A `tiny` one is a plain bar. */
export function gauge(seen, { tiny = false } = {}) {
  const [left, whole] = healthOf(seen);
  if (tiny) {
    const width = whole ? share(left, whole) : "100%";
    return h(`span.bar.${tone(seen.state)}`, {}, h("span.fill", { style: { width } }));
  }
  if (seen.max_health) return track(seen);
  if (seen.ladder) return ladder(seen);
  return seen.max_hp ? bar(seen) : null;
}

/** @param {number} part @param {number} whole */
const share = (part, whole) => `${Math.max(0, Math.min(100, (100 * part) / whole))}%`;

/** @param {HealthSummary} seen */
function bar(seen) {
  const [hp, most] = healthOf(seen);
  return h(
    "span.gauge",
    {},
    h(
      `span.bar.${tone(seen.state)}`,
      { "aria-hidden": true },
      h("span.fill", { style: { width: share(hp, most) } }),
      seen.marks?.map((mark) => h("span.mark", { style: { left: share(mark, most) } })),
    ),
    h("span.points", {}, h("b", {}, number(hp)), `/${most}`),
  );
}

/** @param {HealthSummary} seen */
function ladder(seen) {
  const [left, whole] = healthOf(seen);
  return h(
    "span.gauge.ladder",
    { role: "img", "aria-label": t("steps-left", { left: number(left), whole }) },
    Array.from({ length: whole }, (_, place) =>
      h(
        `span.bar.${tone(seen.state)}`,
        {},
        h("span.fill", { style: { width: share(left - place, 1) } }),
      ),
    ),
  );
}

/** @param {HealthSummary} seen */
export const filledBoxes = (seen) =>
  DAMAGES.flatMap((kind) =>
    Array.from({ length: seen[kind] ?? 0 }, () => h(`span.box.${kind}`, {}, SIGNS[kind])),
  );

/**
 * The penalty that filling a box brings, or 0.
 * @param {HealthSummary & {box_penalties?: number[]}} seen @param {number} place From 0.
 */
export const boxPenalty = (seen, place) =>
  seen.box_penalties?.[(seen.max_health ?? 0) - 1 - place] ?? 0;

/** @param {HealthSummary} seen */
function track(seen) {
  const [free, whole] = healthOf(seen);
  const label = [
    ...DAMAGES.map((kind) => `${t(`damage.${kind}`)}: ${seen[kind]}`),
    t("free-boxes", { free }),
  ].join(", ");
  if (whole > MOST_BOXES) return h("span.gauge.points", { title: label }, `${free}/${whole}`);
  return h(
    "span.gauge.boxes",
    { role: "img", "aria-label": label },
    filledBoxes(seen),
    Array.from({ length: free }, (_, n) => {
      const penalty = boxPenalty(seen, whole - free + n);
      return h("span.box.free", {}, penalty !== 0 && number(penalty));
    }),
  );
}
