// Asking first, before something that would cut into a running fight.

import { button, hint } from "../../components/controls.js";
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

/** @param {string} encounter @param {{hidden?: boolean}} options @param {() => unknown} done */
export function startFight(encounter, { hidden }, done) {
  const start = async () =>
    (await tap({ verb: "start", args: filled({ encounter, hidden }) })) && done();
  if (!isFighting()) return start();
  return askFirst(t("start-over-hint", { encounter }), [[t("start-over"), start]]);
}
