// A prepared fight in the list: who is in it, how dangerous it is, and the button that starts it.

/** @import { Answer } from "../../types.js" */
/** @import { Fight } from "./browsing.js" */

import { dangerDetails } from "../../components/chances.js";
import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { listed, moreButton, pending } from "../../components/listing.js";
import { weigh } from "../../games/fight.js";
import { openDialog } from "../../state/actions.js";
import { goTo } from "../../state/navigation.js";
import { living, sideOf } from "../../state/roster.js";
import { loaded } from "../../state/session.js";
import { percent, t } from "../../state/words.js";
import { startFight } from "../table/asking.js";
import { foesText } from "./browsing.js";
import { openFightEditor } from "./fight-editor.js";

/** @type {Promise<any>} */
let queue = Promise.resolve();

/** One at a time: a table has only so many calculators. @param {string} encounter */
function dangerOf(encounter) {
  /** @returns {Promise<Answer>} */
  const inTurn = () => (queue = queue.then(() => weigh({ encounter })));
  return loaded(`danger of ${encounter}`, encounter, inTurn);
}

/** @param {string} name */
function dangerLine(name) {
  if (!living().some((card) => ["party", "ally"].includes(sideOf(card))))
    return hint(t("fights.no-party"));
  const { answer, busy } = dangerOf(name);
  if (busy || !answer) return hint(t("fights.weighing"));
  if (!answer.ok) return hint(answer.error.message);
  const [{ chance, any_down: loss }] = answer.sides;
  const tone = chance < 0.5 ? "bad" : chance < 0.9 || loss.chance > 0.5 ? "hurt" : "good";
  return h(
    `p.weight.${tone}`,
    {},
    tone === "good" ? icon("shield-check") : icon("triangle-alert"),
    t("fights.danger", { win: percent(chance), loss: percent(loss.chance) }),
    answer.unarmed.length > 0 && ` · ${t("fights.unarmed", { count: answer.unarmed.length })}`,
  );
}

/** @param {string} name */
const openDanger = (name) =>
  openDialog(t("fights.danger-of", { name }), () => {
    const { answer } = dangerOf(name);
    return answer?.ok ? [dangerDetails(answer), hint(t("fights.weighed-alone"))] : pending(answer);
  });

/** @param {string} name */
const openRemoval = (name) =>
  openDraft(
    t("fights.remove-title", { name }),
    () => ({
      fields: hint(t("fights.remove-hint")),
      command: { verb: "encounter", args: { name, remove: true } },
    }),
    { action: t("listing.remove") },
  );

/** @param {Fight} fight */
export function fightRow(fight) {
  const { name } = fight;
  const start = () => startFight(name, {}, () => goTo("table"));
  return listed(
    name,
    [h("p", {}, foesText(fight)), dangerLine(name)],
    [
      button(t("fights.start"), start, "strong"),
      moreButton(name, [
        [t("danger"), () => openDanger(name)],
        [t("edit"), () => openFightEditor({ fight })],
        [t("listing.copy"), () => openFightEditor({ fight, isCopy: true })],
        [t("listing.remove"), () => openRemoval(name)],
      ]),
    ],
    { picture: h("span.emblem", {}, icon("swords")) },
  );
}
