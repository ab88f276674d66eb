// Tells the GM when a trusted player changes their own sheet, since undo would now take that back.

import { toast } from "../../state/actions.js";
import { local, view } from "../../state/store.js";
import { t } from "../../state/words.js";

/** For use while drawing the GM's page. */
export function announcePlayersChange() {
  const { entry, undo, changed_by: name } = view();
  const seen = local("entry seen", () => ({ entry }));
  if (name && entry !== seen.entry) toast(t("player.own-change", { name, change: undo }));
  seen.entry = entry;
}
