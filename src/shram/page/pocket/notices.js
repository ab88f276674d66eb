// One line above the page, for what the device itself has to say.

/** @import { Child } from "../components/dom.js" */

import { button } from "../components/controls.js";
import { h } from "../components/dom.js";
import { openDialog } from "../state/actions.js";
import { recall, remember } from "../state/memory.js";
import { state } from "../state/store.js";
import { t } from "../state/words.js";
import { showPlayersView } from "../transport/worker.js";
import { keepingAdvice } from "./device.js";
import { declineCopy, isCopyDue, keeping, notes, requestPersistence, saveCopy } from "./keeping.js";
import { applyUpdate, fetchSite, offline } from "./updates.js";

const RECENT_PLAY_MS = 3 * 3600000;

let persistenceRequested = false;
let updateDeclined = false;
let failureSeen = false;

/** @param {string} key @param {Child[]} buttons */
const notice = (key, ...buttons) =>
  h("aside.from-device", { key }, h("p", {}, t(`pocket.${key}`)), h("div.chips", {}, buttons));

/** Some tables keep no turn order, so any play in the last hours counts. A rest ends it. */
function mayBeFighting() {
  const { view } = state;
  const { played = 0, ended } = notes();
  return Boolean(
    view?.game && !ended && (view.order?.length || Date.now() - played < RECENT_PLAY_MS),
  );
}

const confirmTurningBack = () =>
  openDialog(t("pocket.turn-back"), (close) => [
    h("p", {}, t("pocket.turn-back-hint")),
    h(
      "div.chips",
      {},
      button(t("pocket.turn-back-yes"), () => showPlayersView(false).then(close), "primary"),
    ),
  ]);

function warning() {
  const dismiss = () => remember("pocket warned", true);
  const explain = () => {
    dismiss();
    openDialog(t("pocket.keeping"), keepingAdvice);
  };
  return notice("may-clear", button(t("pocket.how-to-keep"), explain, "strong"));
}

export function notices() {
  const { view } = state;
  if (!view) return null;
  if (view.role !== "gm")
    return notice("turned", button(t("pocket.turn-back"), confirmTurningBack));
  const hasCampaign = view.game && !view.demo;
  if (hasCampaign && !persistenceRequested) {
    persistenceRequested = true;
    requestPersistence();
  }
  if (view.game && offline.state === "failed" && !failureSeen)
    return notice(
      "not-offline",
      button(t("pocket.try-again"), fetchSite),
      button(t("pocket.understood"), () => (failureSeen = true)),
    );
  if (hasCampaign && keeping.isPersistent === false && !recall("pocket warned")) return warning();
  if (hasCampaign && isCopyDue())
    return notice(
      "copy-due",
      button(t("pocket.save-copy"), saveCopy, "strong"),
      button(t("pocket.later"), declineCopy),
    );
  if (offline.update && !updateDeclined && !mayBeFighting())
    return notice(
      "update-ready",
      button(t("pocket.update"), applyUpdate, "strong"),
      button(t("pocket.later"), () => (updateDeclined = true)),
    );
  return null;
}
