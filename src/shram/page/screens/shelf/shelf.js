// The shelf of campaigns, and the first screen: open one, start one, or try a demo.

/** @import { Campaign } from "./campaigns.js" */

import { button, hint, panel, textField } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { filePicker } from "../../components/files.js";
import { listed, listing, moreButton, openAction, pending } from "../../components/listing.js";
import { GAMES } from "../../games/index.js";
import { checked, give, toast } from "../../state/actions.js";
import { ask } from "../../state/session.js";
import { state } from "../../state/store.js";
import { t } from "../../state/words.js";
import { edition } from "../edition.js";
import { openBackups } from "./backups.js";
import { about, bringIn, change, enter, make, openDemo, shelved, titleOf } from "./campaigns.js";
import { openCreation } from "./creating.js";

await useStyles(new URL("shelf.css", import.meta.url));

const LONGEST_TITLE = 80;

/** A title that fits and that no campaign has yet. @param {Campaign} campaign @param {Campaign[]} all */
function copyTitle(campaign, all) {
  for (let number = 1; ; number++) {
    const key = number > 1 ? "shelf.numbered-copy" : "shelf.copy-of";
    const room = LONGEST_TITLE - t(key, { title: "", number }).length;
    const title = t(key, { title: [...titleOf(campaign)].slice(0, room).join("").trim(), number });
    if (!all.some((each) => each.title === title)) return title;
  }
}

/** @param {Campaign} campaign @param {Campaign[]} all */
function openCopying(campaign, all) {
  let title = copyTitle(campaign, all);
  openAction(
    t("listing.copy"),
    t("listing.copy"),
    () => [textField(t("shelf.title"), title, (now) => (title = now)), hint(t("shelf.copy-hint"))],
    () => make("copy", { name: campaign.name, title }),
  );
}

function openRenaming() {
  let title = state.view?.title ?? "";
  openAction(
    t("shelf.rename"),
    t("apply"),
    () => textField(t("shelf.title"), title, (now) => (title = now), { required: true }),
    () => give({ verb: "title", args: { text: title } }),
  );
}

/** @param {Campaign} campaign */
async function putAway(campaign) {
  const answer = checked(await change("put-away", { name: campaign.name }));
  if (answer.ok) toast(t("shelf.put-away-done"));
}

/** @param {Campaign} campaign @param {Campaign[]} all */
function row(campaign, all) {
  const { name, trouble, put_away: isAway } = campaign;
  const title = titleOf(campaign);
  const isOpen = !state.view?.demo && name === state.view?.campaign;
  const hasTwin = all.some((each) => each !== campaign && titleOf(each) === title);
  const main = trouble
    ? button(t("backups.go-back"), () => openBackups(campaign))
    : isAway
      ? button(t("shelf.bring-back"), async () => checked(await change("bring-back", { name })))
      : button(
          t("shelf.open"),
          async () => checked(enter(await change("open", { name }))),
          "strong",
        );
  return listed(
    title,
    [
      isOpen && h("small.origin.house", {}, t("shelf.is-open")),
      isAway && h("small.origin", {}, t("shelf.is-away")),
      trouble
        ? h("p.warning", {}, campaign.removed ? trouble : t("shelf.unreadable"))
        : about(campaign, hasTwin),
      hasTwin && hint(t("shelf.twin", { name })),
    ],
    [
      main,
      moreButton(title, [
        isOpen && [t("shelf.rename"), openRenaming],
        !trouble && [t("listing.copy"), () => openCopying(campaign, all)],
        [t("backups.go-back"), () => openBackups(campaign)],
        !isAway && [t("shelf.put-away"), () => putAway(campaign)],
      ]),
    ],
    name,
  );
}

/** @param {File} bytes */
async function upload(bytes) {
  checked(enter(await bringIn(bytes)));
}

/** Without the shelf, the file becomes the one campaign. @param {File} bytes */
async function restoreOnly(bytes) {
  checked(await ask("backups/upload", { bytes, params: { name: bytes.name } }));
}

/** @param {Campaign[]} campaigns */
function campaignList(campaigns) {
  // The open campaign stays in sight even when it is archived.
  const away = campaigns.filter((each) => each.put_away && each.name !== state.view?.campaign);
  const rowOf = (/** @type {Campaign} */ each) => row(each, campaigns);
  return listing(
    t("tab.shelf"),
    filePicker(t("shelf.from-file"), "", upload),
    !campaigns.length && hint(t("shelf.none")),
    campaigns.filter((each) => !away.includes(each)).map(rowOf),
    away.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("shelf.away", { count: away.length })),
        hint(t("shelf.away-hint")),
        away.map(rowOf),
      ),
  );
}

/** @param {string} game @param {Campaign[] | null} campaigns Null where there is no shelf. */
const offer = (game, campaigns) =>
  panel(
    t(`game.${game}`),
    h("p", {}, t(`about.${game}`)),
    h(
      "div.chips",
      {},
      button(t("create"), () => openCreation(game, campaigns), campaigns?.length ? "" : "strong"),
      button(t("try-demo"), () => openDemo(game, Boolean(campaigns)), "quiet"),
    ),
  );

export function draw() {
  const { campaigns, answer } = shelved();
  if (campaigns === undefined) return pending(answer);
  if (!campaigns && state.view?.game) return panel(t("tab.shelf"), hint(t("shelf.one-campaign")));
  const list = campaigns && campaignList(campaigns);
  const isFirst = !campaigns?.length;
  return h(
    "div.shelf.stack",
    {},
    !isFirst && list,
    h("h2", {}, t(isFirst ? "welcome" : "shelf.new")),
    isFirst && hint(t("shelf.welcome-hint")),
    h(
      "div.columns",
      {},
      Object.keys(GAMES).map((game) => offer(game, campaigns)),
    ),
    isFirst && list,
    !campaigns && panel(t("shelf.have-backup"), filePicker(t("shelf.from-file"), "", restoreOnly)),
    state.view?.game && edition.offers(),
  );
}
