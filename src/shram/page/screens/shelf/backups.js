// Going back to a backup: one that Shram has kept, or a file.

/** @import { Answer } from "../../types.js" */
/** @import { Campaign } from "./campaigns.js" */

import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openAction, pending } from "../../components/listing.js";
import { checked, openDialog, toast } from "../../state/actions.js";
import { ask, loadedOnce, newId } from "../../state/session.js";
import { state } from "../../state/store.js";
import { t } from "../../state/words.js";
import { about, bringIn, enter, noteChange, shelved, titleOf } from "./campaigns.js";

/** @typedef {{backup: string, text: string}} Backup */

/**
 * What going back would do to the history, which the GM reads before agreeing.
 * @param {{consequences: string[], another_campaign: boolean}} preview
 */
const consequences = (preview) =>
  preview.consequences.map((text, place) =>
    h(preview.another_campaign && !place ? "p.warning" : "p", {}, text),
  );

/**
 * @param {string} source What the campaign goes back to, in words. @param {any} preview
 * @param {() => Promise<Answer<any>>} restore @param {() => void} done
 */
const confirmRestoring = (source, preview, restore, done) =>
  openAction(
    t("backups.confirm-title"),
    t("backups.restore"),
    () => [h("p", {}, h("b", {}, source)), consequences(preview), h("p", {}, t("backups.confirm"))],
    async () => {
      const answer = await restore();
      if (answer.ok) {
        done();
        noteChange();
        state.result = null;
        toast(t("backups.restored", answer));
      }
      return answer;
    },
  );

/** @param {Campaign} [campaign] One on the shelf; or else the one that is open. */
export function openBackups(campaign) {
  const [opening, name] = [newId(), campaign?.name];
  const [list, restore] = campaign
    ? ["shelf/backups", "shelf/restore"]
    : ["backups", "backups/restore"];
  const title = campaign ? t("backups.of", { title: titleOf(campaign) }) : t("backups.title");
  let checking = false;
  openDialog(title, (close) => {
    const { answer, busy } = loadedOnce("backups", opening, () => ask(list, { params: { name } }));
    if (busy || !answer?.ok) return pending(busy ? null : answer);
    const choose = async (/** @type {Backup} */ { backup, text }) => {
      const send = (preview = false) =>
        ask(restore, { json: { name, backup }, params: { preview } });
      checking = true;
      const preview = checked(await send(true));
      checking = false;
      if (preview.ok) confirmRestoring(text, preview, send, close);
    };
    const pick = (/** @type {Backup} */ backup) =>
      button(h("b", {}, backup.text), () => choose(backup), "item", { disabled: checking });
    return [
      answer.trouble && h("p.warning", {}, answer.trouble),
      hint(t(answer.backups.length ? "backups.pick" : "backups.none")),
      h("div.stack", {}, answer.backups.map(pick)),
    ];
  });
}

/** A campaign's file, which may take the open campaign's place or stand beside it. @param {File} bytes */
export function offerRestoring(bytes) {
  const opening = newId();
  const send = (/** @type {string} */ operation, preview = false) =>
    ask(operation, { bytes, params: { name: bytes.name, preview } });
  let adding = false;
  const add = async () => {
    adding = true;
    adding = checked(enter(await bringIn(bytes))).ok;
  };
  openDialog(t("backups.file-title"), (close) => {
    const { answer, busy } = loadedOnce("backup file", opening, () => send("backups/upload", true));
    if (busy || !answer?.ok) return pending(busy ? null : answer);
    const title = answer.campaign.title ?? bytes.name;
    /** @param {string} key @param {() => unknown} act */
    const way = (key, act) =>
      button(
        [h("b", {}, t(`backups.${key}`)), h("small", {}, t(`backups.${key}-hint`))],
        act,
        "item",
        {
          disabled: adding,
        },
      );
    return [
      h("p", {}, h("b", {}, title)),
      about({ ...answer.campaign, changed: null }),
      h(
        "div.stack",
        {},
        shelved().campaigns && way("beside", add),
        !state.view?.demo &&
          way("instead", () =>
            confirmRestoring(title, answer, () => send("backups/upload"), close),
          ),
      ),
    ];
  });
}
