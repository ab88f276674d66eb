// One editor for a character or a template. The server gives the values that it opens with, and
// works out from the edited ones what saving would change.

/** @import { Bind } from "../../games/sheets.js" */
/** @import { Answer, Args, Card, Choice, Command, Result } from "../../types.js" */

import { account, difference } from "../../components/account.js";
import {
  checkField,
  focusIfKeyboard,
  hint,
  numberField,
  segmented,
  textArea,
  textField,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { portraitButton } from "../../components/portrait-button.js";
import { game } from "../../games/index.js";
import { part } from "../../games/sheets.js";
import { checked, give } from "../../state/actions.js";
import { choicesOf, keyOf } from "../../state/roster.js";
import { ask } from "../../state/session.js";
import { view } from "../../state/store.js";
import { capital, t } from "../../state/words.js";

const GENDERS = ["female", "male", "none"];

/** Before and after. @param {Result} answer */
const outcome = (answer) =>
  answer.changes?.length ? account(answer) : [answer.differences?.map(difference), account(answer)];

/** A preview finds the command that saves the sheet, and saving gives that very command. */
function saving() {
  /** @type {Command | null} */
  let command = null;
  return {
    /** @param {Args} json @returns {Promise<Answer<any>>} */
    async preview(json) {
      const answer = await ask("editor/preview", { json });
      if (!answer.ok) return answer;
      ({ command } = answer);
      if (!command) return { ok: true, unchanged: true };
      return { ...answer.preview.answer, differences: answer.preview.differences };
    },
    /** @param {Args} request @returns {Promise<Answer<any>>} */
    send: async ({ request_id }) => (command ? give({ ...command, request_id }) : { ok: true }),
  };
}

/**
 * @param {Args} now @param {Bind} field
 * @param {{isNew: boolean, seated: boolean, forPlayer: boolean}} whom A template is not seated.
 */
function identityFields(now, field, { isNew, seated, forPlayer }) {
  const npc = now.side !== "party";
  /** @type {Choice[]} */
  const sides = choicesOf("add", "side")
    .filter(([key]) => seated || key !== "party")
    .map(([key, word]) => [key, capital(word)]);
  /** @type {Choice[]} */
  const genders = GENDERS.map((key) => [key, t(`editor.gender.${key}`)]);
  const naming = { autocapitalize: "words", mounted: isNew ? focusIfKeyboard : undefined };
  const joins = seated && isNew;
  return [
    h(
      "div.identity",
      {},
      textField(t("editor.name"), ...field("name", now, naming)),
      joins && npc && numberField(t("editor.count"), ...field("count")),
      joins &&
        view().order.length > 0 &&
        numberField(t("editor.initiative"), ...field("initiative")),
    ),
    !forPlayer && segmented(t("editor.side"), sides, now.side, field("side")[1]),
    segmented(t("editor.gender"), genders, now.gender, field("gender")[1]),
    seated && npc && checkField(t("editor.hidden"), ...field("hidden")),
    seated && !isNew && !forPlayer && checkField(t("editor.benched"), ...field("benched")),
  ];
}

/**
 * @param {object} [whom] With neither a card nor a template, a newcomer to the table.
 * @param {Card} [whom.card]
 * @param {string} [whom.template] A template's name, or "" for a new one.
 * @param {string} [whom.side] A newcomer's.
 * @param {boolean} [whom.hidden] A newcomer's.
 * @param {boolean} [whom.forPlayer] A lone player's own sheet has none of the GM's fields.
 */
export async function openEditor({ card, template, side, hidden = false, forPlayer = false } = {}) {
  const subject = { key: card && keyOf(card), template };
  const found = checked(await ask("editor/values", { json: subject }));
  if (!found.ok) return;
  const [seated, isNew] = [template === undefined, !card && !template];
  /** @type {Args} */
  const opened = found.values;
  const now = structuredClone(opened);
  if (isNew) Object.assign(now, { side: side ?? (seated && !hidden ? "party" : "foe"), hidden });
  const newcomer = now.side === "party" ? "new-character" : "new-foe";
  const title = isNew ? t(seated ? newcomer : "editor.new-template") : t("editor.edit", opened);

  openDraft(
    title,
    ({ answer }) => {
      const error = answer?.ok === false ? answer.error : null;
      const unfinished = error?.code === "unfinished";
      const unchanged = Boolean(answer && "unchanged" in answer);
      const faulty = !unfinished && error?.field;
      /** @type {Bind} */
      const field = (key, holder = now, attributes = {}) => [
        holder[key],
        (value) => Object.assign(holder, { [key]: value }),
        { ...attributes, "aria-invalid": key === faulty && (holder === now || key !== "name") },
      ];
      const advice = unfinished ? error.message : unchanged && t("editor.unchanged");
      return {
        fields: [
          card && portraitButton(card),
          identityFields(now, field, { isNew, seated, forPlayer }),
          game().sheet.fields(now, field, seated, opened),
          !forPlayer && part("note", textArea(t("editor.note-hint"), ...field("note"))),
        ],
        command: { verb: "edit", ...subject, opened, typed: structuredClone(now) },
        shown: advice ? hint(advice) : answer?.ok ? outcome(answer) : undefined,
        blocked: Boolean(advice),
      };
    },
    { ...saving(), kind: "editor", action: t(isNew ? "add" : "editor.save") },
  );
}
