// The headings of a journal, the GM's or the players': evenings, scenes with their days, and rounds.

/** @import { EventView } from "../views.js" */

import { countsRounds, t } from "../state/words.js";
import { h, useStyles } from "./dom.js";

await useStyles(new URL("chapters.css", import.meta.url));

/** @typedef {Pick<EventView, "scene" | "round" | "day" | "evening" | "evening_title" | "scene_title">} Placed */

/** Those that stand between two neighbours in a list. @param {Placed} item @param {Placed} [above] */
export function headings(item, above) {
  const isNewEvening = item.evening !== above?.evening;
  const isNewScene = isNewEvening || item.scene !== above?.scene || item.day !== above?.day;
  // Outside a fight everything falls in round 1, which is not worth a heading.
  const isNewRound = isNewScene ? item.round > 1 : item.round !== above?.round;
  const evening = [t("journal.evening", item), item.evening_title].filter(Boolean).join(". ");
  return [
    isNewEvening && item.evening && h("h3.evening-heading", {}, evening),
    isNewScene &&
      h(
        "h4.scene-heading",
        {},
        item.scene_title ?? t("scene-title", item),
        item.day && h("small", {}, ` · ${t("journal.day", item)}`),
      ),
    isNewRound && countsRounds(item) && h("p.round-heading", {}, t("journal.round", item)),
  ];
}
