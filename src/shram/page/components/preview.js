// A draft on the screen: its result or its refusal, its dice, and the button that applies it.

/** @import { Draft } from "../state/draft.js" */
/** @import { Command, Refused, Request } from "../types.js" */
/** @import { Child } from "./dom.js" */

import { tap } from "../state/actions.js";
import { keysOf } from "../state/dice.js";
import { formOf } from "../state/roster.js";
import { isGm, view } from "../state/store.js";
import { t } from "../state/words.js";
import { account } from "./account.js";
import { button, numberField } from "./controls.js";
import { h } from "./dom.js";

const MOST_DICE = 24;

/** @typedef {(command: Command) => unknown} Cure */

/** A refusal, with the button that cures it. @param {Refused} answer @param {Draft} draft @param {Cure} run */
function refusal({ error: { message, cure, field } }, draft, run) {
  const first = cure?.verb && { verb: cure.verb, args: cure.args };
  const title = first && formOf(first.verb)?.title;
  const forcible = isGm() && (field === "force" || cure?.args?.force);
  return h(
    "div.problem",
    { role: "alert" },
    message,
    forcible
      ? button(t("anyway"), () => draft.force())
      : first && title && button(title, () => run(first)),
  );
}

/** @param {Draft} draft */
function diceFields({ rolls, dice }) {
  const keys = keysOf(rolls);
  const many = new Set(rolls.map((roll) => roll.name)).size > 1;
  return h(
    "div.dice",
    {},
    rolls.length <= MOST_DICE &&
      rolls.map((roll, n) => {
        const label = `${many ? `${roll.name}: ` : ""}${t(`die.${roll.purpose}`)} d${roll.sides}`;
        const type = (/** @type {string} */ face) => dice.typed.set(keys[n], face.trim());
        const placeholder = `${dice.rolled.get(keys[n]) ?? roll.face}`;
        const field = numberField(label, dice.typed.get(keys[n]), type, { placeholder });
        return h("div", { key: keys[n] }, field);
      }),
  );
}

/** @param {Draft} draft @param {Child} [more] Shown under a result. @param {Cure} [run] */
export function preview(draft, more, run = tap) {
  const { answer } = draft;
  return h(
    "div.preview",
    {},
    diceFields(draft),
    h(
      "div",
      { "aria-live": "polite" },
      answer && (answer.ok ? [account(answer), more] : refusal(answer, draft, run)),
    ),
  );
}

/** A trusted player's command on their own sheet needs no GM. @param {Request | null} [command] */
export function applyText(command) {
  const who = command && "verb" in command && `${command.args?.who}`;
  return t(isGm() || (view().acts_freely && who === view().you) ? "apply" : "propose");
}
