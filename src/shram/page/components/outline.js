// The body outline. The figure faces the reader, so its right arm is on the left.

/** @import { Wound } from "../types.js" */

import { t } from "../state/words.js";
import { h } from "./dom.js";

/** A zone's shape, and where its marker goes. @type {Record<string, [string, number, number]>} */
export const ZONES = {
  head: ["M60 4c10 0 15 8 15 17s-5 15-9 18v6H54v-6c-4-3-9-9-9-18S50 4 60 4Z", 60, 21],
  chest: ["M54 47h12l16 5-2 36H40l-2-36Z", 60, 68],
  belly: ["M40 90h40l2 30-22 9-22-9Z", 60, 106],
  "right-arm": ["M36 53l2 22-8 24-7 30-4 11-8-2 2-12 6-31 6-32q3-8 11-10Z", 26, 92],
  "left-arm": ["M84 53l-2 22 8 24 7 30 4 11 8-2-2-12-6-31-6-32q-3-8-11-10Z", 94, 92],
  "right-leg": ["M38 122l21 9-4 44-2 45 1 12H36l6-12-3-45Z", 47, 165],
  "left-leg": ["M82 122l-21 9 4 44 2 45-1 12h18l-6-12 3-45Z", 73, 165],
  back: ["M97 6h8l10 3-2 30H89l-2-30Z", 101, 23],
  // A limb whose side was not named is marked between the two.
  arm: ["", 60, 50],
  leg: ["", 60, 190],
};
/** What a finger may touch for each zone: x, y, width and height. */
const TAP_AREAS = Object.entries({
  head: [36, 0, 46, 46],
  back: [82, 0, 38, 46],
  chest: [38, 46, 44, 43],
  belly: [38, 89, 44, 39],
  "right-arm": [0, 46, 38, 96],
  "left-arm": [82, 46, 38, 96],
  "right-leg": [20, 142, 40, 94],
  "left-leg": [60, 142, 40, 94],
});

/**
 * @param {Wound[]} wounds
 * @param {object} [options]
 * @param {string} [options.shade] A track has no places, so its worst damage shades the whole.
 * @param {(part: string) => unknown} [options.pick] Is given the name of the part touched.
 */
export function bodyOutline(wounds, { shade, pick } = {}) {
  const zones = Object.entries(ZONES).map(([zone, [d, x, y]]) => {
    const numbers = wounds.flatMap((wound, n) => (wound.zone === zone ? [n + 1] : []));
    const treated = numbers.every((number) => wounds[number - 1].treated);
    return { zone, d, x, y, numbers, kind: !numbers.length ? "" : treated ? "treated" : "open" };
  });
  const drawn = zones.filter(({ zone, d }) => d && !(shade !== undefined && zone === "back"));
  /** @param {typeof zones[number]} zone */
  const marker = ({ zone, x, y, numbers, kind }) => {
    // Every wound is named, in lines of three.
    const lines = numbers.flatMap((_, n) => (n % 3 ? [] : [numbers.slice(n, n + 3).join(",")]));
    const [width, height] = [
      9 + 5.4 * Math.max(...lines.map((l) => l.length)),
      3 + 11 * lines.length,
    ];
    return h(
      `g.marker.${kind}`,
      { "data-zone": zone, transform: `translate(${x} ${y - height / 2})` },
      h("rect", { x: -width / 2, width, height, rx: 7 }),
      lines.map((line, n) => h("text", { y: 10.4 + 11 * n }, line)),
    );
  };
  return h(
    "div.outline",
    {},
    h(
      "svg",
      { viewBox: "0 0 120 236", role: "img", "aria-label": t("outline") },
      drawn.map(({ d, kind }) => h("path", { d, class: shade || kind })),
      shade === undefined && h("text.caption", { x: 101, y: 47 }, t("part.back")),
      zones.filter((zone) => zone.numbers.length).map(marker),
    ),
    pick &&
      TAP_AREAS.map(([zone, [x, y, width, height]]) =>
        h("button", {
          type: "button",
          "aria-label": t(`part.${zone}`),
          title: t(`part.${zone}`),
          onclick: () => pick(t(`part.${zone}`)),
          style: {
            left: `${x / 1.2}%`,
            top: `${y / 2.36}%`,
            width: `${width / 1.2}%`,
            height: `${height / 2.36}%`,
          },
        }),
      ),
  );
}
