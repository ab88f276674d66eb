// A hero's page: the body with its wounds and scars, a few counts, and health over the campaign.

/** @import { Card } from "../../types.js" */
/** @import { Story, WoundStory } from "../../views.js" */

import { button, hint, textField } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { bodyOutline } from "../../components/outline.js";
import { token } from "../../components/token.js";
import { openDialog, toast } from "../../state/actions.js";
import { cardAt, keyOf } from "../../state/roster.js";
import { loaded } from "../../state/session.js";
import { isGm, redraw, view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { edition } from "../edition.js";
import {
  countsOf,
  deathLine,
  fetchStory,
  healedOf,
  healthLine,
  marksOf,
  woundLines,
} from "./telling.js";

await useStyles(new URL("story.css", import.meta.url));

const [CHART_WIDTH, CHART_HEIGHT] = [600, 90];
/** A printed page holds this many lines of wounds at full size. More are printed smaller. */
const PRINTED_LINES = 26;
const LETTERS_IN_LINE = 55;

/** @typedef {Awaited<ReturnType<typeof fetchStory>> | null} Told */

const RECHECK_EVERY = 15000;
let rechecks = 0;

/** @param {Card} card @param {{players?: true}} [options] */
function answerFor(card, options = {}) {
  const name = `${options.players ? "players' story" : "story"} ${keyOf(card)}`;
  return loaded(name, [card.name, rechecks], () => fetchStory(card.name, options), 100).answer;
}

/** A correction far back may leave a player's view as it was. @param {Element} element */
function recheckWhileOpen(element) {
  const timer = setInterval(() => {
    if (!element.isConnected) return clearInterval(timer);
    if (document.hidden) return;
    rechecks++;
    redraw();
  }, RECHECK_EVERY);
}

/** @param {Card} card @param {string | null} epitaph */
function writeEpitaph(card, epitaph) {
  const typed = { text: epitaph ?? "" };
  openDraft(t("story.epitaph"), () => {
    const [text, who] = [typed.text.trim(), [(cardAt(keyOf(card)) ?? card).name]];
    const args = text ? { who, text } : { who, remove: true };
    return {
      fields: textField(t("story.epitaph"), typed.text, (value) => {
        typed.text = value;
      }),
      command: text === (epitaph ?? "") ? null : { verb: "epitaph", args },
    };
  });
}

/** @param {Card} card */
const openHeroPicture = (card) =>
  import("./pictures.js").then(
    (module) => module.showHero(card),
    () => toast(t("not-loaded"), "error"),
  );

/** How they died, and the epitaph. @param {Card} card @param {Told} [answer] */
export function memorial(card, answer = answerFor(card)) {
  if (!answer?.ok || !answer.story.dead) return null;
  const { epitaph } = answer.story;
  return h(
    "div.memorial",
    {},
    epitaph && h("blockquote", {}, epitaph),
    h("p", {}, deathLine(answer.story)),
    isGm() &&
      button(
        [icon("feather"), t(epitaph ? "story.change-epitaph" : "story.write-epitaph")],
        () => writeEpitaph(card, epitaph),
        "small",
      ),
  );
}

/** @param {WoundStory} wound */
const woundItem = (wound) =>
  h(
    "li",
    { class: wound.open && "open" },
    h("b", {}, wound.text),
    woundLines(wound).map((line) => h("div.hint", {}, line)),
  );

/** @param {Story} story */
function body(story) {
  const [marks, healed] = [marksOf(story), healedOf(story)];
  const drawn = marks.map(({ name, part, zone, open }) => ({ name, part, zone, treated: !open }));
  return h(
    "section.story-body",
    {},
    bodyOutline(/** @type {any} */ (drawn)),
    h(
      "div",
      {},
      marks.length ? h("ol", {}, marks.map(woundItem)) : hint(t("story.no-marks")),
      healed.length > 0 &&
        h(
          "details.unprinted",
          {},
          h("summary", {}, t("story.healed", { count: healed.length })),
          h("ul", {}, healed.map(woundItem)),
        ),
    ),
  );
}

/** @param {Story} story */
function counts(story) {
  const told = countsOf(story).map(({ count, words }) =>
    h("p", {}, h("b", {}, count), " ", h("span.hint", {}, words)),
  );
  return told.length > 0 && h("section.story-counts", {}, told);
}

/** @param {Story} story */
function health(story) {
  const chart = healthLine(story, CHART_WIDTH, CHART_HEIGHT);
  if (!chart) return null;
  const viewBox = `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`;
  return h(
    "section.story-health",
    {},
    h("h3", {}, t("story.health")),
    h(
      "svg",
      { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": chart.label },
      h("path.area", { d: chart.area }),
      h("path.line", { d: chart.line }),
    ),
    h(
      "div.hint",
      {},
      chart.ends.map((end) => h("span", {}, end)),
    ),
  );
}

/** Smaller print is set in more columns, so the room grows as the square. @param {Story} story */
function printScale(story) {
  const texts = marksOf(story).flatMap((wound) => [wound.text, ...woundLines(wound)]);
  const lines = [...texts, story.epitaph ?? ""].reduce(
    (sum, text) => sum + Math.ceil(text.length / LETTERS_IN_LINE),
    0,
  );
  return Math.min(1, Math.sqrt(PRINTED_LINES / Math.max(1, lines)));
}

/** @param {Card} card @param {Told} answer @param {boolean} isHeadShown */
function page(card, answer, isHeadShown) {
  const isDead = card.state === "dead";
  return h(
    "article.story-page",
    {
      key: keyOf(card),
      "aria-busy": !answer,
      mounted: isGm() ? undefined : recheckWhileOpen,
      style: { "--print-scale": `${answer?.ok ? printScale(answer.story) : 1}` },
    },
    h(
      "header.story-head",
      { class: [isDead && "fallen", isHeadShown && "repeated"].filter(Boolean).join(" ") },
      token(card),
      h("div", {}, h("h2", {}, card.name), view().title && h("p", {}, view().title)),
      isDead && memorial(card, answer),
    ),
    answer?.ok === false && hint(answer.error.message),
    answer?.ok && [
      body(answer.story),
      counts(answer.story),
      health(answer.story),
      h(
        "div.story-actions.unprinted",
        {},
        !card.npc && button([icon("image"), t("story.picture")], () => openHeroPicture(card)),
        button([icon("printer"), t("story.print")], () => print()),
      ),
    ],
  );
}

/** @param {Card} card @param {{isHeadShown?: boolean}} [options] Whether it is above already. */
export function storyPage(card, { isHeadShown = false } = {}) {
  const shown = page(card, answerFor(card), isHeadShown);
  const isLonePlayer = Boolean(edition.only());
  if (!isGm() || card.npc || isLonePlayer) return shown;
  // A printed page is handed to a player, so it holds their version of the story.
  return [
    h("div.unprinted", {}, shown),
    h("div.printed-only", {}, page(card, answerFor(card, { players: true }), false)),
  ];
}

/**
 * It follows the character through a rename, and closes if they leave.
 * @param {Card} first @param {(card: Card) => string} titleOf
 */
export function showStory(first, titleOf) {
  const now = () => cardAt(keyOf(first));
  openDialog(
    () => titleOf(now() ?? first),
    (close) => {
      const card = now();
      return card ? storyPage(card) : void close();
    },
    "printable.story-dialog",
  );
}
