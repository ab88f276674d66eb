// What a command did or would do: each change, with its explanation and notes.

/** @import { Change, Difference, Hit, Result, Step } from "../types.js" */
/** @import { Child } from "./dom.js" */

import { edition } from "../screens/edition.js";
import { toast } from "../state/actions.js";
import { addressOf, goTo } from "../state/navigation.js";
import { isGm, state } from "../state/store.js";
import { capital, number, signed, t } from "../state/words.js";
import { hint } from "./controls.js";
import { h } from "./dom.js";
import { gauge, stateBadge, stateText } from "./gauge.js";
import { icon } from "./icon.js";

const MOST_SHOWN = 30;
const PASSING_TIME = ["next", "wait", "initiative", "start", "end-fight", "recover", "hospital"];

/** @param {Change} change */
export const differs = ({ before, after }) => JSON.stringify(before) !== JSON.stringify(after);

/** A note in a screen's words, which name no flags. @param {{text: string, screen_text?: string}} note */
export const noteText = (note) => note.screen_text ?? note.text;

/** A sentence and the mark of its origin, which stands in brackets at its end. @param {string} text */
export function splitMark(text) {
  const [, body, mark] = text.match(/^(.*?)(?: \[([^[\]]*)\])?$/s) ?? [];
  return { body, mark };
}

/** A sign that a value is not the book's own. A tap says whose it is. @param {string} [mark] */
const originSign = (mark) =>
  mark &&
  h(
    "span.origin-sign",
    {
      role: "button",
      tabindex: 0,
      title: mark,
      "aria-label": mark,
      onclick: () => toast(capital(mark)),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && toast(capital(mark)),
    },
    icon("info"),
  );

/** @param {string} text */
export function sentence(text) {
  const { body, mark } = splitMark(text);
  return [body, originSign(mark)];
}

/** @param {Change} change */
export function changeLine({ name, before, after, before_text, after_text }) {
  if (!after) return h("div.change", {}, h("b", {}, name), h("span.hint", {}, t("removed")));
  const [old, hp] = [before?.hp, after.hp];
  const moved = hp != null && old != null && old !== hp;
  return h(
    "div.change",
    {},
    moved && h(hp < old ? "span.delta" : "span.delta.gain", {}, signed(hp - old)),
    h("b", {}, name),
    moved
      ? h("span.numbers", {}, `${number(old)} → `, h("b", {}, number(hp)), " HP")
      : hp == null && gauge(after),
    h(
      "span.states",
      {},
      before &&
        before.state !== after.state &&
        h("span.hint", {}, `${before_text ?? stateText(before)} → `),
      stateBadge(after, after_text ?? undefined),
    ),
  );
}

/** @param {Difference | undefined} sheet */
export const difference = (sheet) =>
  sheet &&
  h(
    "div.difference",
    {},
    sheet.lost.map((text) => h("del", {}, text)),
    sheet.gained.map((text) => h("ins", {}, text)),
  );

/** Leaving a dialog for the rule book would lose what is in it. @param {Step} step @param {Child} text */
function toRule({ code }, text) {
  if (!isGm() || state.dialogs.length || edition.only()) return text;
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    goTo("rules", `step.${code}`);
  };
  return h("a", { href: addressOf("rules", `step.${code}`), title: t("to-rule"), onclick }, text);
}

/** @param {Partial<Result>} answer @param {{quiet?: boolean}} [options] `quiet` leaves out the unchanged. */
export function account(answer, { quiet = false } = {}) {
  /** @param {Hit | undefined} hit */
  const steps = (hit) =>
    hit &&
    h(
      "ul.steps",
      {},
      hit.steps.map((step) => {
        const { body, mark } = splitMark(step.text);
        return h("li", {}, toRule(step, body), originSign(mark));
      }),
    );
  const hits = new Map(answer.hits?.map((hit) => [hit.target, hit]));
  const notes = answer.notes ?? [];
  // A checklist that ends a fight also touches everyone who only leaves the turn order.
  const endsFight = answer.verb === "edit" && notes.some(({ code }) => code === "order-cleared");
  const helped = endsFight ? answer.differences?.filter((d) => d.lost[0] ?? d.gained[0]) : [];
  const all = !quiet && !endsFight && !PASSING_TIME.includes(answer.verb ?? "");
  const changes = (answer.changes ?? []).filter(
    (c) => all || hits.has(c.name) || differs(c) || helped?.some(({ name }) => name === c.name),
  );
  /** @type {{name: string, modifier: number | null, value?: number}[]} */
  const checks = answer.checks ?? [];
  const untargeted = hits.get(null);
  return h(
    "div.account",
    {},
    untargeted && [h("p.big", {}, t("damage-dealt", untargeted)), steps(untargeted)],
    changes
      .slice(0, MOST_SHOWN)
      .map((change) => [
        changeLine(change),
        steps(hits.get(change.name)),
        difference(answer.differences?.find(({ name }) => name === change.name)),
        modifier(checks.find((check) => check.name === change.name)),
      ]),
    changes.length > MOST_SHOWN && hint(t("and-more", { count: changes.length - MOST_SHOWN })),
    notes.length > 0 &&
      h(
        "ul.notes",
        {},
        notes
          .slice(0, 2 * MOST_SHOWN)
          .map((note) => h(`li.is-${note.code}`, {}, sentence(noteText(note)))),
      ),
  );
}

/** @param {{modifier: number | null, value?: number} | undefined} check */
const modifier = (check) =>
  check?.modifier != null &&
  h(
    "p.big",
    {},
    t(check.value != null ? "modifier-value" : "modifier", {
      modifier: signed(check.modifier),
      value: check.value,
    }),
  );
