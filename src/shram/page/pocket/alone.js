// A player who keeps their own sheet: a campaign of one character, without the GM's tools.

/** @import { Card, Entry, Form } from "../types.js" */

import { account } from "../components/account.js";
import { button, hint, panel } from "../components/controls.js";
import { h } from "../components/dom.js";
import { aimedAt, openForm } from "../components/form.js";
import { GAMES } from "../games/index.js";
import { openEditor } from "../screens/editor/editor.js";
import { openRest } from "../screens/table/downtime.js";
import { needs } from "../screens/table/needs.js";
import { actionPanel } from "../screens/table/panel.js";
import { questionList } from "../screens/table/questions.js";
import { particulars, vitals } from "../screens/table/sheet.js";
import { stepButton } from "../screens/table/table.js";
import { next } from "../screens/table/turns.js";
import { formMenu } from "../screens/table/verbs.js";
import { checked, openDialog } from "../state/actions.js";
import { goTo } from "../state/navigation.js";
import { panel as drafting } from "../state/panel.js";
import { cardAt, formOf, keyOf, questionsOn } from "../state/roster.js";
import { ask, loaded } from "../state/session.js";
import { state, view } from "../state/store.js";
import { said, t } from "../state/words.js";
import { keepingAdvice, versionLines } from "./device.js";
import { note, noteOn, notes } from "./keeping.js";

// In place of a key, until the character is made.
const FIRST = "first";
const GM_ONLY = ["hide", "reveal", "remove", "bench", "side", "template", "initiative", "hit"];

export const isAlone = () => Boolean(notes().alone);

let making = false;

/** @param {string} game */
async function begin(game) {
  if (making) return;
  making = true;
  const answer = checked(await ask("shelf/create", { json: { game, title: t("own-sheet") } }));
  making = false;
  if (!answer.ok) return;
  noteOn(answer.campaign.name, { alone: FIRST });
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
    { title: t("pocket.own-character"), only: ["name", "max_hp", "stamina"] },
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
  return panel(t("just-happened"), h("div.history", {}, entries.map(item)));
}

/** @param {Card} card */
function actions(card) {
  const aim = (/** @type {string} */ mode) => () => {
    state.selected = [keyOf(card)];
    drafting().mode = mode;
  };
  const others = () =>
    openDialog(
      t("all-actions"),
      (close) => formMenu((form) => isOwn(card, form), [card], close),
      "roomy",
    );
  return h(
    "div.own-actions",
    {},
    card.state !== "dead" && [
      button(t("pocket.take-hit"), aim("hit"), "primary"),
      button(t("pocket.amount"), aim("amount")),
      button(t("mode.condition"), aim("condition")),
      button(t("next-round"), () => next("round")),
      formOf("wait") && button(t("rest"), openRest),
    ],
    button(t("pocket.edit-sheet"), () => openEditor({ card })),
    button(t("all-actions"), others),
  );
}

export function draw() {
  const card = cardAt(`${notes().alone}`) ?? view().characters.find((each) => !each.npc);
  const steps = h("div.chips", {}, stepButton("undo"), stepButton("redo"));
  const settings = button(t("tab.device"), openSettings);
  if (!card)
    return panel(
      t("pocket.own-character"),
      hint(t("pocket.no-character")),
      h("div.chips", {}, button(t("pocket.make-character"), openAdding, "primary"), settings),
    );
  const result = state.result?.entry === view().entry && state.result;
  return h(
    "div.alone.one-target",
    {},
    h(
      "section.panel.own",
      { "aria-label": t("own-sheet") },
      h("header", {}, h("h2", {}, card.name), steps),
      vitals(card),
      actions(card),
      needs(card),
      questionList(questionsOn(card)),
    ),
    actionPanel(),
    result && panel(t("result"), account(result)),
    panel(t("whole-sheet"), particulars(card)),
    recent(),
    settings,
  );
}
