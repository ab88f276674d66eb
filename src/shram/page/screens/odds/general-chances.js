// How those with no profile attack. The rules have no attack roll, so it is the GM's to say.

/** @import { Args } from "../../types.js" */

import { button, hint, numberField, selectField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { beforeAndAfter, listed } from "../../components/listing.js";
import { preview } from "../../components/preview.js";
import { OUTCOMES } from "../../games/ide4.js";
import { game } from "../../games/index.js";
import { choicesOf } from "../../state/roster.js";
import { command, loaded } from "../../state/session.js";
import { view } from "../../state/store.js";
import { percent, t } from "../../state/words.js";

/** For use while drawing: those of the campaign, null for none, undefined until known. @returns {Args | null | undefined} */
export function storedChances() {
  const ask = () => command({ verb: "chances", preview: true });
  const { answer } = loaded("chances", null, ask);
  return answer?.ok ? answer.chances : undefined;
}

/** What a question must be given while the campaign has no chances of its own. @returns {Args} */
export const guessed = () => (storedChances() ? {} : game().usualAttack);

/** @param {Args} chances */
function chancesText({ outcomes, pool, type }) {
  if (!outcomes) return t("chances.pool-is", { pool, type: t(`damage.${type}`) });
  /** @type {number[]} */
  const weights = outcomes.map(Number);
  const sum = weights.reduce((all, each) => all + each);
  return OUTCOMES.map((key, n) => `${t(`outcome.${key}`)}\u00a0${percent(weights[n] / sum)}`).join(
    " · ",
  );
}

/** @param {Args} today */
function openChances(today) {
  /** @type {string[] | undefined} */
  const weights = today.outcomes?.map(String);
  const attack = { pool: `${today.pool}`, type: today.type };
  openDraft(
    t("chances.title"),
    (draft) => {
      const { answer } = draft;
      const marked = { "aria-invalid": answer?.ok === false };
      const fields = weights?.map((weight, n) =>
        numberField(
          t(`outcome.${OUTCOMES[n]}`),
          weight,
          (now) => weights.splice(n, 1, now),
          marked,
        ),
      ) ?? [
        numberField(t("pool"), attack.pool, (now) => (attack.pool = now), marked),
        selectField(t("damage-type"), choicesOf("chances", "type"), attack.type, (now) => {
          attack.type = now;
        }),
      ];
      const args = weights
        ? { outcomes: weights.map((each) => each.trim() || "0") }
        : { ...attack };
      const isWhole = weights || attack.pool.trim();
      return {
        fields: [
          hint(t(`chances.hint.${view().game}`)),
          h(weights ? "div.fields.narrow" : "div.fields", {}, fields),
        ],
        command: isWhole ? { verb: "chances", args } : null,
        shown: answer?.ok
          ? beforeAndAfter(t("chances.title"), chancesText(today), chancesText(answer.chances))
          : [preview(draft), !isWhole && hint(t("fill-in"))],
      };
    },
    { action: t("listing.save") },
  );
}

export function generalChances() {
  const stored = storedChances();
  const today = stored ?? game().usualAttack;
  return (
    stored !== undefined &&
    listed(
      t("chances.title"),
      [h("p", {}, chancesText(today)), hint(t(stored ? "chances.stored" : "chances.guessed"))],
      button(t("edit"), () => openChances(today)),
    )
  );
}
