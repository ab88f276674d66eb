// Any verb as a form, with its result shown before it is applied.

/** @import { Answer, Args, Card, Command, Field, Form, Request, Trouble } from "../types.js" */
/** @import { Child } from "./dom.js" */

import { openDialog, tap, toast } from "../state/actions.js";
import { Draft } from "../state/draft.js";
import { deselect, formOf } from "../state/roster.js";
import { isGm } from "../state/store.js";
import { said, t } from "../state/words.js";
import { button, chips, focusIfKeyboard, form, hint } from "./controls.js";
import { h } from "./dom.js";
import { control, filled } from "./fields.js";
import {
  fieldsFor,
  helperField,
  isComplete,
  strikeAfter,
  weaponIn,
  withHelper,
  withOwnChoices,
} from "./form-fitting.js";
import { applyText, preview } from "./preview.js";

/**
 * @typedef {object} DraftOptions
 * @property {(json: Request) => Promise<Answer>} [send]
 * @property {(json: any) => Promise<Answer<any>>} [preview] For what is not a plain command.
 * @property {number[]} [faces]
 * @property {string} [kind] The dialog's classes.
 * @property {string} [action] The text of the main button.
 * @property {boolean} [asks] The verb only answers a question, so there is nothing to apply.
 * @property {(answer: Answer) => void} [done]
 */

/**
 * A dialog round a draft. `draw` gives the fields and the command that they make, or null while
 * it is incomplete; `shown` stands in for the usual preview, and `blocked` says that there is
 * nothing to apply yet. The result has a box of a fixed size, so the buttons never move.
 * @param {string} title
 * @param {(draft: Draft, close: () => void) => {fields: Child, command: Request | null, shown?: Child, blocked?: boolean, buttons?: Child}} draw
 * @param {DraftOptions} [options]
 */
export function openDraft(title, draw, options = {}) {
  const { send, faces, kind, action, asks, done } = options;
  const draft = new Draft({
    send,
    preview: options.preview,
    faces,
    done: (answer) => {
      close();
      deselect();
      done?.(answer);
    },
  });
  const close = openDialog(
    title,
    () => {
      const { fields, command, shown, blocked, buttons } = draw(draft, close);
      const { answer } = draft.follow(command);
      const result = shown ?? [
        answer?.ok && !answer.changes?.length && answer.sentence && h("p.said", {}, said(answer)),
        preview(draft, null, finish),
        !command && hint(t("fill-in")),
      ];
      return form(
        () => asks || draft.apply(),
        fields,
        h(
          "footer",
          {},
          (isGm() || answer) && h("div.outcome", { tabindex: 0 }, result),
          buttons,
          button(t(asks ? "close" : "cancel"), close),
          !asks &&
            h(
              "button.primary",
              { type: "submit", disabled: !command || Boolean(blocked && !draft.stale) },
              action ?? applyText(command),
            ),
        ),
      );
    },
    `draft.${kind ?? ""}`,
  );
  return close;
}

/**
 * What a form still lacks is no error, and nor is a refusal of a form that nobody has touched.
 * @param {Trouble} error @param {Field[]} fields @param {boolean} untouched
 * @returns {string | undefined} The advice to show in place of the error.
 */
function advice({ code, key, field, cure, message }, fields, untouched) {
  if (code === "missing-argument") {
    const lacking = key === code && fields.find((each) => each.key === field);
    return lacking ? t("form.fill-field", lacking) : t("fill-in");
  }
  const canGoOn = cure || field === "force" || ["offline", "unanswered"].includes(code);
  return untouched && !canGoOn ? message : undefined;
}

/**
 * `only` keeps to some fields, `free` lets any text into a field of choices, `unchanged` values are
 * not sent, and `wrap` turns the form's command into the one to give.
 * @param {Command} command What the form opens with.
 * @param {DraftOptions & {title?: string, only?: string[], free?: string, unchanged?: Args, wrap?: (command: Command) => Command, buttons?: (close: () => void) => Child}} [options]
 */
export function openForm(command, options = {}) {
  // A correction or a player's proposal opens exactly as it was given.
  const { verb, args = {} } = options.wrap || options.send ? command : withHelper(command);
  const declared = formOf(verb);
  if (!declared) return toast(t("no-form"), "error");
  const values = structuredClone(args);
  const { title = declared.title, wrap = (given) => given } = options;
  const shown = fieldsFor(declared, args)
    // A refusal that can be overruled brings its own button.
    .filter(({ key }) => options.only?.includes(key) ?? (key !== "force" || args.force))
    .map((field) =>
      field.key === options.free ? { ...field, widget: "text", choices: [] } : field,
    );
  const first = shown.find(
    ({ key, widget }) =>
      widget === "pairs" || (["text", "number"].includes(widget) && values[key] == null),
  );
  let weapon = weaponIn(verb, values);
  openDraft(
    title,
    ({ answer, dice }, close) => {
      const held = weaponIn(verb, values);
      if (held?.name !== weapon?.name) values.strike = strikeAfter(values.strike, weapon, held);
      weapon = held;
      const given = filled(values);
      for (const [key, was] of Object.entries(options.unchanged ?? {}))
        if (`${given[key]}` === `${was}`) delete given[key];
      const complete = isComplete(declared, given);
      const untouched =
        isGm() && !dice.typed.size && JSON.stringify(values) === JSON.stringify(args);
      const advised = complete && answer?.ok === false && advice(answer.error, shown, untouched);
      const fields = shown.map((field) =>
        control(withOwnChoices(field, verb, values), values, {
          "aria-invalid": !advised && answer?.ok === false && answer.error.field === field.key,
          mounted: field === first ? focusIfKeyboard : undefined,
        }),
      );
      return {
        fields: [!options.title && hint(declared.summary), h("div.fields", {}, fields)],
        command: complete ? wrap({ verb, args: given }) : null,
        shown: advised ? hint(advised) : undefined,
        blocked: Boolean(advised),
        buttons: options.buttons?.(close),
      };
    },
    { ...options, asks: declared.mode === "ask" },
  );
}

/**
 * The shortest way to finish a command: at once if it is complete, by one more tap if it lacks
 * only a choice, and else through its form. Dice are worth a look before they count.
 * @param {Command} command @param {boolean} [complete]
 */
export async function finish(command, complete = false) {
  const { verb, args = {} } = command;
  if (complete && !args.pool) return void (await tap(command));
  const declared = formOf(verb);
  const [lacking, ...others] = declared?.fields.filter((f) => f.required && !(f.key in args)) ?? [];
  if (declared?.fields.length === 1 && verb !== "wear") return void (await tap(command));
  if (!declared || lacking?.widget !== "choice" || others.length) return openForm(command);
  const about = [args.who, args.name, args.part].flat().filter(Boolean).join(", ");
  const [values, helper] = [{ ...withHelper(command).args }, helperField(verb)];
  openDialog(`${declared.title}: ${about}`, (close) => [
    hint(declared.summary),
    helper && control(helper, values),
    h(
      "div.outcomes",
      {},
      chips(lacking.label, lacking.choices, null, async (value) => {
        if (!(await tap({ verb, args: { ...filled(values), [lacking.key]: value } }))) return;
        close();
        deselect();
      }),
    ),
  ]);
}

/** @param {Form} form @param {Card[]} cards @returns {Args} */
export function aimedAt({ fields }, cards) {
  const field = fields.find((each) => each.key === "who");
  const names = cards.map((card) => card.name);
  return field && names.length ? { who: field.widget === "one" ? names[0] : names } : {};
}
