// What the last command came to, with the questions that it raised.

/** @import { Note, Result } from "../../types.js" */

import {
  account,
  changeLine,
  differs,
  noteText,
  sentence,
  splitMark,
} from "../../components/account.js";
import { hint, iconButton } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { icon } from "../../components/icon.js";
import { isPhone } from "../../state/appearance.js";
import { questions } from "../../state/roster.js";
import { state, view } from "../../state/store.js";
import { said, t } from "../../state/words.js";
import { gatheredList } from "./questions.js";

/** A result that someone else has since built on, or undone, would mislead. */
const current = () =>
  state.result && (state.result.entry ?? Infinity) >= (view().entry ?? 0) ? state.result : null;

/** The questions that the last command has raised. */
export function raised() {
  const result = current();
  if (!result) return [];
  const names = result?.verb === "next" ? [] : (result?.changes ?? []).map(({ name }) => name);
  // A weapon's venom comes first, so that a phone shows it without scrolling.
  return questions()
    .filter(({ id, name }) => id[0] === result?.entry || (name && names.includes(name)))
    .sort((a, b) => +(b.code === "inflict") - +(a.code === "inflict"));
}

/** @param {{code: string}} note */
const isOfAStage = ({ code }) => code.startsWith("stage-") && code !== "stage-loses";

/** On a phone it takes room only while it has something to ask, or a boss's new stage to tell. */
const hasPanel = () =>
  state.place.screen === "table" &&
  (!isPhone() ||
    current()?.notes?.some(isOfAStage) ||
    (current()?.verb !== "next" && raised().length > 0));

export function resultPanel() {
  const result = current();
  if (!result || !hasPanel()) return null;
  const close = () => Object.assign(state, { result: null, toast: null });
  // A phone's header has no room for the sentence, whose end says what became of the target.
  const moved = (isPhone() && result.changes?.filter(differs)) || [];
  // A checklist's sentence can run to many lines, so only its opening words head the panel.
  const isChecklist = result.verb === "edit" && said(result).startsWith(t("after.title"));
  const heading = isChecklist ? t("after.title") : said(result);
  const title = moved.length === 1 ? changeLine(moved[0]) : h("h2", {}, heading);
  const ofStages = result.notes?.filter(isOfAStage) ?? [];
  const rest = account({ ...result, notes: result.notes?.filter((each) => !isOfAStage(each)) });
  return h(
    "section.panel.result",
    { "aria-label": t("result") },
    h("header", {}, title, isPhone() && iconButton(icon("x"), t("close"), close)),
    h(
      "div.scroll",
      { key: `${result.entry}`, tabindex: 0 },
      result.preview && hint(t("only-preview")),
      ofStages.length > 0 &&
        h(
          "div.stage-news",
          {},
          ofStages.map((each) => h("p", {}, sentence(each.text))),
        ),
      isPhone()
        ? [gatheredList(raised()), moved.length === 1 && hint(said(result)), rest]
        : [rest, gatheredList(raised())],
    ),
  );
}

const OF_EFFECTS = ["effect-dealt", "effect-healed", "affliction-stage", "condition-ended"];
const MOST_TOLD = 5;

/** What effects did as a round ended, then whatever else it brought. @param {Result} result @param {Note[]} done */
function effectsDone({ changes = [], notes = [] }, done) {
  const told = [...done, ...notes.filter((note) => !done.includes(note))];
  const turned = changes.filter(
    (change) =>
      differs(change) &&
      (change.before?.state !== change.after?.state ||
        !done.some(({ name }) => name === change.name)),
  );
  const untold = Math.max(told.length - MOST_TOLD, 0) + Math.max(turned.length - 2, 0);
  return [
    turned.slice(0, 2).map(changeLine),
    told.slice(0, MOST_TOLD).map((note) => h("div", {}, splitMark(noteText(note)).body)),
    untold > 0 && hint(t("and-more", { count: untold })),
  ];
}

export function resultToast() {
  const result = state.view?.game && current();
  if (!result || (hasPanel() && !state.dialogs.length) || state.selected.length) return null;
  // A newcomer is named in the sentence, and has nothing yet to compare with.
  const moved = result.changes?.filter((change) => change.before && differs(change)) ?? [];
  const done = result.notes?.filter(({ code }) => OF_EFFECTS.includes(code)) ?? [];
  if (result.verb === "next" && done.length) return effectsDone(result, done);
  if (result.verb === "next" && !moved.length) return null;
  return [
    h("div", {}, said(result)),
    moved.slice(0, 2).map(changeLine),
    moved.length > 2 && hint(t("and-more", { count: moved.length - 2 })),
    result.entry &&
      !["undo", "redo"].includes(result.verb) &&
      result.notes?.slice(0, 2).map((note) => hint(splitMark(noteText(note)).body)),
  ];
}
