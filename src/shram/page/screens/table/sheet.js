// A character's full sheet.

/** @import { Card, HealthSummary, Moment, Wound } from "../../types.js" */
/** @import { Child } from "../../components/dom.js" */

import { lineChart } from "../../components/charts.js";
import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openForm } from "../../components/form.js";
import { DAMAGES, gauge, healthOf, stateBadge } from "../../components/gauge.js";
import { icon } from "../../components/icon.js";
import { bodyOutline } from "../../components/outline.js";
import { portraitButton } from "../../components/portrait-button.js";
import { tagList } from "../../components/tags.js";
import { openDialog } from "../../state/actions.js";
import { cardAt, cardNamed, keyOf, questionsOn, sideOf, wordFor } from "../../state/roster.js";
import { ask, loaded } from "../../state/session.js";
import { isGm } from "../../state/store.js";
import { capital, number, roundTitle, t } from "../../state/words.js";
import { openEditor } from "../editor/editor.js";
import { storyButton } from "../story/opening.js";
import { characterMenu } from "./character-menu.js";
import { needs } from "./needs.js";
import { questionList } from "./questions.js";
import { wounding } from "./wounding.js";

const SECTIONS = {
  effects: ["effect"],
  care: ["recovery", "diagnosed", "first-aid", "hospital", "stabilized"],
  gear: ["armor", "piece", "wear", "weapon", "carried"],
  boss: ["stage", "stages", "weakness", "defeat", "defeated"],
  marks: ["scar", "tier", "usual-tier", "body", "profile", "note"],
};
const FILED = [...Object.values(SECTIONS).flat(), "wound"];
// A printed sheet is handed to a player, so these are left off it.
const GM_ONLY = ["profile", "note"];

/** @param {string} key @param {Child} content */
const section = (key, content) =>
  h(`section.sheet-${key}`, {}, h("h3", {}, t(`sheet.${key}`)), content);
/** @param {string} key @param {{text: string, code?: string}[]} lines */
const listed = (key, lines) =>
  lines.length > 0 &&
  section(
    key,
    h(
      "ul",
      {},
      lines.map(({ text, code = "" }) =>
        h(GM_ONLY.includes(code) ? "li.unprinted" : "li", {}, capital(text)),
      ),
    ),
  );

/** @param {Card} card @param {Wound} wound @param {number} place */
function woundItem(card, { name, part, severity, treated, note }, place) {
  // Two wounds may share a name and a part, so the number says which is meant.
  const args = { who: [card.name], name, number: place + 1 };
  const close = () =>
    openForm(
      { verb: "wound", args: { ...args, close: true } },
      { title: t("close-wound-title", { name }), only: ["scar"] },
    );
  const treat = () =>
    openForm(
      { verb: "treat", args },
      { title: t("sheet.treat-title", { name }), only: ["outcome"] },
    );
  return h(
    "li",
    {},
    h("b", {}, [name, part].filter(Boolean).join(", ")),
    severity &&
      h(
        "div.hint",
        {},
        t(treated ? "wound-treated" : "wound-untreated", { severity: t(`severity.${severity}`) }),
      ),
    note && h("div.hint.unprinted", {}, note),
    card.state !== "dead" &&
      (treated || !severity
        ? button(t("close-wound"), close, "small")
        : button(t("sheet.treat"), treat, "small")),
  );
}

/** @param {Card} card */
function healthChart(card) {
  const chart = () => ask("chart", { params: { who: card.name } });
  const { answer } = loaded(`chart ${keyOf(card)}`, [healthOf(card), card.state], chart, 30);
  /** @type {(HealthSummary & Moment)[]} */
  const points = answer?.ok ? answer.points : [];
  if (points.length < 2) return null;
  const whole = healthOf(points[points.length - 1])[1];
  // A change of tier or maximum is drawn to today's scale.
  const values = points.map((point) => (healthOf(point)[0] * whole) / healthOf(point)[1]);
  const when = (/** @type {number} */ place) => roundTitle(points[place]);
  return section(
    "chart",
    lineChart({
      series: [values],
      low: Math.min(0, ...values),
      high: whole,
      stepped: true,
      ticks: [0, Math.round(whole / 2), whole].map((value) => [value, number(value)]),
      labels: [0, points.length - 1].map((place) => [place, when(place)]),
      label: `${t("sheet.chart")}: ${values.map((value) => number(value)).join(", ")}`,
      describe: (value, place) => `${when(place)}: ${number(value)}`,
    }),
  );
}

/** @param {Card["tags"]} tags */
const looseTags = (tags) => tagList(tags.filter((tag) => !FILED.includes(tag.code)));

/** @param {Card} card */
export const vitals = (card) => [
  h("div.vitals", {}, gauge(card), stateBadge(card)),
  card.printed_tags
    ? [
        h("div.unprinted", {}, looseTags(card.tags)),
        h("div.printed-only", {}, looseTags(card.printed_tags)),
      ]
    : looseTags(card.tags),
];

/** @param {Card} card */
export function particulars(card) {
  // Beside a track, wounds are the table's own addition, so an empty list is not shown.
  const wounds = card.track && !card.wounds?.length ? undefined : card.wounds;
  const kinds = DAMAGES.filter((kind) => card[kind]);
  const touch = wounds && !card.track && isGm() && card.state !== "dead" ? wounding(card) : null;
  return [
    h(
      touch ? "div.figure.touchable" : "div.figure",
      {},
      touch?.outline ?? bodyOutline(wounds ?? [], wounds ? {} : { shade: kinds[0] ?? "" }),
      touch && h("div.actions.new-wound", {}, touch.kinds),
      h(
        "div.facts",
        {},
        wounds &&
          section(
            "wounds",
            wounds.length
              ? h(
                  "ol",
                  {},
                  wounds.map((wound, place) => woundItem(card, wound, place)),
                )
              : hint(t("no-wounds")),
          ),
        listed(
          "damage",
          kinds.map((kind) => ({ text: `${t(`damage.${kind}`)}: ${card[kind]}` })),
        ),
        Object.entries(SECTIONS).map(([key, codes]) =>
          listed(
            key,
            card.tags.filter((tag) => codes.includes(tag.code)),
          ),
        ),
      ),
    ),
    healthChart(card),
  ];
}

/** @param {Card} card */
function heading(card) {
  const tier = card.tier && card.tier !== "full" && wordFor("add", "tier", card.tier);
  const about = [wordFor("add", "side", sideOf(card)), tier].filter(Boolean).join(" · ");
  return h(
    "div.sheet-head",
    {},
    portraitButton(card, { withText: false }),
    h("p.hint", { class: !card.npc && "is-party" }, capital(about)),
    !card.npc && storyButton(card, "", t("player.tab.story")),
    button([icon("pencil"), t("edit-sheet")], () => openEditor({ card }), "strong"),
  );
}

/** It follows the character through a rename, and closes if they leave. @param {{name: string}} named */
export function openSheet({ name }) {
  const first = cardNamed(name);
  const now = () => first && cardAt(keyOf(first));
  openDialog(
    () => now()?.name ?? name,
    (close) => {
      const card = now();
      if (!card) return void close();
      return h(
        "div.sheet-page",
        {},
        h(
          "div.sheet",
          {},
          heading(card),
          vitals(card),
          h("div.actions", {}, needs(card), questionList(questionsOn(card))),
          particulars(card),
        ),
        characterMenu(card),
      );
    },
    "roomy.printable",
  );
}
