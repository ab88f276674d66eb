// How a table was read: a list for each column, and a tick for each row.

/** @import { Choice } from "../../types.js" */

import { button, checkField, select } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { showMore } from "../../components/listing.js";
import { t } from "../../state/words.js";
import { runsOf } from "./runs.js";

/**
 * @typedef {{key: string, heading: string, sheet: string | null, field: string, samples: string[], choices: {field: string, text: string}[]}} Column
 * @typedef {{key: string, name: string, sheet: string | null, kind: string, taken: boolean, sound: boolean}} Row
 * @typedef {{encoding: string | null, columns: Column[], rows: Row[], cure: string[], cure_rows: string[], cure_update: boolean}} Survey
 */

/** The rows to take, as `only` has them. @param {Survey} survey @param {Map<string, boolean>} ticks */
export const onlyRows = ({ rows }, ticks) =>
  runsOf(rows.filter((row) => ticks.get(row.key) ?? row.taken).map((row) => row.key)).join("\n");

/** The ticks that take just what the GM has unticked, or null if that is nothing. @param {Survey} survey @param {Map<string, boolean>} ticks */
export function ticksForTheRest({ rows }, ticks) {
  const isLeft = (/** @type {Row} */ row) => row.kind !== "other" && ticks.get(row.key) === false;
  return rows.some(isLeft) ? new Map(rows.map((row) => [row.key, isLeft(row)])) : null;
}

/** The changes of columns that get past a refusal. @param {Survey} survey */
export const columnCures = ({ cure, columns }) =>
  cure.map((each) => {
    const [, key, field] = each.split(/^(.*)=/s);
    const column = columns.find((one) => one.key === key);
    const meaning = column?.choices.find((choice) => choice.field === field)?.text ?? field;
    const details = { heading: column?.heading || key, meaning };
    return {
      key,
      field,
      text: t(field === "skip" ? "import.skip-column" : "import.read-as", details),
    };
  });

/** @param {Survey} survey @param {Map<string, string>} chosen */
export function columnFields({ columns }, chosen) {
  const hasSheets = new Set(columns.map((column) => column.sheet)).size > 1;
  const field = (/** @type {Column} */ { key, heading, sheet, field, samples, choices }) => {
    const name = [hasSheets && sheet, heading || t("import.no-heading")].filter(Boolean).join(": ");
    /** @type {Choice[]} */
    const fields = choices.map((each) => [each.field, each.text]);
    return h(
      "label.field",
      { key },
      h("b", {}, name),
      select(name, fields, chosen.get(key) ?? field, (now) => chosen.set(key, now)),
      h("span.samples", {}, samples.join(", ")),
    );
  };
  return [h("h3", {}, t("import.column-list")), h("div.fields", {}, columns.map(field))];
}

/** @param {Survey} survey @param {{ticks: Map<string, boolean>, mostRows: number}} own */
export function rowTicks({ rows }, own) {
  const { ticks, mostRows } = own;
  const isTaken = (/** @type {Row} */ row) => ticks.get(row.key) ?? row.taken;
  const tickAll = (/** @type {boolean} */ on) => {
    for (const row of rows) ticks.set(row.key, on && row.kind !== "other");
  };
  const tick = (/** @type {Row} */ row) =>
    checkField(row.name || t("import.no-name"), isTaken(row), (on) => ticks.set(row.key, on), {
      "aria-invalid": isTaken(row) && !row.sound,
    });
  const sheetTick = (/** @type {string | null} */ sheet) => {
    const within = rows.filter((row) => row.sheet === sheet && row.kind !== "other");
    const tickSheet = (/** @type {boolean} */ on) => {
      for (const row of within) ticks.set(row.key, on);
    };
    const label = t("import.sheet", { sheet });
    return h("div.sheet-tick", {}, checkField(label, within.some(isTaken), tickSheet));
  };
  const shown = rows.slice(0, mostRows);
  const sheets = [...new Set(rows.map((row) => row.sheet))];
  const sheetsOfCharacters = new Set(
    rows.filter((row) => row.kind === "character" && isTaken(row)).map((row) => row.sheet),
  );
  const taken = rows.filter(isTaken).length;
  return (
    rows.length > 0 && [
      h("h3", {}, t("import.row-list", { taken, count: rows.length })),
      h(
        "div.chips",
        {},
        button(t("import.tick-all"), () => tickAll(true), "small"),
        button(t("import.tick-none"), () => tickAll(false), "small"),
      ),
      sheetsOfCharacters.size > 1 && h("p.warning", {}, t("import.one-place")),
      sheets.map((sheet) => [
        sheets.length > 1 && sheetTick(sheet),
        h("div.fields.ticks", {}, shown.filter((row) => row.sheet === sheet).map(tick)),
      ]),
      showMore(rows.length - mostRows, () => (own.mostRows += 200)),
    ]
  );
}
