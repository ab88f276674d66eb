// Links for players, the shared screen and the GM's other devices.

/** @import { Child } from "../components/dom.js" */
/** @import { Args } from "../types.js" */

import { button, checkField, hint, panel } from "../components/controls.js";
import { h, useStyles } from "../components/dom.js";
import { icon } from "../components/icon.js";
import { token } from "../components/token.js";
import { checked } from "../state/actions.js";
import { command } from "../state/session.js";
import { view } from "../state/store.js";
import { t } from "../state/words.js";
import { showLink } from "./link.js";
import { networkPanel } from "./network.js";

await useStyles(new URL("links.css", import.meta.url));

/** @param {Args} args */
const link = async (args) => checked(await command({ verb: "link", args }));

/**
 * @param {Child} sign @param {string} title @param {Args} args
 * @param {boolean | undefined} linked @param {string} [about]
 */
function row(sign, title, args, linked, about = t(linked ? "links.given" : "links.not-given")) {
  const open = async () => {
    const answer = await link(args);
    if (answer.ok) showLink(title, answer);
  };
  return h(
    "div.link-row",
    { role: "group", "aria-label": title },
    sign,
    h("div.link-name", {}, h("b", {}, title), hint(about)),
    h(
      "div.chips",
      {},
      linked &&
        args.who &&
        checkField(t("trusted"), view().trusted?.includes(title), (on) =>
          link({ ...args, [on ? "trusted" : "untrusted"]: true }),
        ),
      linked && !args.gm && button(t("revoke"), () => link({ ...args, revoke: true }), "quiet"),
      button(t(linked ? "show-link" : "give-link"), open, linked ? "" : "strong"),
    ),
  );
}

export function draw() {
  const { characters, linked, spectator_linked: shared } = view();
  const party = characters.filter((card) => !card.npc);
  return h(
    "div.links",
    {},
    panel(
      t("tab.players"),
      hint(t(party.length ? "links-hint" : "links.no-party")),
      party.map((card) =>
        row(token(card), card.name, { who: card.name }, linked?.includes(card.name)),
      ),
      Boolean(linked?.length) && hint(t("trusted-hint")),
    ),
    panel(
      t("links.other-screens"),
      row(icon("tv"), t("spectator"), { spectator: true }, shared, t("links.shared-hint")),
      row(icon("key-round"), t("gm-elsewhere"), { gm: true }, true, t("links.gm-hint")),
    ),
    networkPanel(),
  );
}
