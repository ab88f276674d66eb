// Shortcuts go by the key's place, so they work on the Russian layout too.

import { h, handle } from "../../components/dom.js";
import { game } from "../../games/index.js";
import { openDialog, tap } from "../../state/actions.js";
import { panel } from "../../state/panel.js";
import { deselect, numbered, targets, toggle } from "../../state/roster.js";
import { isGm, state } from "../../state/store.js";
import { t } from "../../state/words.js";
import { edition } from "../edition.js";
import { openAdding } from "./adding.js";
import { moveOn, next } from "./turns.js";
import { openActions } from "./verbs.js";

const SHOWN = Object.entries({
  target: "1 … 9",
  outcome: "Q W E R T Y",
  type: "Z X C",
  amount: "D",
  apply: "Enter",
  deselect: "Esc",
  turn: "N",
  round: "Shift N",
  undo: "Ctrl Z",
  redo: "Ctrl Y",
  add: "A",
  menu: "M",
  bar: "/",
});

export const showKeys = () =>
  openDialog(t("keys"), () =>
    h(
      "dl.keys",
      {},
      SHOWN.map(([what, keys]) => [h("dt", {}, keys), h("dd", {}, t(`key.${what}`))]),
    ),
  );

/** Enter presses a button only if Tab led there, and never one that was merely clicked last. */
let tabbed = false;

/** What the key does, or nothing if it is the browser's. @param {KeyboardEvent} event */
function actionFor(event) {
  const { code, key, shiftKey: shift } = event;
  const target = event.target instanceof Element ? event.target : document.body;
  const typing = target.matches("input, select, textarea");
  const aiming = targets().length > 0;
  if (key === "Enter") {
    const elsewhere = typing ? !target.closest(".hit") : tabbed;
    return !elsewhere && (() => aiming && panel().actions[0]?.draft.apply());
  }
  // Space would press the button that was clicked last, and take another turn.
  if (key === " " && !tabbed && target instanceof HTMLButtonElement) return () => target.blur();
  if (key === "Escape") return deselect;
  if (typing || event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    const verb = { KeyZ: shift ? "redo" : "undo", KeyY: "redo" }[code];
    return verb && (() => tap({ verb }));
  }
  if (key === "?") return showKeys;
  const card = numbered()[Number(code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1]) - 1];
  if (card && !shift) return () => toggle(card);
  return (
    (aiming && panel().mode === "hit" && game().key(code)) ||
    {
      KeyN: shift ? () => next("round") : moveOn,
      KeyA: openAdding,
      KeyD: () => aiming && Object.assign(panel(), { mode: "amount" }),
      KeyM: openActions,
      Slash: () => document.getElementById("command")?.focus(),
    }[code]
  );
}

export function listenToKeys() {
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") tabbed = true;
    const atTable = isGm() && state.forms.length && state.place.screen === "table";
    if (!atTable || state.dialogs.length || edition.only()) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    tabbed = false;
    if (!event.repeat) handle(() => action(), event);
  });
}
