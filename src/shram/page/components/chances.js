// Answers to `odds`, `duel`, `simulate` and `danger`, as charts.

/** @import { Result } from "../types.js" */

import { cardNamed } from "../state/roster.js";
import { number, percent, percentRange, t } from "../state/words.js";
import { noteText, sentence } from "./account.js";
import { chanceBars, lineChart } from "./charts.js";
import { hint } from "./controls.js";
import { h } from "./dom.js";
import { tone } from "./gauge.js";

const MOST_BARS = 12;

/** With `--exact`, numbers come as fractions whose halves can be too long for a float. @param {number | string} given */
function value(given) {
  if (typeof given !== "string") return given;
  const [above, below = "1"] = given.split("/");
  return Number((BigInt(above) * 10n ** 15n) / BigInt(below)) / 1e15;
}

/** In plain sight, since fire or venom can turn a fight. @param {Result["notes"]} notes */
export const effectsLeftOut = (notes = []) =>
  notes.filter(({ code }) => code === "effects-left-out").map(({ text }) => hint(text));

/** @param {Result} answer */
const assumptions = (answer) => [
  effectsLeftOut(answer.notes),
  h(
    "details",
    {},
    h("summary.hint", {}, t("assumptions")),
    h(
      "ul.notes",
      {},
      answer.notes
        ?.filter(({ code }) => code !== "effects-left-out")
        .map((note) => h("li", {}, sentence(noteText(note)))),
    ),
  ),
];

/** @param {Result[]} answers */
export function downChart(answers) {
  const series = answers.map((answer) => [0, ...answer.down_within.map(value)]);
  const last = Math.max(...series.map((values) => values.length)) - 1;
  return [
    h("h3", {}, t("down-within")),
    lineChart({
      series,
      low: 0,
      high: 1,
      ticks: [0, 0.5, 1].map((chance) => [chance, percent(chance)]),
      labels: [...new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(last * share)))].map(
        (n) => [n, `${n}`],
      ),
      label: `${t("down-within")}: ${series.map((values) => `${values.length - 1} — ${percent(values.at(-1))}`).join("; ")}`,
      describe: (chance, attacks) => `${attacks}: ${percent(chance)}`,
    }),
  ];
}

/**
 * Amounts past the last bar are added to it, so that the bars still make 100%.
 * @param {{value: number | string, chance: number | string, or_more: boolean}[]} rows
 * @returns {[string, number][]}
 */
const damageRows = (rows) =>
  rows.slice(0, MOST_BARS).map((row, place) => {
    const covered = place === MOST_BARS - 1 ? rows.slice(place) : [row];
    return [
      number(value(row.value)) + (row.or_more || covered.length > 1 ? "+" : ""),
      covered.reduce((sum, each) => sum + value(each.chance), 0),
    ];
  });

/** @param {string} name @param {string} usual For one who is not at the table yet. */
const sideNamed = (name, usual) => cardNamed(name)?.side ?? usual;

/** @param {Result} answer */
export const attackFigures = (answer) => [
  h(
    "p.big",
    {},
    answer.expected_attacks === null
      ? t("never-down")
      : t("expected-attacks", { count: number(value(answer.expected_attacks), 1) }),
  ),
  h("h3", {}, t(`damage-in.${answer.unit}`, { mean: number(value(answer.mean_damage), 1) })),
  chanceBars(damageRows(answer.damage)),
  h("h3", {}, t("after-one")),
  chanceBars(
    answer.states.map((/** @type {any} */ row) => [
      t(`state.${row.state}`),
      value(row.chance),
      tone(row.state),
    ]),
  ),
  assumptions(answer),
];

/** @param {Result} answer */
const duel = (answer) => [
  h("h3", {}, t("who-wins")),
  chanceBars(
    [...Object.entries(answer.wins), [t("draw"), answer.draw]].map(([name, chance]) => [
      name,
      value(chance),
      sideNamed(name, ""),
    ]),
  ),
  h(
    "p",
    {},
    answer.rounds === null
      ? t("endless")
      : t("mean-rounds", { count: number(value(answer.rounds), 1) }),
  ),
  assumptions(answer),
];

/** An answer to `danger`, or to `simulate`. @param {Result} answer */
export function dangerDetails(answer) {
  const { sides, down, rounds, unarmed = [], notes = [] } = answer;
  const isDanger = answer.verb === "danger";
  const labels = isDanger ? ["ours", "foes"] : ["first-side", "second-side"];
  const side = (/** @type {string} */ label, /** @type {number} */ n) => [
    h("h3", {}, t(`odds.${label}`)),
    chanceBars(
      down
        .filter((/** @type {any} */ each) => each.side === n)
        .map((/** @type {any} */ each) => [
          each.name,
          each.chance,
          sideNamed(each.name, n ? "foe" : "party"),
        ]),
    ),
  ];
  return [
    h(
      "p.big",
      {},
      t(isDanger ? "odds.party-wins" : "odds.side-wins", { chance: percent(sides[0].chance) }),
    ),
    h(
      "p",
      {},
      t(`odds.any-down.${labels[0]}`, { chance: percent(sides[0].any_down.chance) }),
      rounds && ` ${t("mean-rounds", { count: number(rounds.mean, 1) })}`,
    ),
    unarmed.length > 0 && h("p.warning", {}, t("odds.unarmed", { names: unarmed.join(", ") })),
    labels.map(side),
    hint(t("odds.played", { fights: answer.fights, range: percentRange(sides[0]) })),
    notes.some(({ code }) => code === "guessed-chances") && hint(t("odds.guessed")),
    assumptions(answer),
  ];
}

/** @param {Result} answer */
export function oddsResult(answer) {
  const draw = {
    odds: () => [downChart([answer]), attackFigures(answer)],
    duel,
    simulate: dangerDetails,
    danger: dangerDetails,
  }[answer.verb];
  return h("div", {}, draw?.(answer));
}
