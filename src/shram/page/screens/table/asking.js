// Asking first, before something that would cut into a running fight.

/** @import { Args } from "../../types.js" */

import { button, focusIfKeyboard, hint, textField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { filled } from "../../components/fields.js";
import { openDialog, tap } from "../../state/actions.js";
import { view } from "../../state/store.js";
import { t } from "../../state/words.js";

export const isFighting = () => view().order.length > 0;

/**
 * The first of the `ways` is the usual one.
 * @param {string} text @param {[text: string, act: () => unknown][]} ways
 */
export const askFirst = (text, ways) =>
  openDialog(t("fight-is-on"), (close) => [
    hint(text),
    h(
      "footer",
      {},
      button(t("cancel"), close, "quiet"),
      ways.map(([label, act], place) =>
        button(label, () => Promise.all([close(), act()]), place ? "" : "primary"),
      ),
    ),
  ]);

/**
 * Asks for a wave's initiative. The dialog stays open if the command is refused.
 * @param {string} title @param {Args} args The fields of `start`.
 * @param {{hint?: string, startOver?: () => unknown, done?: () => unknown}} [more]
 */
function askToJoin(title, args, { hint: text, startOver, done } = {}) {
  let initiative = "";
  openDialog(title, (close) => {
    const join = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const joining = filled({ ...args, join: true, initiative: initiative.trim() });
      if (await tap({ verb: "start", args: joining })) await Promise.all([close(), done?.()]);
    };
    return h(
      "form.stack",
      { onsubmit: join },
      text && hint(text),
      textField(t("wave.initiative"), initiative, (now) => (initiative = now), {
        placeholder: t("wave.later"),
        mounted: focusIfKeyboard,
      }),
      h(
        "footer",
        {},
        button(t("cancel"), close, "quiet"),
        h("button.primary", { type: "submit" }, t(startOver ? "wave.join" : "wave.call")),
        startOver && button(t("start-over"), () => Promise.all([close(), startOver()])),
      ),
    );
  });
}

/** The wave that a boss's stage has called. @param {string} encounter */
export const callWave = (encounter) =>
  isFighting()
    ? askToJoin(t("wave.title", { encounter }), { encounter })
    : tap({ verb: "start", args: { encounter, join: true } });

/** @param {string} encounter @param {{hidden?: boolean}} options @param {() => unknown} done */
export function startFight(encounter, { hidden }, done) {
  const args = filled({ encounter, hidden });
  const start = async () => (await tap({ verb: "start", args })) && done();
  if (!isFighting()) return start();
  const text = t("wave.or-start-over", { encounter });
  return askToJoin(t("fight-is-on"), args, { hint: text, startOver: start, done });
}
