// The checklist after a fight. All that is ticked becomes one entry.

/** @import { Args, Card, Command } from "../../types.js" */

import {
  button,
  checkField,
  hint,
  numberField,
  problem,
  segmented,
  selectField,
  textField,
} from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { filled } from "../../components/fields.js";
import { openDraft } from "../../components/form.js";
import { helperField } from "../../components/form-fitting.js";
import { stateBadge } from "../../components/gauge.js";
import { tagList } from "../../components/tags.js";
import { token } from "../../components/token.js";
import { game } from "../../games/index.js";
import { recall } from "../../state/memory.js";
import {
  byName,
  choicesOf,
  fieldOf,
  formOf,
  isInChecklist,
  living,
  wordFor,
} from "../../state/roster.js";
import { view } from "../../state/store.js";
import { capital, t } from "../../state/words.js";

await useStyles(new URL("after-fight.css", import.meta.url));

/**
 * A line of the checklist. `args` are fixed, `usual` can be changed once it is ticked, and
 * `first` must be done before it.
 * @typedef {{text: string, verb: string, args: Args, usual?: Args, first?: Command}} Task
 */

const titleOf = (/** @type {string} */ verb) => formOf(verb)?.title ?? verb;

/** «Реколонизация» gives aid only after a diagnosis, and treats only in hospital. @param {Card} card @returns {Task[]} */
function aidOnTrack(card) {
  const args = { who: [card.name] };
  const isDying = card.state === "dying" && !card.stabilized;
  const verb = isDying ? "stabilize" : "first-aid";
  const text = card.diagnosed
    ? titleOf(verb)
    : t("after.with-diagnosis", { aid: titleOf(verb).toLowerCase() });
  const first = card.diagnosed ? undefined : { verb: "diagnose", args };
  const aid = { text, verb, args, first, usual: { pool: recall("medic") ?? "6" } };
  // This game has no roll against a poison, so the GM simply ends it.
  const cures = (card.afflictions ?? []).map(({ name }) => ({
    text: t("after.lift", { name }),
    verb: "afflict",
    args: { ...args, name, remove: true },
  }));
  return [
    ...(isDying || card.bashing ? [aid] : []),
    ...(card.faint ? [{ text: titleOf("wake"), verb: "wake", args }] : []),
    ...cures,
  ];
}

/** @param {Card} card @returns {Task[]} */
const aidByOutcome = (card) =>
  game()
    .care(card)
    .filter(({ command }) => command.verb !== "repair" && !command.args?.all)
    .map(({ text, command: { verb, args = {} } }) => ({
      text: text || titleOf(verb),
      verb,
      args,
      usual: fieldOf(verb, "outcome") && { outcome: "success" },
    }));

/** @param {Card} card @returns {Task[]} */
function tasksOf(card) {
  const who = [card.name];
  const lifts = (card.timers ?? []).map(({ condition }) => ({
    text: t("after.lift", { name: wordFor("condition", "condition", condition) }),
    verb: "condition",
    args: { who, condition, remove: true },
  }));
  const closings = (card.wounds ?? []).map(({ name, part }, place) => {
    const wound = [name, part].filter(Boolean).join(", ");
    const args = { who, name, close: true, number: place + 1 };
    return { text: t("after.close", { name: wound }), verb: "wound", args, usual: { scar: wound } };
  });
  return [...(formOf("diagnose") ? aidOnTrack(card) : aidByOutcome(card)), ...lifts, ...closings];
}

/**
 * Conditions go first, since aid begins a turn and may end one. Wounds close last and from the
 * end, so that their numbers hold.
 * @param {Command} command
 */
function rank({ verb, args }) {
  if (verb === "wound") return 2 + 1 / args?.number;
  return verb === "condition" ? 0 : 1;
}

/** What is asked about a ticked task. @param {Card} card @param {Task} task @param {Args} values */
function details(card, { verb }, values) {
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) =>
    Object.assign(values, { [key]: value });
  const [helper, outcome] = [helperField(verb), fieldOf(verb, "outcome")];
  const helpers = byName(living().filter((each) => each !== card && isInChecklist(each)));
  return h(
    "div.task-details",
    {},
    outcome && segmented(outcome.label, choicesOf(verb, "outcome"), values.outcome, set("outcome")),
    "pool" in values && [
      numberField(t("medic-pool"), values.pool, set("pool")),
      numberField(t("after.successes"), values.successes, set("successes")),
    ],
    helper && selectField(helper.label, [["", "—"], ...helpers], values.by, set("by")),
    "scar" in values && textField(t("after.scar"), values.scar, set("scar")),
  );
}

/** @param {Task} task @param {Args} values @param {boolean} isForced @returns {Command[]} */
function commandsOf({ verb, args, first }, values, isForced) {
  const given = filled({ ...values, force: isForced && Boolean(fieldOf(verb, "force")) });
  if ("successes" in given) delete given.pool;
  return [...(first ? [first] : []), { verb, args: { ...args, ...given } }];
}

/** @param {{endsFight: boolean}} options */
export function openChecklist({ endsFight }) {
  const own = { all: false, isForced: false };
  /** The values of the ticked tasks. @type {Map<string, Args>} */
  const ticked = new Map();

  /** @param {Card} card @param {Task} task */
  const keyOf = (card, { verb, args }) => JSON.stringify([card.key, verb, { ...args, who: null }]);

  /** @param {Card} card @param {Task} task */
  function taskItem(card, task) {
    const key = keyOf(card, task);
    const values = ticked.get(key);
    const tick = (/** @type {boolean} */ on) =>
      on ? ticked.set(key, { ...task.usual }) : ticked.delete(key);
    return h(
      "div",
      { key },
      checkField(capital(task.text), values, tick),
      values && task.usual && details(card, task, values),
    );
  }

  openDraft(
    t(endsFight ? "end-fight" : "after.title"),
    ({ answer }) => {
      const patients = view()
        .characters.filter(isInChecklist)
        .map((card) => ({ card, tasks: tasksOf(card) }))
        .filter(({ tasks }) => tasks.length)
        .sort((a, b) => +(b.tasks[0].verb === "stabilize") - +(a.tasks[0].verb === "stabilize"));
      const chosen = patients
        .flatMap(({ card, tasks }) =>
          tasks.flatMap((task) => {
            const values = ticked.get(keyOf(card, task));
            return values ? commandsOf(task, values, own.isForced) : [];
          }),
        )
        .sort((a, b) => rank(a) - rank(b));
      // The fight ends last, so that it asks only about what was left undone.
      const ending = endsFight ? [{ verb: "end-fight", args: filled({ all: own.all }) }] : [];
      const commands = [...chosen, ...ending];
      const refused = chosen.length > 0 && answer?.ok === false ? answer : null;
      const isTooLate = refused?.error.cure?.args.force;
      const insist = () => Object.assign(own, { isForced: true });
      return {
        fields: [
          endsFight && [
            hint(t("end-fight-hint")),
            checkField(t("clear-all-foes"), own.all, (all) => Object.assign(own, { all })),
          ],
          endsFight && patients.length > 0 && hint(t("after.hint")),
          patients.map(({ card, tasks }) =>
            h(
              "section.patient",
              { key: card.key, "aria-label": card.name },
              h("header", {}, token(card), h("b", {}, card.name), stateBadge(card)),
              tagList(card.tags.filter(({ level }) => level === "alarm")),
              tasks.map((task) => taskItem(card, task)),
            ),
          ),
        ],
        command: chosen.length ? { verb: "edit", args: { commands } } : (ending[0] ?? null),
        shown:
          refused && isTooLate
            ? [problem(refused), button(t("anyway"), insist)]
            : commands.length
              ? undefined
              : hint(t(patients.length ? "after.hint" : "after.nothing")),
        blocked: Boolean(isTooLate),
      };
    },
    { kind: "tall.checklist", action: endsFight ? t("end-fight") : undefined },
  );
}
