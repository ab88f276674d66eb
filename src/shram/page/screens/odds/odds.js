// The odds screen: the fight's danger, two options side by side, and a duel.

/** @import { Choice } from "../../types.js" */

import { dangerDetails, oddsResult } from "../../components/chances.js";
import { hint, panel, segmented } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { pending } from "../../components/listing.js";
import { hasTwoSides, weigh } from "../../games/fight.js";
import { command, loaded } from "../../state/session.js";
import { local, view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { comparison } from "./comparison.js";
import { generalChances, guessed, storedChances } from "./general-chances.js";
import { pair } from "./pair.js";

await useStyles(new URL("odds.css", import.meta.url));

function danger() {
  if (!hasTwoSides()) return panel(t("danger"), hint(t("odds.no-fight")));
  const own = local("odds danger", () => ({ target: "random" }));
  const { answer } = loaded("odds danger", own, () => weigh(own), 250);
  /** @type {Choice[]} */
  const aims = ["random", "weakest"].map((key) => [key, t(`odds.aim.${key}`)]);
  return panel(
    t("danger"),
    segmented(t("odds.aim"), aims, own.target, (now) => (own.target = now)),
    answer?.ok ? dangerDetails(answer) : pending(answer),
  );
}

function duel() {
  const { names, fields } = pair("duel", t("odds.first"), t("odds.second"));
  const args = { ...guessed(), first: names[0], second: names[1] };
  const isTwo = names[0] !== names[1];
  const ask = () => command({ verb: "duel", args });
  const answer = isTwo ? loaded("duel", args, ask, 250).answer : null;
  return panel(
    t("duel"),
    fields,
    !isTwo ? hint(t("odds.two-needed")) : answer?.ok ? oddsResult(answer) : pending(answer),
  );
}

export function draw() {
  if (storedChances() === undefined) return pending(null);
  const isAnyone = view().characters.some((card) => !card.benched && card.state !== "dead");
  return h(
    "div.stack",
    {},
    h("div.panel.general", {}, generalChances()),
    isAnyone
      ? [h("div.columns", {}, danger(), duel()), comparison()]
      : panel(t("tab.odds"), hint(t("odds.no-one"))),
  );
}
