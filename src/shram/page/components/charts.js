// Small charts. Each also says its numbers in words, for those who cannot see it.

import { percent } from "../state/words.js";
import { h } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 150, 40, 12, 10, 22];
/** @type {Record<string, string>} */
const SIDES = { party: "var(--party)", ally: "var(--ally)", foe: "var(--foe)" };

/**
 * @param {object} chart
 * @param {number[][]} chart.series
 * @param {number} chart.low @param {number} chart.high
 * @param {[value: number, text: string][]} chart.ticks
 * @param {[place: number, text: string][]} chart.labels
 * @param {string} chart.label @param {boolean} [chart.stepped]
 * @param {(value: number, place: number) => string} chart.describe
 */
export function lineChart({ series, low, high, ticks, labels, label, stepped = false, describe }) {
  const count = Math.max(2, ...series.map((values) => values.length));
  const x = (/** @type {number} */ place) => LEFT + ((WIDTH - LEFT - RIGHT) * place) / (count - 1);
  const y = (/** @type {number} */ value) =>
    TOP + ((HEIGHT - TOP - BOTTOM) * (high - value)) / (high - low || 1);
  const path = (/** @type {number[]} */ values) =>
    values
      .map((value, n) =>
        !n ? `M${x(0)} ${y(value)}` : stepped ? `H${x(n)}V${y(value)}` : `L${x(n)} ${y(value)}`,
      )
      .join("");
  const anchor = (/** @type {number} */ place) =>
    !place ? "start" : place === count - 1 ? "end" : "middle";
  return h(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ticks.map(([value, text]) => [
      h("path", { class: "grid", d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
      h("text", { x: LEFT - 6, y: y(value) + 3, "text-anchor": "end" }, text),
    ]),
    labels.map(([place, text]) =>
      h("text", { x: x(place), y: HEIGHT - 5, "text-anchor": anchor(place) }, text),
    ),
    series.map((values, which) =>
      h(
        "g",
        { class: `series-${which}` },
        h("path", { class: "line", d: path(values) + (values.length === 1 ? `H${x(1)}` : "") }),
        values.length <= 60 &&
          values.map((value, n) =>
            h("circle", { cx: x(n), cy: y(value), r: 2.5 }, h("title", {}, describe(value, n))),
          ),
      ),
    ),
  );
}

/** A row's `tone` may be a side, which gives it the side's colour. @param {[label: string, chance: number, tone?: string][]} rows */
export const chanceBars = (rows) =>
  h(
    "div.chances",
    {},
    rows.map(([label, chance, kind = ""]) => [
      h("span", {}, label),
      h(
        `span.bar.${kind}`,
        { "aria-hidden": true },
        h("span.fill", { style: { width: `${chance * 100}%`, background: SIDES[kind] } }),
      ),
      h("b", {}, percent(chance)),
    ]),
  );
