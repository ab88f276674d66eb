// The rules' questions. None of them blocks play.

/** @import { Offer, Question } from "../../types.js" */

import { sentence } from "../../components/account.js";
import { button } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { finish } from "../../components/form.js";
import { checked } from "../../state/actions.js";
import { cardNamed, formOf, isAboutLife, isInChecklist, wordFor } from "../../state/roster.js";
import { ask } from "../../state/session.js";
import { capital, t } from "../../state/words.js";
import { callWave, isFighting } from "./asking.js";
import { openAfterFight } from "./downtime.js";
import { openWounding } from "./wounding.js";

/** @param {Question[]} questions */
export const dismiss = async (questions) =>
  checked(await ask("dismiss", { json: { ids: questions.map(({ id }) => id) } }));

/** «Кровотечение: сильное», from the verb and whatever the answer already knows. @param {Offer} offer */
function offerText({ form: { verb, args = {} }, complete }) {
  const { title = verb, fields = [] } = formOf(verb) ?? {};
  const words = fields
    .filter(({ key }) => !["who", "order"].includes(key) && args[key] !== undefined)
    .map(({ key, widget, label }) => {
      if (widget === "flag") return label.toLowerCase();
      return widget === "number"
        ? `${label.toLowerCase()} ${args[key]}`
        : wordFor(verb, key, args[key]);
    });
  if (verb === "wound" && words.length) return capital(words.join(", "));
  return [title, words.join(", ")].filter(Boolean).join(": ") + (complete ? "" : "…");
}

/** @param {Question} question */
function questionItem(question) {
  const { id, text, answers, code, hit_text: hit } = question;
  const card = code === "wound" && cardNamed(question.name);
  return h(
    "div.waiting",
    { key: id.join(), role: "group", "aria-label": text },
    h("p", {}, sentence(text), hit && h("small.hint", {}, hit)),
    h(
      "div.chips",
      {},
      answers.map((offer) =>
        code === "reinforcements"
          ? button(t("wave.call"), () => callWave(offer.form.args?.encounter), "small.strong")
          : button(
              code === "inflict" ? t("effects.give") : offerText(offer),
              () => finish(offer.form, offer.complete),
              "small",
            ),
      ),
      card && button(t("on-outline"), () => openWounding(card), "small"),
      button(t(answers.length ? "not-now" : "noted"), () => dismiss([question]), "small.quiet"),
    ),
  );
}

/** @param {Question} question */
const urgency = (question) => (isAboutLife(question) ? 2 : +(question.code === "reinforcements"));

/** Those about a life come first, and then a boss's wave. @param {Question[]} questions */
export const questionList = (questions) =>
  questions.toSorted((a, b) => urgency(b) - urgency(a)).map(questionItem);

const OF_THE_CHECKLIST = ["treat", "aid", "wear", "lingering", "bleeding"];

/**
 * Out of a fight, the questions that the checklist answers become one. Those about a life never do.
 * @param {Question[]} questions
 */
export function gatheredList(questions) {
  const gathered = questions.filter(({ code, name }) => {
    const card = OF_THE_CHECKLIST.includes(code) && cardNamed(name);
    return card && isInChecklist(card);
  });
  if (isFighting() || gathered.length < 2) return questionList(questions);
  const names = [...new Set(gathered.map(({ name }) => name))].join(", ");
  const rest = questions.filter((each) => !gathered.includes(each));
  return [
    questionList(rest.filter(isAboutLife)),
    h(
      "div.waiting",
      { key: "checklist", role: "group", "aria-label": t("after.title") },
      h("p", {}, t("after.waits", { names })),
      h(
        "div.chips",
        {},
        button(t("after.open"), openAfterFight, "small.strong"),
        button(t("not-now"), () => dismiss(gathered), "small.quiet"),
      ),
    ),
    questionList(rest.filter((each) => !isAboutLife(each))),
  ];
}
