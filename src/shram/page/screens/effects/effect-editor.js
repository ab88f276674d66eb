// An effect card's editor. The table reads the card back as a sentence while it is typed.

/** @import { Child } from "../../components/dom.js" */
/** @import { Answer, Choice, Request } from "../../types.js" */
/** @import { EffectCardView } from "../../views.js" */
/** @import { Interval, Line, Values } from "./effect-values.js" */

import {
  button,
  checkField,
  focusIfKeyboard,
  hint,
  iconButton,
  numberField,
  problem,
  segmented,
  select,
  selectField,
  textField,
  textInput,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { sameName } from "../../state/names.js";
import { choicesOf } from "../../state/roster.js";
import { ask } from "../../state/session.js";
import { view } from "../../state/store.js";
import { capital, t } from "../../state/words.js";
import { commandsFor, lineValues, stagesShown, UNIT_NAMES, valuesOf } from "./effect-values.js";

/** @template {object} T @param {T} holder @param {keyof T} key */
const setter = (holder, key) => (/** @type {unknown} */ value) =>
  Object.assign(holder, { [key]: value });

const damageTypes = () => choicesOf("effect", "type");
const usualType = () => damageTypes()[0]?.[0] ?? "";
const roundSeconds = () => view().round_seconds ?? 1;

/** @param {string} label @param {Interval} interval @param {Choice[]} [others] */
function intervalFields(label, interval, others = []) {
  const count = Number(interval.count) || 1;
  // A unit agrees with the number, which has a field of its own.
  /** @type {Choice[]} */
  const units = UNIT_NAMES.map((unit) => [
    unit,
    t(`effects.unit.${unit}`, { count }).replace(/^\S+\s/, ""),
  ]);
  return h(
    "div.field.interval",
    {},
    h("span", { "aria-hidden": true }, label),
    h(
      "div.pair",
      {},
      interval.unit &&
        textInput(t("effects.count-of", { label }), interval.count, setter(interval, "count"), {
          key: "count",
          class: "short",
          inputmode: "numeric",
        }),
      select(label, [...others, ...units], interval.unit, setter(interval, "unit"), {
        key: "unit",
      }),
    ),
  );
}

/** @param {Line} line */
function modifierFields({ modifiers }) {
  /** @type {Choice[]} */
  const kinds = choicesOf("effect", "modifier")
    .map(([kind, word]) => /** @type {Choice} */ ([kind, capital(word)]))
    .sort(([a], [b]) => +(b === "all") - +(a === "all"));
  const free = kinds.filter(([kind]) => modifiers.every((each) => each.kind !== kind));
  const add = () => modifiers.push({ kind: free[0][0], value: t(`effects.worse.${view().game}`) });
  return [
    modifiers.map((each, place) =>
      h(
        "div.pair.modifier",
        {},
        selectField(
          t("effects.checks"),
          kinds.filter((kind) => kind[0] === each.kind || free.includes(kind)),
          each.kind,
          setter(each, "kind"),
        ),
        textField(t("effects.modifier"), each.value, setter(each, "value")),
        iconButton(icon("x"), t("effects.remove-modifier"), () => modifiers.splice(place, 1)),
      ),
    ),
    modifiers.length > 0 && hint(t(`effects.sign.${view().game}`)),
    free.length > 0 && button([icon("plus"), t("effects.add-modifier")], add, "small"),
  ];
}

/** @param {Line} line */
function lineFields(line) {
  const changesHealth = line.damage.trim() || line.heal.trim();
  /** @type {Choice[]} */
  const anyType = line.damage.trim() ? [] : [["", t("mildest-first")]];
  const amount = (/** @type {"damage" | "heal"} */ key) =>
    textField(t(`effects.${key}`), line[key], setter(line, key), {
      placeholder: t("effects.amount-example"),
    });
  return [
    h("div.pair", {}, amount("damage"), amount("heal")),
    h(
      "div.pair.how-often",
      {},
      changesHealth && [
        intervalFields(t("effects.each"), line.each),
        damageTypes().length > 0 &&
          selectField(
            t("damage-type"),
            [...anyType, ...damageTypes()],
            line.type || (anyType.length ? "" : usualType()),
            setter(line, "type"),
          ),
      ],
    ),
    h("div.stack", {}, modifierFields(line)),
    h(
      "div.flags",
      {},
      checkField(t("effects.stops-recovery"), line.stops_recovery, setter(line, "stops_recovery")),
      checkField(t("effects.helpless"), line.helpless, setter(line, "helpless")),
    ),
    textField(t("effects.text"), line.text, setter(line, "text"), {
      placeholder: t("effects.text-example"),
    }),
  ];
}

/** @param {string} title @param {Child} tool @param {Child} content */
const block = (title, tool, content) =>
  h(
    "div.effect-line",
    { key: title, role: "group", "aria-label": title },
    h("header", {}, h("b", {}, title), tool),
    content,
  );

/** A stage with no line of its own does what the one before it does. @param {Values} values @param {number} stage */
function stageBlock({ lines }, stage) {
  const line = lines.get(stage);
  const title = stage ? t("effects.stage", { stage }) : t("effects.from-the-start");
  if (line) {
    const clear = () => lines.delete(stage);
    return block(title, iconButton(icon("x"), t("effects.clear"), clear), lineFields(line));
  }
  const earlier = lines.get(Math.max(...[...lines.keys()].filter((each) => each < stage)));
  const describe = () =>
    lines.set(stage, structuredClone(earlier) ?? lineValues({}, roundSeconds()));
  const tool = [
    h("span.hint", {}, t(earlier ? "effects.as-before" : "effects.nothing-yet")),
    button(t("effects.describe"), describe, "small"),
  ];
  return block(title, tool, null);
}

/** @param {Values} values */
const courseFields = (values) => [
  h(
    "div.pair.course",
    {},
    numberField(t("effects.stages"), values.stages, setter(values, "stages")),
    intervalFields(t("effects.every"), values.every, [["", t("effects.by-hand")]]),
  ),
  checkField(t("effects.deadly"), values.deadly, setter(values, "deadly")),
  [...(values.lines.has(0) ? [0] : []), ...stagesShown(values)].map((stage) =>
    stageBlock(values, stage),
  ),
];

/** What has been typed moves between a condition's one line and the first stage. @param {Values} values @param {boolean} hasStages */
function setKind(values, hasStages) {
  if (hasStages === values.hasStages) return;
  const [from, to] = hasStages ? [0, 1] : [1, 0];
  const line = values.lines.get(from);
  values.hasStages = hasStages;
  if (!line || values.lines.has(to)) return;
  values.lines.set(to, line);
  values.lines.delete(from);
}

/** @param {Values} values */
function conditionFields({ lines }) {
  const line = lines.get(0) ?? lineValues({}, roundSeconds());
  lines.set(0, line);
  return block(t("effects.does"), null, lineFields(line));
}

/** Under a new name the old card goes, which is refused while it is in use. @param {Values} values @param {EffectCardView} [old] */
function saving(values, old) {
  const isRenamed = old && !sameName(values.name.trim(), old.name_text);
  const name = old && !isRenamed ? old.name : values.name.trim();
  const commands = commandsFor(values, name, usualType());
  if (isRenamed) commands.push({ verb: "effect", args: { name: old.name, remove: true } });
  return commands.length > 1 ? { verb: "edit", args: { commands } } : commands[0];
}

/**
 * The table knows every spelling of a condition, so its answer says whose name was typed.
 * @param {Request} json @param {EffectCardView} [old] @returns {Promise<Answer<any>>}
 */
async function readBack(json, old) {
  const answer = await ask("effect-preview", { json });
  if (!answer.ok) return answer;
  const { name } = answer.card;
  if (name === old?.name || !view().effects?.some((each) => each.name === name)) return answer;
  return { ok: false, error: { code: "name-taken", message: t("effects.name-taken") } };
}

/** @param {EffectCardView} card */
const sentenceOf = ({ name_text, sentences }) =>
  h("p", { "aria-live": "polite" }, h("b", {}, `${name_text}. `), sentences.join(" "));

/** @param {EffectCardView} [model] @param {boolean} [isCopy] */
export function openEffectEditor(model, isCopy = false) {
  const old = isCopy ? undefined : model;
  const values = valuesOf(model, roundSeconds());
  if (model && isCopy) values.name = t("shelf.copy-of", { title: model.name_text });
  const opened = old && JSON.stringify(saving(values, old));
  /** @type {Choice[]} */
  const kinds = ["condition", "affliction"].map((kind) => [kind, t(`effects.kind.${kind}`)]);
  openDraft(
    old ? t("effects.edit-title", { name: old.name_text }) : t("effects.new"),
    ({ answer }) => {
      const kind = values.hasStages ? "affliction" : "condition";
      const fields = h(
        "div.stack",
        {},
        textField(t("effects.name"), values.name, setter(values, "name"), {
          mounted: old ? undefined : focusIfKeyboard,
          maxlength: 40,
          placeholder: t(`effects.name-example.${kind}`),
        }),
        segmented(t("effects.kind"), kinds, kind, (now) => setKind(values, now === "affliction")),
        h("div.stack", { key: kind }, (values.hasStages ? courseFields : conditionFields)(values)),
      );
      const isFilled = values.name.trim() && (!values.hasStages || values.stages.trim());
      if (!isFilled) return { fields, command: null, shown: hint(t("effects.fill-in")) };
      const command = saving(values, old);
      if (old && JSON.stringify(command) === opened)
        return { fields, command: null, shown: sentenceOf(old) };
      const shown = answer ? (answer.ok ? sentenceOf(answer.card) : problem(answer)) : "";
      return { fields, command, shown };
    },
    { action: t("listing.save"), kind: "effect-editor", preview: (json) => readBack(json, old) },
  );
}
