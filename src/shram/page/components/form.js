// Any verb as a form, with its result shown before it is applied.

/** @import { Answer, Args, Card, Command, Form, Request } from "../types.js" */
/** @import { Child } from "./dom.js" */

import { openDialog, tap, toast } from "../state/actions.js";
import { Draft } from "../state/draft.js";
import { byName, cardNamed, deselect, formOf } from "../state/roster.js";
import { isGm } from "../state/store.js";
import { said, t } from "../state/words.js";
import { button, chips, focusIfKeyboard, form, hint } from "./controls.js";
import { h } from "./dom.js";
import { control, filled } from "./fields.js";
import { applyText, preview } from "./preview.js";

/**
 * @typedef {object} DraftOptions
 * @property {(json: Request) => Promise<Answer>} [send]
 * @property {number[]} [faces]
 * @property {string} [kind] The dialog's classes.
 * @property {string} [action] The text of the main button.
 * @property {boolean} [asks] There is nothing to apply.
 * @property {(answer: Answer) => void} [done]
 */

/**
 * A dialog round a draft. `draw` gives the fields and the command that they make, or null while
 * it is incomplete; `shown` stands in for the usual preview. The result has a box of its own
 * size, so the buttons never move.
 * @param {string} title
 * @param {(draft: Draft, close: () => void) => {fields: Child, command: Request | null, shown?: Child, buttons?: Child}} draw
 * @param {DraftOptions} [options]
 */
export function openDraft(title, draw, { send, faces, kind, action, asks, done } = {}) {
  const draft = new Draft({
    send,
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
      const { fields, command, shown, buttons } = draw(draft, close);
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
              { type: "submit", disabled: !command },
              action ?? applyText(command),
            ),
        ),
      );
    },
    `draft.${kind ?? ""}`,
  );
  return close;
}

/** What is on the sheet already, so that it need not be typed again. @param {string} verb @param {Card} [card] */
function namesInUse(verb, card) {
  const { wounds = [], afflictions = [] } = card ?? {};
  const untreated = wounds.filter((wound) => !wound.treated);
  return byName(
    { treat: [...untreated, ...afflictions], wound: wounds, afflict: afflictions }[verb] ?? [],
  );
}

/**
 * `only` keeps to some fields, `free` lets any text into a field of choices, `unchanged` values are
 * not sent, and `wrap` turns the form's command into the one to give.
 * @param {Command} command What the form opens with.
 * @param {DraftOptions & {title?: string, only?: string[], free?: string, unchanged?: Args, wrap?: (command: Command) => Command, buttons?: (close: () => void) => Child}} [options]
 */
export function openForm({ verb, args = {} }, options = {}) {
  const declared = formOf(verb);
  if (!declared) return toast(t("no-form"), "error");
  const values = structuredClone(args);
  const { title = declared.title, wrap = (command) => command } = options;
  const shown = declared.fields
    // A refusal that can be overruled brings its own button.
    .filter(({ key }) => options.only?.includes(key) ?? (key !== "force" || args.force))
    .map((field) =>
      field.key === options.free ? { ...field, widget: "text", choices: [] } : field,
    );
  const first = shown.find(
    ({ key, widget }) => ["text", "number"].includes(widget) && values[key] == null,
  );
  openDraft(
    title,
    ({ answer }, close) => {
      const given = filled(values);
      for (const [key, was] of Object.entries(options.unchanged ?? {}))
        if (`${given[key]}` === `${was}`) delete given[key];
      const complete = declared.fields.every(({ key, required }) => !required || key in given);
      const own = namesInUse(verb, cardNamed([values.who].flat()[0]));
      const fields = shown.map((field) =>
        control(
          field.key === "name"
            ? { ...field, choices: [...new Map([...own, ...field.choices])] }
            : field,
          values,
          {
            "aria-invalid": answer?.ok === false && answer.error.field === field.key,
            mounted: field === first ? focusIfKeyboard : undefined,
          },
        ),
      );
      return {
        fields: [!options.title && hint(declared.summary), h("div.fields", {}, fields)],
        command: complete ? wrap({ verb, args: given }) : null,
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
  openDialog(`${declared.title}: ${about}`, (close) => [
    hint(declared.summary),
    h(
      "div.outcomes",
      {},
      chips(lacking.label, lacking.choices, null, async (value) => {
        if (!(await tap({ verb, args: { ...args, [lacking.key]: value } }))) return;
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
