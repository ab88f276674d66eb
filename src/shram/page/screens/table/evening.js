// Naming the scene and the evening, and offering the next evening after a long pause.

/** @import { Args, Entry } from "../../types.js" */

import { differs } from "../../components/account.js";
import { button, focusIfKeyboard, form, textField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { filled } from "../../components/fields.js";
import { openDialog, tap } from "../../state/actions.js";
import { recall, remember } from "../../state/memory.js";
import { command, loadedOnce } from "../../state/session.js";
import { view } from "../../state/store.js";
import { said, t } from "../../state/words.js";

const LONG_PAUSE = 6 * 60 * 60 * 1000;
const [SEARCHED, RECALLED] = [100, 3];

/**
 * @param {string} heading @param {string} verb @param {Args} args
 * @param {string | null} [was] Today's title. Left out, the command needs none.
 */
function askTitle(heading, verb, args, was) {
  let title = was ?? "";
  openDialog(heading, (close) => {
    const isReady = was === undefined || !["", was].includes(title.trim());
    return form(
      async () => isReady && (await tap({ verb, args: filled({ ...args, title }) })) && close(),
      textField(t("journal.title"), title, (typed) => (title = typed), {
        placeholder: was === undefined ? t("journal.title-optional") : null,
        autocapitalize: "sentences",
        mounted: focusIfKeyboard,
      }),
      h(
        "footer",
        {},
        button(t("cancel"), close),
        h("button.primary", { type: "submit", disabled: !isReady }, t("apply")),
      ),
    );
  });
}

export const nameScene = () =>
  askTitle(t("journal.name-scene"), "scene", {}, view().table.scene_title);
export const nameEvening = () =>
  askTitle(t("journal.name-evening"), "evening", { this: true }, view().table.evening_title);
export const beginEvening = () => askTitle(t("journal.new-evening"), "evening", {});

/** Play, as against preparation. The table may be in players' sight, so no secret line. @param {Entry} entry */
const isPlay = ({ kind, undone, line, public: isPublic, changes = [] }) =>
  kind === "command" &&
  !undone &&
  (line ? isPublic : changes.some((each) => each.before && each.after && differs(each)));

export function nextEveningOffer() {
  const { entry_at: at, campaign, table, archived } = view();
  const declined = `same evening ${campaign}`;
  if (!at || archived || Date.now() - Date.parse(at) < LONG_PAUSE || recall(declined) === at)
    return null;
  const args = { evening: table.evening, limit: SEARCHED };
  const { answer } = loadedOnce("last evening", [args, at], () => command({ verb: "log", args }));
  /** @type {Entry[]} */
  const last = answer?.ok ? answer.entries.filter(isPlay).slice(-RECALLED) : [];
  // An evening in which nothing has been played yet is the one that is about to begin.
  if (!last.length) return null;
  const title = [t("journal.last-time"), table.evening_title].filter(Boolean).join(": ");
  return h(
    "section.panel",
    { "aria-label": t("journal.last-time") },
    h("h2", {}, title),
    last.map((entry) => h("p.event", {}, entry.line ?? said(entry))),
    h(
      "div.chips",
      {},
      button(
        t("journal.begin", { evening: table.evening + 1 }),
        () => tap({ verb: "evening" }),
        "small.strong",
      ),
      button(t("journal.go-on"), () => remember(declined, at), "small.quiet"),
    ),
  );
}
