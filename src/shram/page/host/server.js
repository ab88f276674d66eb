// What a host adds to the GM's screens: the link that is the key, the term, and leaving the host.

/** @import { Answer } from "../types.js" */
/** @import { TableFacts } from "../views.js" */

import { button, hint, panel, problem } from "../components/controls.js";
import { h } from "../components/dom.js";
import { copyText, save } from "../components/files.js";
import { topBar } from "../screens/frame.js";
import { showLink } from "../screens/link.js";
import { checked, openDialog, toast } from "../state/actions.js";
import { goTo } from "../state/navigation.js";
import { ask, command, download, loadedOnce } from "../state/session.js";
import { isGm, state } from "../state/store.js";
import { number, t } from "../state/words.js";
import { tokenAt } from "../transport/address.js";
import { forgetTable, keepTable, knownTables, linkTo, openTable } from "./tables.js";

const token = tokenAt(new URL(location.href)) ?? "";
// The host's own pages open a table through `?gm=`, so a bare link came from where it was saved.
const cameBySavedLink = Boolean(location.hash) && !location.search;

/** Asked again a second after a new entry, since the table has grown. @returns {Answer<TableFacts> | null} */
const facts = () =>
  loadedOnce(
    "hosted",
    [state.view?.title, state.view?.entry, state.place.screen],
    async () => {
      const answer = await ask("hosted");
      if (answer.ok)
        keepTable(token, { title: answer.title, game: answer.game, opened: Date.now() });
      if (answer.ok && cameBySavedLink) markSaved();
      return answer;
    },
    1000,
  ).answer;

const toTables = () => h("a", { href: "./" }, t("host.tables"));
const fileName = () => `${knownTables()[token]?.title || "shram"}`;
const markSaved = () => keepTable(token, { saved: true });

/** Stands in for the page when the address opens no table. The usual advice is about a home server. */
export function lockedOut() {
  const { trouble } = state;
  if (trouble?.code !== "unauthorized") return null;
  const usual = t(token ? "host.link-dead" : "host.no-link-here");
  const reason = trouble.key?.includes(".") ? trouble.message : usual;
  return [topBar(), h("main.hosted", {}, panel(t("locked"), h("p", {}, reason), toTables()))];
}

/** Every screen warns the GM of a nearly full table, or else of a link that is not saved yet. */
export function notices() {
  if (!isGm()) return null;
  const onTab = state.place.screen === "server";
  const table = facts();
  if (table?.ok && table.nearly_full && !onTab) {
    const sizes = { size: number(table.megabytes, 1), most: table.most_megabytes };
    return h(
      "div.host-notice",
      { role: "status" },
      h("span", {}, t("host.nearly-full", sizes)),
      button(t("host.what-to-do"), () => goTo("server"), "small"),
    );
  }
  const known = table?.ok && knownTables()[token];
  return (
    known &&
    !known.saved &&
    !onTab &&
    h(
      "aside.host-notice",
      { "aria-label": t("host.key") },
      h("span", {}, t("host.unsaved")),
      button(t("host.save-link"), () => goTo("server"), "small"),
    )
  );
}

function saveLink() {
  const text = `${t("host.link-file")}\r\n\r\n${linkTo(token)}\r\n`;
  save(new Blob(["\ufeff", text], { type: "text/plain" }), `${fileName()}.txt`);
  markSaved();
}

function copyLink() {
  const copied = copyText(linkTo(token));
  toast(t(copied ? "host.copied" : "not-copied"));
  if (copied) markSaved();
}

async function saveCampaign() {
  const answer = checked(await download("backup"));
  if (answer.ok) save(answer.blob, `${fileName()}.shram`);
}

/** @param {string} title @param {string} warning @param {() => unknown} act @param {boolean} [offerFile] */
const confirm = (title, warning, act, offerFile) =>
  openDialog(title, (close) => [
    h("p", {}, warning),
    h(
      "div.chips",
      {},
      button(t("host.keep"), close, "primary"),
      offerFile && button(t("host.download"), saveCampaign),
      button(title, act),
    ),
  ]);

async function replaceLink() {
  const answer = checked(await command({ verb: "link", args: { gm: true, revoke: true } }));
  if (!answer.ok) return;
  const known = { ...knownTables()[token], saved: false };
  forgetTable(token);
  keepTable(answer.token, known);
  openTable(answer.token);
}

/** @param {string} id */
async function deleteTable(id) {
  if (!checked(await ask("hosted/delete", { json: { id } })).ok) return;
  forgetTable(token);
  location.assign("./");
}

/** @param {TableFacts} table */
const keeping = ({
  id,
  megabytes,
  most_megabytes: most,
  nearly_full: nearlyFull,
  term_days: days,
}) =>
  panel(
    t("host.keeping"),
    nearlyFull && h("p.warning", {}, t("host.when-full")),
    h("p", {}, days ? t("host.term", { days }) : t("host.no-term")),
    hint(t("host.size", { size: number(megabytes, 1), most, id: id.slice(0, 8) })),
    h(
      "div.chips",
      {},
      button(t("host.download"), saveCampaign),
      button(t("host.delete"), () =>
        confirm(t("host.delete"), t("host.delete-warning"), () => deleteTable(id), true),
      ),
    ),
  );

export function draw() {
  const answer = facts();
  const url = linkTo(token);
  return h(
    "div.hosted",
    {},
    panel(
      t("host.key"),
      h("p", {}, t("host.key-hint")),
      h(
        "div.chips",
        {},
        button(t("host.link-to-file"), saveLink, "primary"),
        button(t("copy"), copyLink),
        button(t("host.elsewhere"), () =>
          showLink(t("host.elsewhere"), /** @type {any} */ ({ url })),
        ),
        button(t("host.replace"), () =>
          confirm(t("host.replace"), t("host.replace-warning"), replaceLink),
        ),
      ),
    ),
    answer && (answer.ok ? keeping(answer) : problem(answer)),
    h("p", {}, toTables()),
  );
}
