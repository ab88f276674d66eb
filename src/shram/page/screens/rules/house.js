// The rule book while it is being edited: every value is a button.

/** @import { RuleField, RuleGroup, RuleRow } from "./groups.js" */
/** @import { Book, Section } from "./reading.js" */

import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { fileName } from "../../components/downloads.js";
import { filePicker, save } from "../../components/files.js";
import { pending } from "../../components/listing.js";
import { checked } from "../../state/actions.js";
import { command } from "../../state/session.js";
import { view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { openNewRow, openRemoval, openRulesFile, openValue } from "./changing.js";
import { ruleGroups } from "./groups.js";
import { leaveOff, takeSuggestions } from "./lost-tables.js";
import { matches } from "./search.js";

/** @typedef {(field: RuleField, row: RuleRow, group: RuleGroup) => boolean} Sieve */

/** @param {RuleGroup} group @param {RuleRow} row */
function rowOf(group, row) {
  const title = [group.title, row.name].filter(Boolean).join(" · ");
  const value = (/** @type {RuleField} */ field) =>
    button(
      [
        h("span", {}, field.label),
        field.origin === "house" && h("small.origin.house", {}, t("rulebook.own")),
        field.origin === "suggested" && h("small.origin.default", {}, t("origin.suggested")),
        h("b", {}, field.text),
      ],
      () => openValue(title, field),
      "value",
      { key: field.key },
    );
  return h(
    "div.rule-row",
    { key: row.key, role: "group", "aria-label": title },
    row.name && h("b", {}, row.name),
    row.fields.map(value),
    row.is_own && button(t("listing.remove"), () => openRemoval(title, row.key), "small"),
  );
}

/** @param {RuleGroup[]} groups @param {Sieve} isShown @param {boolean} [canAdd] */
const values = (groups, isShown, canAdd = false) =>
  groups.flatMap((group) => {
    const rows = group.rows
      .map((row) => ({ ...row, fields: row.fields.filter((f) => isShown(f, row, group)) }))
      .filter((row) => row.fields.length);
    if (!rows.length) return [];
    return h(
      "section.rule-group",
      { key: group.key, "aria-label": group.title },
      h("h3", {}, group.title),
      rows.map((row) => rowOf(group, row)),
      canAdd && group.blank && button(t("rulebook.add"), () => openNewRow(group)),
    );
  });

/**
 * A value that a row leaves unsaid is in no section, and goes with the rest of its row.
 * @param {RuleGroup[]} groups @param {Section} section @param {Book} book
 */
export function valuesOf(groups, section, book) {
  const [here, placed] = [[section], book.sections].map(
    (sections) => new Set(sections.flatMap((each) => each.rules)),
  );
  /** @type {Sieve} */
  const isHere = ({ key }, row) =>
    placed.has(key) ? here.has(key) : row.fields.some((each) => here.has(each.key));
  return values(groups, isHere, true);
}

/** @param {RuleGroup[]} groups @param {string} search */
export const valuesFound = (groups, search) =>
  values(groups, (field, row, group) =>
    matches(`${group.title} ${row.name ?? ""} ${field.label}`, search),
  );

async function saveFile() {
  const answer = checked(await command({ verb: "rules", args: { template: true } }));
  if (!answer.ok) return;
  // A browser may add ".txt" to the name of a file that has no type.
  const blob = new Blob([answer.template.text], { type: "application/toml" });
  save(blob, fileName(t("file.rules"), ".toml"));
}

/** The values for which Shram lacks the book's tables. */
export function lostTables() {
  const [answer, lost] = [ruleGroups(), view().lost_tables];
  if (!answer?.groups || !lost) return pending(answer);
  return [
    h("h2", {}, t("lost-tables.title")),
    hint(t("lost-tables.hint")),
    values(answer.groups, ({ key }) => lost.keys.includes(key)),
    h(
      "p",
      {},
      lost.has_suggestions
        ? button(t("lost-tables.drop"), leaveOff)
        : button(t("lost-tables.take"), takeSuggestions),
    ),
  ];
}

/** All that the table has changed, and the file that carries it to another. */
export function houseOverview() {
  const answer = ruleGroups();
  if (!answer?.groups) return pending(answer);
  const own = values(answer.groups, (field) => field.origin === "house");
  return [
    h("h2", {}, t("rulebook.overview")),
    hint(t("rulebook.edit-hint")),
    own.length ? own : h("p", {}, t("rulebook.none")),
    h(
      "footer",
      {},
      filePicker(t("rulebook.load"), "", openRulesFile),
      button(t("rulebook.save"), saveFile),
    ),
  ];
}
