// The screen about this device: who looks at it, how its campaigns are kept, its version.

import { button, hint, panel } from "../components/controls.js";
import { h } from "../components/dom.js";
import { goTo } from "../state/navigation.js";
import { keyOf } from "../state/roster.js";
import { state, view } from "../state/store.js";
import { lang, t } from "../state/words.js";
import { showPlayersView } from "../transport/worker.js";
import { RELEASE, VERSION } from "./engine/build.js";
import { isInstalled, keeping, note, notes, saveCopy } from "./keeping.js";
import { applyUpdate, offline } from "./updates.js";

/** @param {string} key @param {Record<string, unknown>} [details] */
const line = (key, details) => h("p", {}, t(`pocket.${key}`, details));

function install() {
  const { installPrompt } = keeping;
  keeping.installPrompt = null;
  return installPrompt.prompt();
}

export function keepingAdvice() {
  const { copied } = notes();
  const when =
    copied && new Date(copied).toLocaleString(lang, { dateStyle: "long", timeStyle: "short" });
  return [
    line(keeping.isPersistent ? "promised" : "not-promised"),
    !isInstalled() && [
      h("h3", {}, t("pocket.home-screen")),
      keeping.installPrompt
        ? button(t("pocket.install"), install)
        : h(
            "ul.ways-to-install",
            {},
            ["apple", "android", "computer"].map((kind) =>
              h("li", {}, t(`pocket.install.${kind}`)),
            ),
          ),
    ],
    !state.view?.demo && [
      h("h3", {}, t("pocket.copy")),
      line("copy-hint"),
      hint(when ? t("pocket.copied", { when }) : t("pocket.never-copied")),
      button(t("pocket.save-copy"), saveCopy, "primary"),
    ],
  ];
}

export const versionLines = () => [
  line(`offline.${offline.state}`),
  offline.update && [line("update-ready"), button(t("pocket.update"), applyUpdate)],
  hint(t("pocket.version", { release: RELEASE, build: VERSION.slice(0, 7) })),
];

function showPlayers() {
  state.toast = null;
  goTo("table");
  return showPlayersView(true);
}

/** @param {string} alone */
function showOnly(alone) {
  note({ alone });
  goTo("table");
}

export function draw() {
  const party = view().demo ? [] : view().characters.filter((card) => !card.npc);
  return h(
    "div.columns.device",
    {},
    panel(
      t("tab.players"),
      line("turn-hint"),
      button(t("pocket.turn"), showPlayers, "primary"),
      hint(t("pocket.own-phones")),
      party.length > 0 && [
        h("h3", {}, t("pocket.one-sheet")),
        hint(t("pocket.one-sheet-hint")),
        h(
          "div.chips",
          {},
          party.map((card) => button(card.name, () => showOnly(keyOf(card)))),
        ),
      ],
    ),
    panel(t("pocket.keeping"), keepingAdvice()),
    panel(t("pocket.offline"), versionLines()),
  );
}
