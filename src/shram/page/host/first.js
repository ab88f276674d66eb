// A host's first page: this browser's tables, a new one, and one from a file.

/** @import { Answer } from "../types.js" */
/** @import { HostTerms, NewTable } from "../views.js" */
/** @import { Known } from "./tables.js" */

import {
  button,
  checkField,
  form,
  hint,
  iconButton,
  panel,
  segmented,
  textField,
} from "../components/controls.js";
import { h, mount } from "../components/dom.js";
import { filePicker } from "../components/files.js";
import { icon, loadIcons } from "../components/icon.js";
import { flipTheme, prefersDark, theme } from "../state/appearance.js";
import { recall, remember } from "../state/memory.js";
import { onRedraw, redraw } from "../state/store.js";
import { lang, setWords, t } from "../state/words.js";
import { askHost } from "../transport/host.js";
import { once } from "../transport/once.js";
import { forgetTable, keepTable, knownTables, openTable } from "./tables.js";

const page = {
  /** @type {HostTerms | null} */
  terms: null,
  asked: { game: "", title: "", starter: true, invite: recall("invite") ?? "" },
  busy: false,
  problem: "",
  /** The token of the table that is about to be forgotten. */
  forgetting: "",
};

/** @param {string} path @param {RequestInit} [options] @returns {Promise<Answer<any>>} */
const ask = async (path, options = {}) =>
  (await askHost(path, options)) ?? {
    ok: false,
    error: { code: "offline", message: t("host.offline") },
  };

/** @param {unknown} wish @param {(id: string) => Promise<Answer<any>>} send */
async function add(wish, send) {
  if (page.busy) return;
  Object.assign(page, { busy: true, problem: "" });
  redraw();
  /** @type {Answer<NewTable>} */
  const answer = await once(wish, send);
  page.busy = false;
  if (!answer.ok) return Object.assign(page, { problem: answer.error.message });
  remember("invite", page.asked.invite);
  keepTable(answer.gm_token, { title: page.asked.title, game: "", opened: Date.now() });
  openTable(answer.gm_token);
}

const create = () =>
  add(page.asked, (request_id) =>
    ask(`api/tables?lang=${lang}`, {
      method: "POST",
      body: JSON.stringify({ ...page.asked, request_id }),
    }),
  );

/** @param {File} file */
function bring(file) {
  const most = page.terms?.most_megabytes ?? 0;
  if (file.size > most * 2 ** 20) {
    page.problem = t("host.too-large", { most });
    return;
  }
  const query = new URLSearchParams({ lang, name: file.name });
  const headers = { "Shram-Invite": encodeURIComponent(page.asked.invite) };
  return add(file, (id) =>
    ask(`api/tables/upload?${query}&request_id=${id}`, { method: "POST", body: file, headers }),
  );
}

/** @param {[string, Known]} pair */
function tableRow([token, { title, game, opened }]) {
  const name = title || t("host.untitled");
  const facts = [game && t(`game.${game}`), new Date(opened).toLocaleDateString(lang)];
  const asking = page.forgetting === token;
  return h(
    "div.row",
    { key: token, role: "group", "aria-label": name },
    h("div", {}, h("b", {}, name), hint(facts.filter(Boolean).join(" · "))),
    asking && h("p.problem", { role: "alert" }, t("host.forget-warning")),
    h(
      "div.chips",
      {},
      asking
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
  const { asked } = page;
  /** @param {keyof typeof asked} key */
  const set = (key) => (/** @type {unknown} */ value) => Object.assign(asked, { [key]: value });
  return panel(
    t("host.new"),
    form(
      create,
      segmented(
        t("host.game"),
        games.map(({ game, name }) => [game, name]),
        asked.game,
        set("game"),
      ),
      textField(t("host.title"), asked.title, set("title"), { maxlength: 80 }),
      checkField(t("host.starter"), asked.starter, set("starter")),
      needsInvite && textField(t("host.invite"), asked.invite, set("invite")),
      h(
        "div.chips",
        {},
        h("button.primary", { type: "submit", disabled: page.busy }, t("host.create")),
        filePicker(t("host.bring"), "", bring),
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
    h(
      "header.top",
      {},
      h("h1", {}, "Shram"),
      h(
        "div.switches",
        {},
        button(lang === "ru" ? "EN" : "RU", flipLanguage, "icon.small", {
          "aria-label": t("other-language"),
        }),
        iconButton(icon("sun-moon"), t("theme"), flipTheme),
      ),
    ),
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

function flipLanguage() {
  remember("lang", lang === "ru" ? "en" : "ru");
  return load();
}

async function load() {
  const query = `?lang=${recall("lang") ?? ""}`;
  const [words, terms] = await Promise.all([
    ask(`screen/words${query}`),
    ask(`screen/host${query}`),
  ]);
  if (!words.ok || !terms.ok) return void setTimeout(load, 2000);
  setWords(words.lang, words.words);
  Object.assign(page, { terms, problem: "" });
  page.asked.game ||= terms.games[0].game;
  redraw();
}

export function start() {
  const root = document.documentElement;
  loadIcons();
  const update = mount(/** @type {Element} */ (document.getElementById("app")));
  onRedraw(() => {
    root.dataset.theme = theme();
    root.lang = lang || root.lang;
    update(draw());
  });
  prefersDark.addEventListener("change", redraw);
  // A link pasted into the address bar changes only the `#`.
  addEventListener("hashchange", () => location.reload());
  // Back may show this page as it was left, with a table missing from it.
  addEventListener("pageshow", redraw);
  load();
}
