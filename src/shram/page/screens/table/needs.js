// What there is to do for one character: conditions to clear, help to give.

/** @import { Card } from "../../types.js" */

import { button } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { finish, openForm } from "../../components/form.js";
import { game } from "../../games/index.js";
import { tap } from "../../state/actions.js";
import { deselect, formOf, wordFor } from "../../state/roster.js";
import { isGm } from "../../state/store.js";
import { t } from "../../state/words.js";

/** The GM moves an affliction on, or ends it, with no roll. @param {Card} card */
const afflictionButtons = (card) =>
  card.afflictions?.map(({ name, stage, stages, deadly }) => {
    const command = (/** @type {string} */ way) => ({
      verb: "afflict",
      args: { who: [card.name], name, [way]: true },
    });
    const give = async (/** @type {string} */ way) => (await tap(command(way))) && deselect();
    // A death is shown before it happens.
    const advance = () =>
      deadly && stage + 1 === stages
        ? openForm(command("advance"), { title: name, only: [] })
        : give("advance");
    return [
      button([name, " ×"], () => give("remove"), "small.harm", {
        key: `end ${name}`,
        "aria-label": t("clear-condition", { name }),
      }),
      stage < stages &&
        button(t("effects.advance", { name, stage: stage + 1 }), advance, "small", {
          key: `advance ${name}`,
        }),
    ];
  });

/** @param {Card} card */
export function needs(card) {
  const clear = async (/** @type {string} */ condition) => {
    const args = { who: [card.name], condition, remove: true };
    if (await tap({ verb: "condition", args })) deselect();
  };
  if (card.state === "dead") return null;
  return h(
    "div.chips.needs",
    {},
    card.timers?.map(({ condition }) => {
      const name = wordFor("condition", "condition", condition);
      return button([name, " ×"], () => clear(condition), "small.harm", {
        key: condition,
        "aria-label": t("clear-condition", { name }),
      });
    }),
    game()
      .care(card)
      .map(({ text, command }) => {
        const title = formOf(command.verb)?.title;
        return (
          title && button(text || title, () => finish(command), "small", { key: text || title })
        );
      }),
    isGm() && afflictionButtons(card),
  );
}
