// Every verb as a button, with a line on what it does.

/** @import { Args, Card, Form } from "../../types.js" */

import { button } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { aimedAt, openForm } from "../../components/form.js";
import { game } from "../../games/index.js";
import { openDialog } from "../../state/actions.js";
import { goTo } from "../../state/navigation.js";
import { targets } from "../../state/roster.js";
import { isGm, state, view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { openEditor } from "../editor/editor.js";
import { concerns } from "./character-menu.js";
import { openEndOfFight, openRest } from "./downtime.js";
import { openInitiative } from "./initiative.js";

/** Verbs that have something better than a form. @type {Record<string, () => unknown>} */
const OWN_WAY = {
  initiative: openInitiative,
  wait: openRest,
  "end-fight": openEndOfFight,
  add: () => openEditor(),
  weapon: () => goTo("armoury"),
  effect: () => goTo("effects"),
  encounter: () => goTo("bestiary"),
  rule: () => goTo("rules"),
  chances: () => goTo("odds"),
};
/** The GM has these in the editor, or elsewhere at the table. */
const ELSEWHERE = new Set(
  "set rename armor equip stage weakness defeat profile note edit next spawn start recover hospital bestiary recap".split(
    " ",
  ),
);

/** A form starts from what is there. @param {string} verb @param {Card} [card] @returns {Args} */
function today(verb, card) {
  if (verb === "title") return { text: view().title };
  if (!card) return {};
  const { hp, max_hp, stamina, size, track, weapon, pieces: [piece] = [] } = card;
  return (
    {
      set: { hp, max_hp, stamina, size, track },
      equip: { weapon },
      bleed: { degree: card.bleeding?.degree },
      template: { as: card.group ?? card.name },
      armor: { ...piece, name: null, piece: piece?.name },
    }[verb] ?? {}
  );
}

/** @param {string} title @param {string} about @param {() => unknown} act @param {{}} [attributes] */
export const menuItem = (title, about, act, attributes) =>
  button([h("b", {}, title), about && h("small", {}, about)], act, "item", attributes);

/**
 * Buttons for the verbs that pass `wanted`, by topic.
 * @param {(form: Form) => unknown} wanted @param {Card[]} cards @param {() => void} [leave]
 */
export function formMenu(wanted, cards, leave) {
  const forms = state.forms.filter(
    (form) =>
      form.mode !== "history" &&
      form.verb !== "show" &&
      !(isGm() && (ELSEWHERE.has(form.verb) || game().synonyms.includes(form.verb))) &&
      wanted(form),
  );
  const urgent = forms.filter((form) => ["harm", "care"].includes(form.topic));
  const topics = [...new Set([...urgent, ...forms].map((form) => form.topic_text))];
  const item = (/** @type {Form} */ form) => {
    const { verb } = form;
    const open = () => {
      leave?.();
      const current = today(verb, cards[0]);
      const own = {
        set: { only: Object.keys(current), unchanged: current },
        template: { only: ["who", "as"] },
      }[verb];
      return OWN_WAY[verb]
        ? OWN_WAY[verb]()
        : openForm({ verb, args: { ...current, ...aimedAt(form, cards) } }, own);
    };
    return menuItem(form.title, form.summary, open, { "data-verb": verb });
  };
  return topics.map((topic) => [
    h("h3", {}, topic),
    h("div.menu", {}, forms.filter((form) => form.topic_text === topic).map(item)),
  ]);
}

/** With targets, only what concerns them. */
export const openActions = () =>
  openDialog(
    t("all-actions"),
    (close) => {
      const cards = targets();
      const wanted = (/** @type {Form} */ form) =>
        !cards.length || cards.some((card) => concerns(card, form.verb));
      return formMenu(wanted, cards, close);
    },
    "roomy",
  );
