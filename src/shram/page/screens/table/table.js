// The GM's table.

/** @import { Child } from "../../components/dom.js" */

import { button, hint, iconButton } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { icon } from "../../components/icon.js";
import { tap } from "../../state/actions.js";
import { isPhone } from "../../state/appearance.js";
import { goTo } from "../../state/navigation.js";
import { present } from "../../state/roster.js";
import { view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { openEditor } from "../editor/editor.js";
import { clock } from "../frame.js";
import { lostTablesNotice } from "../rules/lost-tables.js";
import { actingPanel, actorsName } from "./acting.js";
import { openAdding } from "./adding.js";
import { commandBar } from "./bar.js";
import { cards } from "./cards.js";
import { danger } from "./danger.js";
import { openRest } from "./downtime.js";
import { nextEveningOffer } from "./evening.js";
import { showKeys } from "./keys.js";
import { openTableMenu } from "./menus.js";
import { actionPanel } from "./panel.js";
import { raised, resultPanel } from "./result.js";
import { openSheet } from "./sheet.js";
import { dueStep, moveOn, next } from "./turns.js";
import { menuItem } from "./verbs.js";
import { clearAnswered, openWaiting, waitingCount, waitingList } from "./waiting.js";

/** @param {"undo" | "redo"} verb */
export const stepButton = (verb) =>
  button(verb === "undo" ? icon("undo-2") : icon("redo-2"), () => tap({ verb }), "step.sign", {
    "aria-label": t(verb),
    disabled: !view()[verb],
    title: [t(verb), view()[verb]].filter(Boolean).join(": "),
  });

/** @param {Child} sign @param {string} label @param {() => unknown} act */
const tool = (sign, label, act) => button(sign, act, "sign", { "aria-label": label, title: label });

/** A longer name would crowd the other buttons out. */
const LONGEST_NEXT_NAME = 16;

function onward() {
  const step = dueStep(view());
  const names = step === "next-turn" ? actorsName(view().up_next ?? []) : "";
  const text = names && names.length <= LONGEST_NEXT_NAME ? t("up-next", { names }) : t(step);
  return button([text, !isPhone() && icon("chevron-right")], moveOn, "strong.onward", {
    title: t(step),
  });
}

function toolbar() {
  const count = waitingCount();
  const [add, more] = [
    tool(icon("plus"), t("add"), openAdding),
    tool(icon("ellipsis"), t("more"), openTableMenu),
  ];
  const waiting = button(
    [icon("flag"), h(count ? "span.count" : "span.none", {}, count)],
    openWaiting,
    "flag",
    { "aria-label": t("prompts", { count }) },
  );
  if (isPhone()) return h("div.toolbar", {}, stepButton("undo"), waiting, add, more, onward());
  return h(
    "div.toolbar",
    {},
    clock(),
    danger(),
    stepButton("undo"),
    stepButton("redo"),
    add,
    tool(icon("tent"), t("rest"), openRest),
    tool(icon("chevrons-right"), t("next-round"), () => next("round")),
    more,
    onward(),
  );
}

function bench() {
  const absent = view().characters.filter((card) => card.benched);
  return (
    absent.length > 0 &&
    h(
      "div.chips.bench",
      {},
      h("span.hint", {}, t("benched")),
      absent.map((card) => button(card.name, () => openSheet(card), "small")),
    )
  );
}

const empty = () =>
  h(
    "div.panel.empty",
    {},
    h("p", {}, t("empty-table")),
    h(
      "div.menu",
      {},
      menuItem(t("new-character"), "", () => openEditor()),
      menuItem(t("import-title"), "", () => goTo("files")),
    ),
  );

/** The result and what waits each have a box of their own, so that neither moves the other. */
function aside() {
  const aiming = actionPanel();
  if (isPhone()) return aiming ?? resultPanel() ?? actingPanel();
  if (aiming) clearAnswered();
  const count = waitingCount();
  if (aiming)
    return [
      actingPanel(),
      aiming,
      count > 0 && button([icon("flag"), t("prompts", { count })], openWaiting, "flag"),
    ];
  return [
    actingPanel(),
    resultPanel() ?? h("section.panel.result", {}, hint(t("pick-row"))),
    h(
      "section.panel.pending",
      { "aria-label": t("waiting") },
      h("header", {}, h("h2", {}, t("prompts", { count }))),
      h("div.scroll", { tabindex: 0 }, waitingList(raised())),
    ),
  ];
}

export const draw = () =>
  h(
    "div.play",
    {},
    h(
      "div.board",
      {},
      toolbar(),
      nextEveningOffer(),
      view().characters.length ? cards(present(), (card) => card.state !== "dead") : empty(),
      bench(),
      lostTablesNotice(),
      isPhone()
        ? danger()
        : h("div.tools", {}, commandBar(), iconButton(icon("keyboard"), t("keys"), showKeys)),
    ),
    h("div.aside", {}, aside()),
  );
