// A player who keeps their own sheet: a campaign of one character, without the GM's tools.

/** @import { Screen } from "../screens/index.js" */
/** @import { Card, Entry, Form } from "../types.js" */

import { account } from "../components/account.js";
import { button, hint, panel } from "../components/controls.js";
import { h } from "../components/dom.js";
import { aimedAt, openDraft, openForm } from "../components/form.js";
import { icon } from "../components/icon.js";
import { token } from "../components/token.js";
import { GAMES } from "../games/index.js";
import { storyButton } from "../screens/story/opening.js";
import { openRest } from "../screens/table/downtime.js";
import { needs } from "../screens/table/needs.js";
import { questionList } from "../screens/table/questions.js";
import { particulars, vitals } from "../screens/table/sheet.js";
import { formMenu } from "../screens/table/verbs.js";
import { checked, openDialog, tap } from "../state/actions.js";
import { goTo } from "../state/navigation.js";
import { cardAt, formOf, keyOf, questionsOn, sideOf } from "../state/roster.js";
import { ask, loaded } from "../state/session.js";
import { state, view } from "../state/store.js";
import { said, t } from "../state/words.js";
import { keepingAdvice, versionLines } from "./device.js";
import { hitForm, usualHit } from "./hit-form.js";
import { note, noteOn, notes } from "./keeping.js";
import { openOwnEditor } from "./own-editor.js";
import { undoAndRedo } from "./undo-redo.js";

// In place of a key, until the character is made.
const NOT_MADE_YET = "first";
const GM_ONLY = ["hide", "reveal", "remove", "bench", "side", "template", "initiative", "hit"];

/** A file that holds one hero and nobody else is a player's copy, and opens as their sheet. */
export function isAlone() {
  if (notes().isFromFile) {
    const [card, ...others] = view().characters;
    const isOneHero = card && !others.length && ["party", "ally"].includes(sideOf(card));
    note({ isFromFile: undefined, alone: isOneHero ? keyOf(card) : undefined });
  }
  return Boolean(notes().alone);
}

let making = false;

/** @param {string} game */
export async function begin(game) {
  if (making) return;
  making = true;
  const answer = checked(await ask("shelf/create", { json: { game, title: t("own-sheet") } }));
  making = false;
  if (!answer.ok) return;
  noteOn(answer.campaign.name, { alone: NOT_MADE_YET });
  goTo("table");
}

export const offer = () =>
  panel(
    t("pocket.alone"),
    h("p", {}, t("pocket.alone-hint")),
    h(
      "div.chips",
      {},
      Object.keys(GAMES).map((game) =>
        button(t("pocket.alone-in", { game: t(`game.${game}`) }), () => begin(game)),
      ),
    ),
  );

const openAdding = () =>
  openForm(
    { verb: "add" },
    { title: t("pocket.own-character"), only: ["name", "max_hp", "stamina", "size"] },
  );

/** @param {Card} card @param {Form} form */
const isOwn = (card, form) =>
  "who" in aimedAt(form, [card]) &&
  !GM_ONLY.includes(form.verb) &&
  !["bosses", "odds"].includes(form.topic) &&
  (form.verb === "revive") === (card.state === "dead");

const openSettings = () =>
  openDialog(t("tab.device"), (close) => [
    keepingAdvice(),
    h("h3", {}, t("pocket.offline")),
    versionLines(),
    button(t("pocket.whole-table"), () => {
      note({ alone: undefined });
      close();
    }),
  ]);

function recent() {
  const { answer } = loaded(
    "own log",
    view().entry,
    () => ask("log", { params: { limit: 8 } }),
    60,
  );
  /** @type {Entry[]} */
  const entries = answer?.ok ? answer.entries.toReversed() : [];
  const item = (/** @type {Entry} */ entry) =>
    h("p.event", { class: entry.status !== "applied" && entry.status }, said(entry));
  return panel(
    t("pocket.lately"),
    h("div.history", {}, entries.map(item)),
    button([icon("scroll-text"), t("pocket.whole-history")], () => goTo("history")),
  );
}

/** @param {Card} card @param {string} verb @param {string} title */
function openHit(card, verb, title) {
  const values = usualHit(verb);
  openDraft(title, ({ answer }) => hitForm(cardAt(keyOf(card)) ?? card, values, answer));
}

/** @param {Card} card */
function actions(card) {
  const next = (/** @type {string} */ step) => () => tap({ verb: "next", args: { step } });
  const [hit, amount] = [t("pocket.take-hit"), t("pocket.amount")];
  const condition = () =>
    openForm(
      { verb: "condition", args: { who: [card.name] } },
      { only: ["condition", "rounds", "remove"] },
    );
  const others = () =>
    openDialog(
      t("pocket.all-actions"),
      (close) => formMenu((form) => isOwn(card, form), [card], close),
      "roomy",
    );
  return h(
    "div.own-actions",
    {},
    card.state !== "dead" && [
      button([icon("swords"), hit], () => openHit(card, "hit", hit), "primary.wide"),
      button(amount, () => openHit(card, "heal", amount)),
      button(t("pocket.condition"), condition),
      button(t("pocket.next-round"), next("round")),
      button(t("pocket.next-scene"), next("scene")),
      formOf("wait") && button(t("pocket.rest"), openRest),
      button(t("pocket.edit-sheet"), () => openOwnEditor(card)),
    ],
    storyButton(card, card.state === "dead" ? "strong.wide" : "wide"),
    button(t("pocket.all-actions"), others, "wide"),
  );
}

function draw() {
  const { characters, redo } = view();
  const card = cardAt(`${notes().alone}`) ?? characters.find((each) => !each.npc) ?? characters[0];
  const settings = button([icon("smartphone"), t("tab.device")], openSettings);
  if (!card)
    return panel(
      t("pocket.own-character"),
      hint(redo ?? t("pocket.no-character")),
      h(
        "div.chips",
        {},
        redo && button(t("pocket.bring-back"), () => tap({ verb: "redo" }), "primary"),
        button(t("pocket.make-character"), openAdding, redo ? "" : "primary"),
        button(t("pocket.whole-history"), () => goTo("history")),
        settings,
      ),
    );
  const result = state.result?.entry === view().entry && state.result;
  return h(
    "div.alone",
    {},
    h(
      "section.panel.own",
      { "aria-label": t("own-sheet") },
      h("header", {}, token(card), h("h2", {}, card.name), undoAndRedo(card)),
      vitals(card),
      actions(card),
      needs(card),
      questionList(questionsOn(card)),
    ),
    result && panel(t("result"), account(result)),
    panel(t("whole-sheet"), particulars(card)),
    recent(),
    settings,
  );
}

/** @type {Screen} */
const SHEET = { name: "alone", load: () => ({ draw }) };
/** @type {Screen} */
const HISTORY = {
  name: "own-history",
  load: async () => {
    const history = await import("../screens/history.js");
    const back = () =>
      button([icon("arrow-left"), t("pocket.back")], () => goTo("table"), "way-back");
    return { draw: () => [back(), history.draw()] };
  },
};

export const screen = () => (state.place.screen === "history" ? HISTORY : SHEET);
