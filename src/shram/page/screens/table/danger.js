// Odds beside the cards: the fight's danger, and the chance to drop a target.

/** @import { Args, Result } from "../../types.js" */

import { chanceBars } from "../../components/charts.js";
import { button, hint } from "../../components/controls.js";
import { h, memo } from "../../components/dom.js";
import { hasTwoSides, weigh } from "../../games/fight.js";
import { game } from "../../games/index.js";
import { recall, remember } from "../../state/memory.js";
import { goTo } from "../../state/navigation.js";
import { keyOf } from "../../state/roster.js";
import { command, loaded } from "../../state/session.js";
import { state, view } from "../../state/store.js";
import { lang, number, percent, percentRange, t } from "../../state/words.js";

const BETWEEN_HITS = 1500;

/** Never while a hit is being chosen, whose preview would have to wait for it. */
async function weighed() {
  while (state.selected.length) await new Promise((done) => setTimeout(done, BETWEEN_HITS));
  return weigh({ fights: 2000 });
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
      fighters.filter(({ side }) => !side).map(({ name, chance }) => [name, chance, "bad"]),
    ),
    hint(t("danger-range", { fights, range: percentRange(ours) })),
    guessed && hint(t("danger-guessed")),
    button(t("danger-more"), () => goTo("odds"), "small"),
  ];
}

export function danger() {
  if (!hasTwoSides()) return null;
  const open = recall("danger") ?? true;
  // Figures stay while they are renewed, but not once someone has come or gone.
  const name = `danger of ${view().characters.map(keyOf)}`;
  const answer = open ? loaded(name, view().entry, weighed, BETWEEN_HITS).answer : null;
  const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ event) =>
    remember("danger", event.target.open);
  return memo("danger", [answer, lang], () =>
    h(
      "details.panel.danger",
      { open, ontoggle },
      h(
        "summary",
        {},
        answer?.ok ? t("danger-figure", { chance: percent(answer.sides[0].chance) }) : t("danger"),
      ),
      answer && (answer.ok ? figures(answer) : hint(answer.error.message)),
    ),
  );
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
