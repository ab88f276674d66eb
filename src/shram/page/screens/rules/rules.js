// The rule book, with the numbers in force. Editing house rules is a mode of it.

/** @import { Child } from "../../components/dom.js" */
/** @import { Choice } from "../../types.js" */
/** @import { Book, Section } from "./reading.js" */

import { button, hint, selectField } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { pending, searchField } from "../../components/listing.js";
import { isPhone } from "../../state/appearance.js";
import { goTo } from "../../state/navigation.js";
import { ask, loadedOnce } from "../../state/session.js";
import { local, state, view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { ruleGroups } from "./groups.js";
import { houseOverview, lostTables, valuesFound, valuesOf } from "./house.js";
import { LOST_TABLES } from "./lost-tables.js";
import { sectionText } from "./reading.js";
import { matches } from "./search.js";

await useStyles(new URL("rules.css", import.meta.url));

const HOUSE = "house";
/** The places that are no section of the book. @type {Record<string, () => Child>} */
const OVERVIEWS = { [HOUSE]: houseOverview, [LOST_TABLES]: lostTables };
const own = () => local("rules", () => ({ search: "", isEditing: false, place: {} }));

/** A topic is a section's key, or `step.CODE` from an explanation. @param {Book} book @param {string} topic */
function sectionAt({ sections, steps }, topic) {
  const code = topic.replace(/^step\./, "");
  const key = topic === code ? topic : (steps[code] ?? steps[code.split(".")[0]]);
  return sections.find((section) => section.key === key) ?? sections[0];
}

/** @param {Choice[]} places @param {string} current */
function contents(places, current) {
  const go = (/** @type {string} */ key) => goTo("rules", key);
  if (isPhone()) return selectField(t("rulebook.section"), places, current, go);
  return h(
    "div.contents",
    { role: "group", "aria-label": t("rulebook.section") },
    places.map(([key, title]) =>
      button(title, () => go(key), "quiet", { "aria-current": key === current && "true" }),
    ),
  );
}

/** @param {Book} book @param {string} search */
function found(book, search) {
  const sections = book.sections.flatMap((section) => {
    const isWhole = matches(section.title, search);
    const paragraphs = section.paragraphs.filter(({ text }) => isWhole || matches(text, search));
    return paragraphs.length ? [{ ...section, paragraphs }] : [];
  });
  const values = own().isEditing ? valuesFound(ruleGroups()?.groups ?? [], search) : [];
  if (!sections.length && !values.length) return hint(t("listing.nothing-found"));
  return [values, sectionText(book, sections, search)];
}

/** @param {Book} book @param {Section} section */
function sectionPage(book, section) {
  const answer = own().isEditing ? ruleGroups() : undefined;
  const values = answer?.groups
    ? valuesOf(answer.groups, section, book)
    : answer !== undefined && pending(answer);
  return [h("h2", {}, section.title), values, sectionText(book, [section])];
}

export function draw() {
  const { answer: book } = loadedOnce("rule book", view().stamp, () => ask("rulebook"));
  if (!book?.ok) return pending(book);
  const [mode, { place }] = [own(), state];
  const { topic } = place;
  if (place !== mode.place) {
    const isEditing =
      Object.hasOwn(OVERVIEWS, topic) || (mode.isEditing && !topic.startsWith("step."));
    Object.assign(mode, { place, search: "", isEditing });
  }
  const section = sectionAt(book, topic);
  const isOverview = mode.isEditing && Object.hasOwn(OVERVIEWS, topic);
  const flip = () => {
    mode.isEditing = !mode.isEditing;
    goTo("rules", mode.isEditing && !section.rules.length ? HOUSE : section.key);
  };
  /** @type {Choice[]} */
  const places = book.sections
    .filter(
      (/** @type {Section} */ each) =>
        !mode.isEditing || each.rules.length || (each === section && !isOverview),
    )
    .map((/** @type {Section} */ each) => [each.key, each.title]);
  if (view().lost_tables?.keys.length) places.push([LOST_TABLES, t("lost-tables.place")]);
  if (mode.isEditing) places.unshift([HOUSE, t("rulebook.overview")]);
  const search = mode.search.trim();
  return h(
    "div.book",
    {},
    h(
      "div.tools",
      {},
      searchField(mode, t("rulebook.search")),
      button(t(mode.isEditing ? "rulebook.read" : "rulebook.edit"), flip),
    ),
    contents(places, search ? "" : isOverview ? topic : section.key),
    h(
      "section.panel",
      { "aria-label": t("tab.rules") },
      search ? found(book, search) : isOverview ? OVERVIEWS[topic]() : sectionPage(book, section),
    ),
  );
}
