// What the GM needs less often than the bar's buttons.

import { checkField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openDialog, tap } from "../../state/actions.js";
import { isPhone } from "../../state/appearance.js";
import { remember } from "../../state/memory.js";
import { asksAboutAllWounds, formOf, groupOf, inOrder } from "../../state/roster.js";
import { view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { isFighting } from "./asking.js";
import { commandBar } from "./bar.js";
import { flipFold, isFolded } from "./cards.js";
import { openAfterFight, openEndOfFight, openRecap, openRest } from "./downtime.js";
import { nameScene } from "./evening.js";
import { openInitiative } from "./initiative.js";
import { next } from "./turns.js";
import { menuItem, openActions } from "./verbs.js";

export const openTableMenu = () =>
  openDialog(t("more"), (close) => {
    /** @param {string} key @param {() => unknown} act @param {string} [about] */
    const item = (key, act, about = t(`about.${key}`)) =>
      menuItem(t(key), about, () => {
        close();
        return act();
      });
    const { redo } = view();
    return [
      h(
        "div.menu",
        {},
        item("next-round", () => next("round")),
        item("next-scene", () => next("scene")),
        item("initiative", openInitiative),
        item("end-fight", openEndOfFight),
        !isFighting() && item("after.title", openAfterFight),
        item("journal.name-scene", nameScene),
        item("rest", openRest),
        item("recap", openRecap),
        item("all-actions", openActions),
        redo && item("redo", () => tap({ verb: "redo" }), redo),
        inOrder()
          .filter((members) => members.length > 1 && !isFolded(members))
          .map((members) =>
            menuItem(t("fold", { name: groupOf(members[0]) }), "", () => [
              close(),
              flipFold(members),
            ]),
          ),
      ),
      formOf("bleed") &&
        checkField(t("all-wounds"), asksAboutAllWounds(), (on) => remember("all wounds", on)),
      isPhone() && commandBar(),
    ];
  });
