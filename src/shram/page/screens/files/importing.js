// Bringing in a table: the GM may say what each column holds and which rows to take.

/** @import { Given } from "../../transport/transport.js" */
/** @import { Answer, Choice } from "../../types.js" */
/** @import { Survey } from "./survey.js" */

import {
  button,
  checkField,
  hint,
  problem,
  segmented,
  selectField,
  textArea,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { fileName } from "../../components/downloads.js";
import { filePicker, save } from "../../components/files.js";
import { announce } from "../../state/actions.js";
import { Draft } from "../../state/draft.js";
import { goTo } from "../../state/navigation.js";
import { ask } from "../../state/session.js";
import { local, view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { openRulesFile } from "../rules/changing.js";
import { offerRestoring } from "../shelf/backups.js";
import { outcome } from "./outcome.js";
import { columnCures, columnFields, onlyRows, rowTicks, ticksForTheRest } from "./survey.js";

const ENCODINGS = ["utf-8", "cp1251", "cp866", "mac-cyrillic", "utf-16"];

/** @param {Given} given */
async function send(given) {
  if (!given.params?.preview) return ask("import", given);
  const shown = await ask("import/preview", given);
  return shown.ok ? { ...shown, ...shown.answer } : shown;
}

/** All that belongs to one file. */
const fresh = () => ({
  file: /** @type {File | null} */ (null),
  cells: "",
  update: false,
  bestiary: false,
  encoding: "",
  /** The last one given: a refusal may come without. @type {Survey | null} */
  survey: null,
  /** @type {Map<string, string>} */
  columns: new Map(),
  /** Whether the columns assigned earlier have been looked for in this file. */
  hasRecalled: false,
  /** @type {Map<string, boolean>} */
  ticks: new Map(),
  mostRows: 50,
  /** @type {Answer | null} */
  done: null,
  /** What to set, to go on with the rows that were left out. @type {{bestiary: boolean} | null} */
  rest: null,
  draft: Draft.forOperation(send, (answer) => {
    announce(answer);
    assigned().clear();
    Object.assign(own(), fresh(), { done: answer, rest: restOfTheFile() });
    scrollTo(0, 0);
  }),
});

/** @returns {ReturnType<typeof fresh>} */
const own = () => local("import", fresh);

/** A workbook often holds both the party and the monsters, so the rest goes to the other place. */
function restOfTheFile() {
  const { file, cells, encoding, columns, survey, bestiary } = own();
  const ticks = survey && ticksForTheRest(survey, own().ticks);
  return ticks && { file, cells, encoding, columns, survey, ticks, bestiary: !bestiary };
}

/** What the GM has said that columns hold. It outlasts a retyped cell or a corrected file. */
const assigned = () =>
  local("assigned columns", () => /** @type {Map<string, string>} */ (new Map()));

/** Remembers the columns assigned now, or gives a new file those that were. @param {Survey} survey */
function keepColumns(survey) {
  const values = own();
  for (const { key, heading, choices } of survey.columns) {
    const id = JSON.stringify([key, heading || values.file?.name]);
    const [now, earlier] = [values.columns.get(key), assigned().get(id)];
    if (now) assigned().set(id, now);
    else if (!values.hasRecalled && earlier && choices.some(({ field }) => field === earlier))
      values.columns.set(key, earlier);
  }
  values.hasRecalled = true;
}

export const isImporting = () => Boolean(own().file && !own().cells);

/** A backup or a rules file goes to its own dialog. @param {File} file @param {{bestiary?: boolean, update?: boolean}} [options] */
export async function take(file, options = {}) {
  const head = await file.slice(0, 400).text();
  if (head.startsWith("SQLite format 3") || /"format"\s*:\s*"shram-campaign"/.test(head))
    offerRestoring(file);
  else if (/\.toml(\.txt)?$/i.test(file.name)) openRulesFile(file);
  else Object.assign(own(), fresh(), { file }, options);
}

/** @param {string} cells */
function paste(cells) {
  const file = cells.trim() ? new File([cells], t("import.pasted-name")) : null;
  Object.assign(own(), {
    cells,
    file,
    done: null,
    ticks: new Map(),
    columns: new Map(),
    hasRecalled: false,
  });
}

function saveSample() {
  // Without the byte order mark, Excel reads the file in the system's own encoding.
  const cells = new Blob(["\ufeff", t(`import.sample.${view().game}`)], { type: "text/csv" });
  save(cells, fileName(t("import.sample-name"), ".csv"));
}

const source = () => [
  h(
    "div.drop",
    {},
    h("p", {}, t("import.drop")),
    filePicker(t("import.choose"), "", (file) => take(file)),
  ),
  textArea(t("import.paste"), own().cells, paste, { rows: 3 }),
  hint(t(`import.columns.${view().game}`)),
  !own().file && button(t("import.sample"), saveSample, "small"),
];

/** @param {Survey | null} survey */
function terms(survey) {
  const values = own();
  /** @type {Choice[]} */
  const places = ["table", "bestiary"].map((key) => [key, t(`import.into.${key}`)]);
  const place = values.bestiary ? "bestiary" : "table";
  const isOdd = values.encoding || (survey?.encoding && !/utf-8|ascii/i.test(survey.encoding));
  /** @type {Choice[]} */
  const encodings = ENCODINGS.map((key) => [key, t(`import.encoding.${key}`)]);
  return h(
    "div.tools",
    {},
    survey &&
      segmented(t("import.into"), places, place, (now) => (values.bestiary = now === "bestiary")),
    checkField(t("import.update"), values.update, (now) => (values.update = now)),
    isOdd &&
      selectField(
        t("import.encoding"),
        [["", t("import.encoding.guess")], ...encodings],
        values.encoding,
        (encoding) => Object.assign(values, { encoding, columns: new Map() }),
      ),
  );
}

/** Null if no row is ticked. */
function request() {
  const { file, update, bestiary, encoding, columns, ticks, survey } = own();
  const only = survey && ticks.size ? onlyRows(survey, ticks) : null;
  if (!file || only === "") return null;
  const column = [...columns].map(([key, field]) => `${key}=${field}`).join("\n");
  return { bytes: file, params: { name: file.name, update, bestiary, encoding, column, only } };
}

/** The way past a refusal. Its parts were tried together, so they are one button. @param {Answer} answer */
function cure(answer) {
  if (answer.ok) return null;
  const values = own();
  const { columns, ticks } = values;
  /** @type {Survey | undefined} */
  const survey = answer.error.survey;
  const unsound = survey?.cure_rows ?? [];
  const settled = survey ? columnCures(survey) : [];
  const parts = [
    ...settled.map(({ text }) => text),
    survey?.cure_update && t("import.update"),
    unsound.length > 0 && t("import.cure-rows", { count: unsound.length }),
  ].filter(Boolean);
  const apply = () => {
    for (const { key, field } of settled) columns.set(key, field);
    for (const key of unsound) ticks.set(key, false);
    if (survey?.cure_update) values.update = true;
  };
  return parts.length > 0 && button(parts.join(". "), apply, "strong.cure");
}

function review() {
  const values = own();
  const { draft } = values;
  draft.follow(request());
  if (!draft.stale) {
    const read = draft.answer?.survey ?? draft.answer?.error?.survey;
    // What the GM has picked must stay in reach, even if it is what the refusal is about.
    values.survey = read ?? (values.columns.size || values.ticks.size ? values.survey : null);
    if (read) keepColumns(read);
  }
  // Columns that were recalled just now change the request.
  const given = request();
  const { answer, stale, sending } = draft.follow(given);
  const { survey, bestiary, update } = values;
  const canApply = answer?.ok ? !stale : answer?.error.code === "unanswered";
  return [
    isImporting() &&
      h(
        "div.imported",
        {},
        h("b", {}, values.file?.name),
        filePicker(t("import.another"), "", (file) => take(file, { bestiary, update })),
      ),
    terms(survey),
    survey && [rowTicks(survey, values), columnFields(survey, values.columns)],
    h(
      "footer.pinned",
      {},
      // The result is pinned with the button, so that nobody applies it unseen.
      h(
        "div.import-outcome",
        { "aria-live": "polite", "aria-busy": stale, tabindex: answer?.ok ? 0 : null },
        answer?.ok && [h("h3", {}, t("import.outcome")), outcome(answer)],
      ),
      // Whatever disables the button is said beside it.
      !answer && hint(t(given ? "listing.loading" : "import.no-rows")),
      answer?.ok === false && [
        h("div.refusal", { tabindex: 0 }, problem(answer)),
        !stale && cure(answer),
      ],
      button(t("cancel"), () => Object.assign(values, fresh())),
      button(t("import.apply"), () => draft.apply(), "primary", {
        disabled: sending || !canApply,
      }),
    ),
  ];
}

/** @param {Answer} done */
function finished(done) {
  const screen =
    done.ok && done.templates?.length
      ? "bestiary"
      : done.ok && !done.changes?.length && done.weapons?.length
        ? "armoury"
        : "table";
  const { rest } = own();
  return h(
    "div.imported",
    {},
    h("b", {}, t("import.done")),
    rest &&
      button(t(rest.bestiary ? "import.rest.bestiary" : "import.rest.table"), () =>
        Object.assign(own(), fresh(), rest),
      ),
    button(t(`import.go.${screen}`), () => goTo(screen), "strong"),
  );
}

export function importPanel() {
  const { file, done } = own();
  const ondrop = (/** @type {DragEvent} */ event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    return take(dropped);
  };
  return h(
    "section.panel.importing",
    {
      "aria-label": t("import.title"),
      ondrop,
      ondragover: (/** @type {Event} */ event) => event.preventDefault(),
    },
    h("h2", {}, t("import.title")),
    done && finished(done),
    !isImporting() && source(),
    file && review(),
  );
}
