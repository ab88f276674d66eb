// The whole page, from the state.

/** @import { Child } from "../components/dom.js" */
/** @import { Dialog } from "../state/store.js" */
/** @import { Module, Screen } from "./index.js" */

import { button, hint, iconButton } from "../components/controls.js";
import { h } from "../components/dom.js";
import { icon } from "../components/icon.js";
import { closeDialog } from "../state/actions.js";
import { ask, loadedOnce } from "../state/session.js";
import { redraw, state } from "../state/store.js";
import { lang, t } from "../state/words.js";
import { transport } from "../transport/index.js";
import { edition } from "./edition.js";
import { groupTabs, topBar } from "./frame.js";
import { FIRST, SCREENS } from "./index.js";
import { announcePlayersChange } from "./player/own-change.js";
import { resultToast } from "./table/result.js";

/** @type {Screen} */
const PLAYER = { name: "player", load: () => import("./player.js") };
/** @type {Map<string, Module | "loading" | "failed">} */
const modules = new Map();

/** @param {Screen} screen @returns {Child} */
function content({ name, load }) {
  if (!modules.has(name)) {
    const given = load();
    modules.set(name, given instanceof Promise ? "loading" : given);
    Promise.resolve(given)
      .catch(() => /** @type {const} */ ("failed"))
      .then((module) => modules.set(name, module))
      .then(redraw);
  }
  const module = modules.get(name);
  if (module !== "failed") return typeof module === "object" && module.draw();
  // A browser never retries a failed import, so only a reload helps.
  return [hint(t("not-loaded")), button(t("reload"), () => location.reload())];
}

/** @returns {Child} */
function body() {
  const { view, trouble, place } = state;
  if (trouble?.code === "unauthorized")
    return [
      topBar(),
      h(
        "main.welcome",
        {},
        h("h2", {}, t("locked")),
        hint(trouble.key?.includes(".") ? trouble.message : t("locked-hint")),
      ),
    ];
  // A campaign that cannot be read must not hide the shelf that restores it.
  if (!view && trouble && trouble.code !== "offline" && transport.shelf.isOffered())
    return [topBar(), h("main.welcome", {}, content(FIRST))];
  if (!view) return h("p.loading", {}, "Shram…");
  if (!view.game)
    return [
      topBar(),
      h("main.welcome", {}, view.role === "gm" && [content(FIRST), edition.offers()]),
    ];
  const { answer } = loadedOnce("forms", view.stamp, () => ask("forms"));
  if (answer?.ok) state.forms = answer.forms;
  if (!state.forms.length && !answer?.ok)
    return h("p.loading", {}, answer?.error.message || "Shram…");
  announcePlayersChange();
  const only = edition.only();
  if (only) return [topBar(), h(`main.page-${only.name}`, { key: only.name }, content(only))];
  const offered = view.role === "gm" ? SCREENS.filter(({ when }) => when?.() ?? true) : [];
  const screen = offered.find(({ name }) => name === place.screen) ?? offered[0] ?? PLAYER;
  return [
    topBar(offered, screen.name),
    groupTabs(offered, screen.name),
    h(`main.page-${screen.name}`, { key: screen.name }, content(screen)),
  ];
}

/** It is drawn inside the top dialog, which would cover it, and so outlasts one that closes. */
function toast() {
  const { toast: shown } = state;
  const text = shown && (shown.kind === "done" ? resultToast() : shown.content);
  return h("div", { role: "status" }, text && h(`div.toast.${shown?.kind}`, {}, text));
}

/** @param {Dialog} dialog @param {number} place */
function dialog({ id, title, draw, kind }, place) {
  const close = () => closeDialog(id);
  const name = typeof title === "string" ? title : title();
  return h(
    `dialog.${kind}`,
    {
      key: id,
      "aria-label": name,
      mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      // A stray tap beside a form must not lose what is in it.
      closedby: kind.includes("draft") ? null : "any",
      oncancel: close,
      onclose: close,
    },
    h("header", {}, h("h2", {}, name), iconButton(icon("x"), t("close"), close)),
    draw(close),
    place === state.dialogs.length - 1 && toast(),
  );
}

export function app() {
  if (!lang) return h("p.loading", {}, "Shram…");
  if (edition.replacement()) return edition.replacement();
  const { trouble } = state;
  const lost = trouble && trouble.code !== "unauthorized";
  return [
    lost && h("div.connection", { role: "alert" }, trouble.message || t("offline")),
    edition.notices(),
    h("div", { class: lost && "stale" }, body()),
    state.dialogs.map(dialog),
    !state.dialogs.length && toast(),
  ];
}
