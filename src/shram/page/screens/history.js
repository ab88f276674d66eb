// The journal: entries as sentences under their evenings, scenes and days, with ways to correct it.

/** @import { Choice, Command, Entry } from "../types.js" */

import { account, differs } from "../components/account.js";
import { headings } from "../components/chapters.js";
import {
  button,
  checkField,
  form,
  hint,
  panel,
  selectField,
  textField,
  textInput,
} from "../components/controls.js";
import { h, memo } from "../components/dom.js";
import { filled } from "../components/fields.js";
import { openDraft, openForm } from "../components/form.js";
import { icon } from "../components/icon.js";
import { checked, tap } from "../state/actions.js";
import { byName, cardNamed, formOf } from "../state/roster.js";
import { ask, command, loaded } from "../state/session.js";
import { local, view } from "../state/store.js";
import { said, t } from "../state/words.js";
import { clock } from "./frame.js";
import { openEveningPicture } from "./story/opening.js";
import { beginEvening, nameEvening, nameScene } from "./table/evening.js";
import { stepButton } from "./table/table.js";

const SAID_IN_THE_TITLE = ["rule-changed", "undone", "redone"];

const [PAGE, MOST] = [60, 1000];

/** @param {Entry} corrected */
async function amend(corrected) {
  const { entry } = corrected;
  const answer = checked(await ask("entry", { params: { number: entry } }));
  if (!answer.ok) return;
  const title = t("amend-title", { entry });
  const wrap = (/** @type {Command | string} */ command) => ({
    verb: "amend",
    args: { entry, command },
  });
  const typed = { line: corrected.text };
  const asLine = () =>
    openDraft(title, () => ({
      fields: textField(t("command"), typed.line, (line) => Object.assign(typed, { line })),
      command: typed.line.trim() ? wrap(typed.line) : null,
    }));
  openForm(answer.form, {
    title,
    wrap,
    buttons: (close) => button(t("other-command"), () => [close(), asLine()], "quiet"),
  });
}

/** @param {Entry} entry */
const takeBack = (entry) =>
  openDraft(
    t("take-back-title", entry),
    () => ({
      fields: [h("p.big", {}, said(entry)), hint(t("take-back-hint"))],
      command: { verb: "undo", args: { entry: entry.entry } },
    }),
    { action: t("take-back") },
  );

/** @param {Entry} entry */
const writtenLine = ({ line, public: isPublic }) => [
  h(isPublic ? "p.said.written" : "p.said.written.private", {}, line),
  h(
    "small.readers",
    {},
    isPublic ? [icon("users"), t("journal.public")] : [icon("lock"), t("journal.secret")],
  ),
];

/** @param {Entry} entry */
function entryItem(entry) {
  const open = !entry.undone && ["command", "correction"].includes(entry.kind);
  const dice = entry.rolls?.map((roll) => `d${roll.sides} = ${roll.face}`).join(", ");
  return h(
    "article.entry",
    { "aria-label": t("entry", entry), class: entry.undone && "undone" },
    h("span.number", {}, entry.entry),
    h(
      "div.told",
      {},
      entry.line ? writtenLine(entry) : h("span.said", {}, said(entry)),
      entry.undone && h("small.origin", {}, t("undone")),
      !entry.undone && entry.corrected_by && h("small.origin", {}, t("corrected", entry)),
      !entry.undone && [
        account(
          { ...entry, notes: entry.notes?.filter(({ code }) => !SAID_IN_THE_TITLE.includes(code)) },
          { quiet: true },
        ),
        dice && hint(dice),
      ],
    ),
    h(
      "div.chips",
      {},
      open &&
        entry.kind === "command" &&
        formOf(entry.verb) &&
        entry.verb !== "edit" &&
        button(t("amend"), () => amend(entry), "small.quiet"),
      open && button(t("take-back"), () => takeBack(entry), "small.quiet"),
    ),
  );
}

/** A turn in which nothing happened to anyone. @param {Entry} entry */
const isIdleTurn = (entry) =>
  entry.verb === "next" && entry.kind === "command" && !entry.changes?.some(differs);

const journal = () =>
  local("history", () => ({
    limit: PAGE,
    who: "",
    search: "",
    evening: "",
    turns: false,
    line: "",
  }));

function writing() {
  const own = journal();
  const text = own.line.trim();
  const write = async (/** @type {boolean} */ isPublic) => {
    if (!text || !(await tap({ verb: "write", args: filled({ text, public: isPublic }) }))) return;
    if (own.line.trim() === text) own.line = "";
  };
  return form(
    () => write(false),
    h(
      "div.journal-writing",
      {},
      textInput(t("journal.line"), own.line, (line) => Object.assign(own, { line }), {
        placeholder: t("journal.line-hint"),
        autocapitalize: "sentences",
        spellcheck: "true",
      }),
      text && [
        h("button.small", { type: "submit" }, icon("lock"), t("journal.write-secret")),
        button([icon("users"), t("journal.write-public")], () => write(true), "small"),
      ],
    ),
  );
}

/** @param {string | undefined} who @param {string} evening */
function filters(who, evening) {
  const own = journal();
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) =>
    Object.assign(own, { [key]: value, limit: PAGE });
  const last = view().table.evening;
  /** @type {Choice[]} */
  const evenings = Array.from({ length: last }, (_, n) => [`${last - n}`, `${last - n}`]);
  /** @type {Choice} */
  const all = ["", t("everyone")];
  return h(
    "div.journal-filters",
    {},
    textField(t("journal.search"), own.search, set("search"), { type: "search" }),
    selectField(t("history-of"), [all, ...byName(view().characters)], who, set("who")),
    last > 1 &&
      selectField(t("journal.which-evening"), [all, ...evenings], evening, set("evening")),
  );
}

export function draw() {
  const own = journal();
  const who = cardNamed(own.who)?.name;
  // An undo may have taken the chosen evening away.
  const evening = Number(own.evening) <= view().table.evening ? own.evening : "";
  const args = filled({ limit: own.limit, who, search: own.search, evening });
  const { answer } = loaded("log", [args, view().entry], () => command({ verb: "log", args }), 60);
  /** @type {Entry[]} */
  const found = answer?.ok ? answer.entries.toReversed() : [];
  const turns = args.search ? 0 : found.filter(isIdleTurn).length;
  const entries = turns && !own.turns ? found.filter((entry) => !isIdleTurn(entry)) : found;
  const item = (/** @type {Entry} */ entry, /** @type {number} */ place) =>
    memo(`${entry.entry}`, [entry, entries[place - 1]], () =>
      h("div", {}, headings(entry, entries[place - 1]), entryItem(entry)),
    );
  const pictured = Number(evening) || view().table.evening;
  const nothing = t(args.search ? "journal.nothing-found" : "no-history");
  const showMore = () => Object.assign(own, { limit: Math.min(MOST, own.limit * 2) });
  return [
    h("div.toolbar", {}, clock(), h("div.chips", {}, stepButton("undo"), stepButton("redo"))),
    panel(
      t("tab.history"),
      h(
        "div.chips.journal-tools",
        {},
        button(t("journal.name-scene"), nameScene, "small"),
        button(t("journal.name-evening"), nameEvening, "small"),
        button(t("journal.new-evening"), beginEvening, "small"),
        button([icon("image"), t("story.picture")], () => openEveningPicture(pictured), "small"),
      ),
      writing(),
      filters(who, evening),
      turns > 0 &&
        checkField(t("journal.show-turns", { count: turns }), own.turns, (on) =>
          Object.assign(own, { turns: on }),
        ),
      answer && !found.length && hint(answer.ok ? nothing : answer.error.message),
      h("div.history", {}, entries.map(item)),
      answer?.ok &&
        answer.more &&
        (own.limit < MOST ? button(t("earlier"), showMore) : hint(t("journal.too-long"))),
    ),
  ];
}
