// An effect card as the values of its editor's fields, and those values as the commands to give.

/** @import { Args, Command } from "../../types.js" */
/** @import { EffectCardView, LineView } from "../../views.js" */

import { filled } from "../../components/fields.js";
import { t } from "../../state/words.js";

/**
 * @typedef {{count: string, unit: string}} Interval
 * @typedef {{kind: string, value: string}} Modifier
 * @typedef {ReturnType<typeof lineValues>} Line
 * @typedef {ReturnType<typeof valuesOf>} Values
 */

/** In seconds, longest first. A round's length is the table's own. */
const UNITS = { week: 604800, day: 86400, hour: 3600, minute: 60, round: 0, second: 1 };
export const UNIT_NAMES = ["round", "second", "minute", "hour", "day", "week"];
const MOST_STAGES = 50;

/** @param {number | null | undefined} seconds @param {number} round @returns {Interval} */
function intervalOf(seconds, round) {
  if (!seconds) return { count: "1", unit: "round" };
  const lengths = Object.entries({ ...UNITS, round });
  const [unit, length] = lengths.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return { count: `${seconds / length}`, unit };
}

/** @param {number | string | null | undefined} amount */
const amountText = (amount) => `${amount ?? ""}`.replaceAll("d", t("effects.dice-letter"));

/** @param {Partial<LineView>} line @param {number} round */
export const lineValues = (line, round) => ({
  damage: amountText(line.damage),
  heal: amountText(line.heal),
  type: line.type ?? "",
  each: intervalOf(line.each, round),
  /** @type {Modifier[]} */
  modifiers: Object.entries(line.modifiers ?? {}).map(([kind, value]) => ({
    kind,
    value: value > 0 ? `+${value}` : `${value}`,
  })),
  stops_recovery: line.stops_recovery ?? false,
  helpless: line.helpless ?? false,
  text: line.text ?? "",
});

/** @param {EffectCardView | undefined} card @param {number} round */
export function valuesOf(card, round) {
  /** By stage. The line with no stage is at 0. @type {Map<number, ReturnType<typeof lineValues>>} */
  const lines = new Map(card?.lines.map((line) => [line.stage ?? 0, lineValues(line, round)]));
  return {
    name: card?.name_text ?? "",
    hasStages: Boolean(card?.stages),
    stages: `${card?.stages ?? 3}`,
    // With no unit, the GM advances the stages by hand.
    every: card?.every ? intervalOf(card.every, round) : { count: "1", unit: "" },
    deadly: card?.deadly ?? false,
    lines,
  };
}

/** @param {Interval} interval */
const spelled = ({ count, unit }) => unit && `${count.trim() || "1"} ${unit}`;

/** @param {Line} line @param {string} usualType @returns {Args} */
function lineArgs({ damage, heal, type, each, modifiers, ...rest }, usualType) {
  const changesHealth = Boolean(damage.trim() || heal.trim());
  return filled({
    damage,
    heal,
    type: changesHealth && (type || (damage.trim() && usualType)),
    each: changesHealth && spelled(each) !== "1 round" && spelled(each),
    modifier: modifiers.map(({ kind, value }) => value.trim() && `${kind}=${value.trim()}`),
    ...rest,
  });
}

/** The stages that have fields. Nothing acts at a stage that kills. @param {Values} values */
export function stagesShown({ stages, deadly, lines }) {
  const count = /^\s*\d+\s*$/.test(stages) ? Math.min(Number(stages), MOST_STAGES) : 0;
  const last = deadly && !lines.has(count) ? count - 1 : count;
  return Array.from({ length: Math.max(last, 0) }, (_, place) => place + 1);
}

/**
 * The first command clears the card, so these give the whole of it.
 * @param {Values} values @param {string} name @param {string} usualType @returns {Command[]}
 */
export function commandsFor(values, name, usualType) {
  const { hasStages, stages, every, deadly, lines } = values;
  const common = lines.get(0);
  const course = hasStages ? filled({ stages, every: spelled(every), deadly }) : {};
  const staged = (hasStages ? stagesShown(values) : []).flatMap((stage) => {
    const line = lines.get(stage);
    return line ? [{ name, stage, ...lineArgs(line, usualType) }] : [];
  });
  const first = { name, afresh: true, ...course, ...(common && lineArgs(common, usualType)) };
  return [first, ...staged].map((args) => ({ verb: "effect", args }));
}
