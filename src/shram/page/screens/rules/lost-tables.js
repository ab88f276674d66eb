// What the GM is told about the book's tables that Shram lacks, and the choices that they have.

import { button } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { tap } from "../../state/actions.js";
import { goTo } from "../../state/navigation.js";
import { view } from "../../state/store.js";
import { t } from "../../state/words.js";

/** Their place on the screen of the rules. */
export const LOST_TABLES = "lost-tables";

export const takeSuggestions = () => tap({ verb: "rules", args: { suggested: true } });
export const leaveOff = () => tap({ verb: "rules", args: { suggested: true, remove: true } });

/** It stays until the GM chooses, but keeps out of a fight. */
export function lostTablesNotice() {
  const { lost_tables: lost, demo, order } = view();
  if (!lost?.is_undecided || demo || order.length) return null;
  return h(
    "section.panel.lost-tables",
    { "aria-label": t("lost-tables.title") },
    h("b", {}, t("lost-tables.title")),
    h("p", {}, t("lost-tables.text")),
    h(
      "div.chips",
      {},
      button(t("lost-tables.enter"), () => goTo("rules", LOST_TABLES)),
      button(t("lost-tables.take"), takeSuggestions),
      button(t("lost-tables.leave"), leaveOff),
    ),
  );
}
