// Odds beside the cards: the fight's danger, and the chance to drop a target.

/** @import { Args, Result } from "../../types.js" */

import { effectsLeftOut } from "../../components/chances.js";
import { chanceBars } from "../../components/charts.js";
import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { hasTwoSides, weigh } from "../../games/fight.js";
import { game } from "../../games/index.js";
import { openDialog } from "../../state/actions.js";
import { goTo } from "../../state/navigation.js";
import { keyOf } from "../../state/roster.js";
import { command, loaded } from "../../state/session.js";
import { state, view } from "../../state/store.js";
import { number, percent, percentRange, t } from "../../state/words.js";

const BETWEEN_HITS = 1500;

/** Never while a hit is being chosen, nor between hits that follow fast: it would slow them. */
async function weighed() {
  let seen = state.view?.entry;
  while (state.selected.length || seen !== state.view?.entry) {
    seen = state.view?.entry;
    await new Promise((done) => setTimeout(done, BETWEEN_HITS));
  }
  return weigh();
}

/** @param {Result} answer */
function figures({ sides: [ours, foes], down, rounds, unarmed, fights, notes = [] }) {
  const guessed = notes.find(({ code }) => code === "guessed-chances");
  /** @type {{name: string, side: number, chance: number}[]} */
  const fighters = down;
  return [
    h("p", {}, t("danger-sides", { ours: ours.names.join(", "), foes: foes.names.join(", ") })),
    unarmed.length > 0 && h("p.warning", {}, t("danger-unarmed", { names: unarmed.join(", ") })),
    h(
      "p",
      {},
      t("danger-any-down", { chance: percent(ours.any_down.chance) }),
      rounds && ` ${t("danger-rounds", { count: number(rounds.mean, 1) })}`,
    ),
    h("h3", {}, t("danger-who-falls")),
    chanceBars(
      fighters.filter(({ side }) => !side).map(({ name, chance }) => [name, chance, "party"]),
    ),
    hint(t("danger-range", { fights, range: percentRange(ours) })),
    guessed && hint(t("danger-guessed")),
    effectsLeftOut(notes),
    button(t("danger-more"), () => goTo("odds"), "small"),
  ];
}

/** The least chance of the party's victory for each word. These limits are Shram's own. */
const WORDS = Object.entries({ low: 0.9, fair: 0.7, high: 0.35, deadly: 0 });

/** Figures stay while they are renewed, but not once someone has come or gone. */
const weighing = () =>
  loaded(`danger of ${view().characters.map(keyOf)}`, view().entry, weighed, BETWEEN_HITS).answer;

function openFigures() {
  openDialog(t("danger"), () => {
    const answer = hasTwoSides() ? weighing() : null;
    if (!answer?.ok) return hint(answer?.error.message ?? "…");
    return [
      h("p.big", {}, t("danger-chance", { chance: percent(answer.sides[0].chance) })),
      figures(answer),
    ];
  });
}

export function danger() {
  if (!hasTwoSides()) return null;
  const answer = weighing();
  const [word] = (answer?.ok && WORDS.find(([, least]) => answer.sides[0].chance >= least)) || [];
  const text = [h("small", {}, t("danger-label")), word ? t(`danger-word.${word}`) : "…"];
  return button(text, openFigures, `danger.is-${word}`);
}

/** @param {Args} hit */
export function dropChance(hit) {
  const args = { who: hit.who[0], attacks: 1, ...game().oddsOf(hit) };
  if (hit.who.length > 1 || !("outcomes" in args)) return null;
  const { answer, busy } = loaded(
    "drop",
    [args, view().entry],
    () => command({ verb: "odds", args }),
    200,
  );
  return (
    !busy &&
    answer?.ok &&
    answer.drop > 0 &&
    hint(t("drop-chance", { chance: percent(answer.drop) }))
  );
}
