// Moving the fight on, by a button or by its key.

/** @import { View } from "../../types.js" */

import { tap } from "../../state/actions.js";
import { living } from "../../state/roster.js";
import { view } from "../../state/store.js";
import { countsRounds } from "../../state/words.js";
import { openAdding } from "./adding.js";
import { openInitiative } from "./initiative.js";
import { clearAnswered } from "./waiting.js";

/** @param {string} step */
export function next(step) {
  clearAnswered();
  return tap({ verb: "next", args: { step } });
}

/** With no one to fight, there is no order to set yet. */
const beginFight = () => (living().some((card) => card.npc) ? openInitiative() : openAdding());

const STEPS = {
  "next-turn": () => next("turn"),
  "set-order": openInitiative,
  // A rest runs the rounds into thousands; a new scene counts them from 1 again.
  "new-fight": async () => (await next("scene")) && beginFight(),
};

/** @param {View} view */
export const dueStep = ({ order, table }) =>
  order?.length ? "next-turn" : countsRounds(table) ? "set-order" : "new-fight";

export const moveOn = () => STEPS[dueStep(view())]();
