// A host's first page: this browser's tables, a new one, and one from a file.

/** @import { Answer } from "../types.js" */
/** @import { HostTerms, NewTable } from "../views.js" */
/** @import { Known } from "./tables.js" */

import {
  button,
  checkField,
  form,
  hint,
  panel,
  segmented,
  setter,
  textField,
} from "../components/controls.js";
import { h } from "../components/dom.js";
import { filePicker } from "../components/files.js";
import { startDrawing, switches } from "../screens/frame.js";
import { recall, remember } from "../state/memory.js";
import { redraw } from "../state/store.js";
import { lang, setWords, t } from "../state/words.js";
import { askHost } from "../transport/host.js";
import { once } from "../transport/once.js";
import { forgetTable, keepTable, knownTables, openTable } from "./tables.js";

const page = {
  /** @type {HostTerms | null} */
  terms: null,
  values: { game: "", title: "", starter: true, invite: recall("invite") ?? "" },
  busy: false,
  problem: "",
  /** The token of the table that is about to be forgotten. */
  forgetting: "",
};

/** @param {unknown} request @param {(id: string) => Promise<Answer<any>>} send */
async function addTable(request, send) {
  if (page.busy) return;
  Object.assign(page, { busy: true, problem: "" });
  redraw();
  /** @type {Answer<NewTable>} */
  const answer = await once(request, send);
  page.busy = false;
  if (!answer.ok)
    return Object.assign(page, { problem: answer.error.message || t("host.offline") });
  remember("invite", page.values.invite);
  keepTable(answer.gm_token, { title: page.values.title, game: "", opened: Date.now() });
  openTable(answer.gm_token);
}

const create = () =>
  addTable(page.values, (request_id) =>
    askHost(`api/tables?lang=${lang}`, {
      method: "POST",
      body: JSON.stringify({ ...page.values, request_id }),
    }),
  );

/** @param {File} file */
function upload(file) {
  const most = page.terms?.most_megabytes ?? 0;
  if (file.size > most * 2 ** 20) {
    page.problem = t("host.too-large", { most });
    return;
  }
  const query = new URLSearchParams({ lang, name: file.name });
  const headers = { "Shram-Invite": encodeURIComponent(page.values.invite) };
  return addTable(file, (id) =>
    askHost(`api/tables/upload?${query}&request_id=${id}`, { method: "POST", body: file, headers }),
  );
}

/** @param {[string, Known]} pair */
function tableRow([token, { title, game, opened }]) {
  const name = title || t("host.untitled");
  const facts = [game && t(`game.${game}`), new Date(opened).toLocaleDateString(lang)];
  const isConfirming = page.forgetting === token;
  return h(
    "div.row",
    { key: token, role: "group", "aria-label": name },
    h("div", {}, h("b", {}, name), hint(facts.filter(Boolean).join(" · "))),
    isConfirming && h("p.problem", { role: "alert" }, t("host.forget-warning")),
    h(
      "div.chips",
      {},
      isConfirming
        ? [
            button(t("host.forget"), () => forgetTable(token), "", { key: "yes" }),
            button(t("host.keep"), () => Object.assign(page, { forgetting: "" }), "strong"),
          ]
        : [
            button(t("host.open"), () => openTable(token), "strong", { key: "open" }),
            button(t("host.forget-ask"), () => Object.assign(page, { forgetting: token }), "quiet"),
          ],
    ),
  );
}

/** @param {HostTerms} terms */
function newTable({ games, needs_invite: needsInvite, term_days: days }) {
  const { values } = page;
  return panel(
    t("host.new"),
    form(
      create,
      segmented(
        t("host.game"),
        games.map(({ game, name }) => [game, name]),
        values.game,
        setter(values, "game"),
      ),
      textField(t("host.title"), values.title, setter(values, "title"), { maxlength: 80 }),
      checkField(t("host.starter"), values.starter, setter(values, "starter")),
      needsInvite && textField(t("host.invite"), values.invite, setter(values, "invite")),
      h(
        "div.chips",
        {},
        h("button.primary", { type: "submit", disabled: page.busy }, t("host.create")),
        filePicker(t("host.bring"), "", upload),
      ),
      page.busy && h("p.hint", { role: "status" }, t("host.wait")),
      page.problem && h("p.problem", { role: "alert" }, page.problem),
    ),
    hint(t("host.no-accounts")),
    hint(days ? t("host.term", { days }) : t("host.no-term")),
  );
}

function draw() {
  if (!page.terms) return h("p.loading", {}, "Shram…");
  const tables = Object.entries(knownTables()).sort(([, a], [, b]) => b.opened - a.opened);
  return [
    h("header.top", {}, h("h1", {}, "Shram"), switches(load)),
    h(
      "main.hosted",
      {},
      h("p.host-about", {}, t("host.about")),
      tables.length > 0 && panel(t("host.tables"), tables.map(tableRow)),
      newTable(page.terms),
      hint(t("host.players")),
    ),
  ];
}

async function load() {
  const query = `?lang=${recall("lang") ?? ""}`;
  const [words, terms] = await Promise.all([
    askHost(`screen/words${query}`),
    askHost(`screen/host${query}`),
  ]);
  if (!words.ok || !terms.ok) return void setTimeout(load, 2000);
  setWords(words.lang, words.words);
  Object.assign(page, { terms, problem: "" });
  page.values.game ||= terms.games[0].game;
  redraw();
}

export function start() {
  startDrawing(draw);
  // A link pasted into the address bar changes only the `#`.
  addEventListener("hashchange", () => location.reload());
  // Back may show this page as it was left, with a table missing from it.
  addEventListener("pageshow", redraw);
  load();
}
