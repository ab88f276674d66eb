// Undo and redo for a screen of one character: the calculator, and a lone player's sheet.

/** @import { Card } from "../types.js" */

import { iconButton } from "../components/controls.js";
import { h } from "../components/dom.js";
import { icon } from "../components/icon.js";
import { tap } from "../state/actions.js";
import { ask, loaded } from "../state/session.js";
import { view } from "../state/store.js";
import { t } from "../state/words.js";

/** Undo stops short of the entry that made the character. @param {Card} card */
export function undoAndRedo(card) {
  const { entry, undo, redo } = view();
  const preview = () => ask("preview", { json: { verb: "undo" } });
  /** @param {any} given */
  const keepsCard = (given) =>
    given?.ok &&
    given.answer.ok &&
    !given.answer.changes.some(
      (/** @type {{name: string, after: unknown}} */ change) =>
        change.name === card.name && !change.after,
    );
  const { answer } = loaded("undo preview", entry, preview);
  // The answer above may be a moment old, so a tap asks again.
  const takeBack = async () => keepsCard(await preview()) && tap({ verb: "undo" });
  return h(
    "div.undo-redo",
    {},
    iconButton(icon("undo-2"), t("undo"), takeBack, {
      disabled: !undo || !keepsCard(answer),
      title: undo,
    }),
    iconButton(icon("redo-2"), t("redo"), () => tap({ verb: "redo" }), {
      disabled: !redo,
      title: redo,
    }),
  );
}
