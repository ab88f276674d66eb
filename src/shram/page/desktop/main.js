// Starts the page of Shram.exe, which has no terminal to let phones join or to close the table.

import { button, hint, iconButton } from "../components/controls.js";
import { h } from "../components/dom.js";
import { edition } from "../screens/edition.js";
import { lookAgain } from "../screens/network.js";
import { checked, openDialog } from "../state/actions.js";
import { ask } from "../state/session.js";
import { isGm, state } from "../state/store.js";
import { t } from "../state/words.js";
import { transport } from "../transport/index.js";

// A GM's phone has one campaign's link, and not the shelf's.
const isOwner = () => isGm() && transport.shelf.isOffered();

let closed = false;

async function closeTable() {
  closed = checked(await ask("shelf/close", { json: {} })).ok;
  state.dialogs = [];
}

const confirmClosing = () =>
  openDialog(t("desktop.close"), (close) => [
    h("p", {}, t("desktop.close-hint")),
    h(
      "div.chips",
      {},
      button(t("desktop.close"), closeTable, "primary"),
      button(t("desktop.stay"), close),
    ),
  ]);

/** @param {boolean} join */
async function letPhones(join) {
  checked(await ask("shelf/phones", { json: { join } }));
  lookAgain();
}

/** @param {string} name */
function takeFromAddress(name) {
  const address = new URL(location.href);
  const value = address.searchParams.get(name);
  address.searchParams.delete(name);
  if (value) history.replaceState(null, "", address);
  return value;
}

/** A file that was dropped on the program is named in the address. */
async function openDropped() {
  const copied = takeFromAddress("copied");
  const name = copied ?? takeFromAddress("open");
  if (name) {
    const answer = checked(await ask("shelf/open", { json: { name } }));
    if (!answer.ok) return;
    // Entering loads the page again.
    if (copied) sessionStorage.setItem("copied", name);
    transport.shelf.enter(answer.token);
  } else if (sessionStorage.getItem("copied")) {
    sessionStorage.removeItem("copied");
    openDialog("Shram", (close) => [
      h("p", {}, t("desktop.copied")),
      h("div.chips", {}, button(t("desktop.understood"), close, "primary")),
    ]);
  }
}

let begun = false;

edition.notices = () => {
  if (!begun && (state.view || state.trouble)) {
    begun = true;
    setTimeout(openDropped);
  }
  return null;
};
edition.replacement = () =>
  closed && h("main.welcome", {}, h("h2", {}, t("desktop.closed")), hint(t("desktop.closed-hint")));
edition.controls = () => isOwner() && iconButton("✕", t("desktop.close"), confirmClosing);
edition.phones = ({ lan }) =>
  isOwner() && [
    !lan && hint(t("desktop.let-join-hint")),
    h(
      "div.chips",
      {},
      button(
        t(`desktop.${lan ? "shut-out" : "let-join"}`),
        () => letPhones(!lan),
        lan ? "" : "primary",
      ),
    ),
  ];
await import("../main.js");
