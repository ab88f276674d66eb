// What the GM needs to know of whoever acts: their modifiers, stage, weapon and the GM's note.

/** @import { Card, Tag } from "../../types.js" */

import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { icon } from "../../components/icon.js";
import { effectTags, tagList } from "../../components/tags.js";
import { token } from "../../components/token.js";
import { tap } from "../../state/actions.js";
import { cardNamed, formOf, groupOf } from "../../state/roster.js";
import { view } from "../../state/store.js";
import { fold, t } from "../../state/words.js";

/** What bears on the turn that they are about to take. */
const OF_THE_TURN = ["stage", "penalty", "limited", "condition", "unconscious", "weapon"];

/** Several who act together are a group. @param {string[]} names */
export function actorsName(names) {
  const first = cardNamed(names[0]);
  const group = names.length > 1 && first && groupOf(first);
  // A wave shares one slot, and may be of several kinds.
  const cards = names.flatMap((name) => cardNamed(name) ?? []);
  const isOneGroup = group && cards.every((each) => groupOf(each) === group);
  return isOneGroup ? `${group} × ${names.length}` : names.join(", ");
}

/** A stage further off than this will not come in the fight. */
const MOST_ROUNDS_AHEAD = 20;

/** @param {Card} card @returns {Tag[]} */
const comingStages = ({ afflictions = [] }) =>
  afflictions.flatMap(({ name, stage, seconds_to_next = Infinity }) => {
    const rounds = Math.ceil(seconds_to_next / (view().round_seconds ?? 1));
    if (rounds > MOST_ROUNDS_AHEAD) return [];
    const text = t("effects.next-stage", { name, stage: stage + 1, rounds });
    return [{ level: "plain", code: "affliction", text, brief: text }];
  });

/** An ambush usually ends on its own turn. @param {Card[]} actors */
function revealButton(actors) {
  const who = actors.filter(({ hidden }) => hidden).map(({ name }) => name);
  const reveal = () => tap({ verb: "reveal", args: { who } });
  return who.length > 0 && button([icon("eye"), formOf("reveal")?.title], reveal, "small");
}

export function actingPanel() {
  const actors = view().table.turn.flatMap((name) => cardNamed(name) ?? []);
  const [first] = actors;
  if (!first) return null;
  // Each member's own troubles are on their row.
  const tags = first.tags.filter(
    ({ code, level, text }) =>
      OF_THE_TURN.includes(code) &&
      level !== "detail" &&
      actors.every((each) => each.tags.some((other) => other.text === text)),
  );
  // A member's effect is said under their name, unless the whole group has it.
  const effects = actors.flatMap((each) =>
    effectTags(each).flatMap((tag) => {
      if (!actors.every((other) => other.tags.some(({ text }) => text === tag.text)))
        return [{ ...tag, text: `${each.name} · ${tag.text}` }];
      return each === first ? [tag] : [];
    }),
  );
  // «Горение: −3 HP за раунд» says all that a bare «горение» does.
  const untold = tags.filter(
    (tag) => !effects.some(({ text }) => fold(text).startsWith(`${fold(tag.text)}:`)),
  );
  const shown = [...effects, ...untold, ...(actors.length === 1 ? comingStages(first) : [])];
  const isLeftToGm = actors.some(
    (each) => each.ladder && each.effects?.some(({ damage, heal }) => damage || heal),
  );
  const stageText = first.stages?.find(({ name }) => name === first.stage)?.text;
  const names = actorsName(view().table.turn);
  return h(
    "section.panel.actor",
    { "aria-label": t("whose-turn"), tabindex: 0 },
    h("h2", { "aria-live": "polite" }, token(first), t("turn", { names })),
    revealButton(actors),
    shown.length > 0 && tagList(shown),
    stageText && h("p.stage-text", {}, stageText),
    isLeftToGm && hint(t("effects.on-a-ladder")),
    first.note && h("p.secret", {}, icon("lock"), first.note),
  );
}
