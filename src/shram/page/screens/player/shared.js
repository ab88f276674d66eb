// The shared screen, made to be read on a television across a room.

/** @import { Card, Tag } from "../../types.js" */

import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { gauge, stateText, tone } from "../../components/gauge.js";
import { briefTags, tagsInPlay } from "../../components/tags.js";
import { token } from "../../components/token.js";
import { flipLanguage } from "../../state/appearance.js";
import { groupOf, inOrder, present } from "../../state/roster.js";
import { view } from "../../state/store.js";
import { countsRounds, lang, said, t } from "../../state/words.js";

/** The most rows that are drawn in one column, and in two. */
const [ONE_COLUMN, TWO_COLUMNS] = [7, 18];
const LETTERS_OF_TAGS = 30;
/** A name with more letters is drawn smaller, so that its row keeps its height. */
const LONG_NAME = 18;
const EVENTS_SHOWN = 3;

/** A crowd's states, each with the number of those in it. @param {Card[]} members */
function crowdStates(members) {
  const states = [...new Set(members.map(({ state }) => state))];
  return states.map((state) => {
    const alike = members.filter((card) => card.state === state);
    const count = states.length > 1 ? `: ${alike.length}` : "";
    return h(`span.state.${tone(state)}`, {}, stateText(alike[0]), count);
  });
}

/** @param {Card[]} members One character, or a crowd of one kind. */
function row(members) {
  const [first] = members;
  const isCrowd = members.length > 1;
  const name = (isCrowd && groupOf(first)) || first.name;
  const acting = members.some((card) => view().table.turn.includes(card.name));
  const isOut = members.every((card) => tone(card.state) === "gone");
  // An empty bar does not tell the room that a life is at stake, so the state is named instead.
  const hasGauge = !isCrowd && !isOut && first.state !== "dying";
  const isShared = (/** @type {Tag} */ tag) =>
    members.every((card) => card.tags.some(({ text }) => text === tag.text));
  return h(
    "article.tv-row",
    {
      key: first.key,
      class: isOut && "tv-out",
      "aria-label": name,
      "aria-current": acting ? "true" : null,
    },
    token({ ...first, name }),
    h(
      "div.tv-who",
      {},
      h(
        "b",
        { class: name.length > LONG_NAME && "long-name" },
        h("span", {}, name),
        isCrowd && h("span", {}, `× ${members.length}`),
      ),
      briefTags(tagsInPlay(first).filter(isShared), LETTERS_OF_TAGS),
    ),
    h("div.tv-health", {}, (hasGauge && gauge(first)) || crowdStates(members)),
  );
}

/** Lost HP are set off. On a track a minus is no damage, but a box that has changed. @param {string} sentence */
const withDamageMarked = (sentence) =>
  sentence.split(/(−\d+)(?= HP)/).map((part, place) => (place % 2 ? h("em", {}, part) : part));

export function sharedScreen() {
  const { table, order, title, clock, events = [] } = view();
  const rows = inOrder(present().toSorted((a, b) => +a.npc - +b.npc));
  const columns = rows.length <= ONE_COLUMN ? 1 : rows.length <= TWO_COLUMNS ? 2 : 3;
  const inFight = order.length > 0 && countsRounds(table);
  const round = inFight && t("shared.round", table);
  const [heading = "Shram", ...beside] = [round, table.scene_title, title].filter(Boolean);
  const [last, ...earlier] = events.slice(0, EVENTS_SHOWN);
  const style = { "--columns": `${columns}`, "--rows": `${Math.ceil(rows.length / columns) || 1}` };
  return h(
    "div.tv",
    {},
    h(
      "header",
      {},
      h("h1", {}, heading),
      h("span", {}, [...beside, clock].filter(Boolean).join(" · ")),
      button(lang === "ru" ? "EN" : "RU", flipLanguage, "icon.small", {
        "aria-label": t("other-language"),
      }),
    ),
    h("div.tv-rows", { style }, rows.map(row), !rows.length && hint(t("shared.empty"))),
    h(
      "div.history",
      { role: "log", "aria-label": t("just-happened") },
      last && h("p.event.tv-last", {}, withDamageMarked(said(last))),
      earlier.map((event) => h("p.event", {}, said(event))),
    ),
  );
}
