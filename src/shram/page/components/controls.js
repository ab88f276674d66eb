// Buttons and fields. Each shows a value from the state and reports a change; none keeps its own.

/** @import { Args, Choice, Refused } from "../types.js" */
/** @import { Attributes, Child } from "./dom.js" */

import { h } from "./dom.js";

/** @typedef {{target: HTMLInputElement}} Input */

/**
 * @param {Child} text @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [kind] Classes, with dots between. @param {Attributes} [attributes]
 */
export const button = (text, onclick, kind = "", attributes = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...attributes }, text);

/** @param {Child} sign An icon. @param {string} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export const iconButton = (sign, label, onclick, attributes = {}) =>
  button(sign, onclick, "icon", { "aria-label": label, title: label, ...attributes });

/** @param {string} key */
export const kbd = (key) => h("kbd", { "aria-hidden": true }, key);

/** @param {Child} text */
export const hint = (text) => h("p.hint", {}, text);

/** @param {Refused} answer */
export const problem = (answer) => h("p.problem", { role: "alert" }, answer.error.message);

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) =>
  h("section.panel", { "aria-label": title }, h("h2", {}, title), content);

/** The `set` of a field whose value is `values[key]`. @param {Args} values @param {string} key */
export const setter = (values, key) => (/** @type {unknown} */ value) => {
  values[key] = value;
};

/** @param {string} label @param {Child} control */
const labelled = (label, control) => h("label.field", {}, h("span", {}, label), control);

/**
 * @param {string} label @param {string | number | null | undefined} value
 * @param {(value: string) => unknown} set @param {Attributes} [attributes]
 */
export const textInput = (label, value, set, attributes = {}) =>
  h("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": label,
    value: `${value ?? ""}`,
    oninput: (/** @type {Input} */ event) => set(event.target.value),
    ...attributes,
  });

/** @type {typeof textInput} */
export const textField = (label, ...rest) => labelled(label, textInput(label, ...rest));

/** A phone's number pad has no minus: for a signed number use `textField`. @type {typeof textInput} */
export const numberField = (label, value, set, attributes) =>
  textField(label, value, set, { inputmode: "numeric", ...attributes });

/** @type {typeof textInput} */
export const textArea = (label, value, set, attributes) =>
  labelled(label, {
    ...textInput(label, value, set, { type: null, ...attributes }),
    tag: "textarea",
  });

/**
 * A value that is not among the choices is still shown, so that saving cannot lose it.
 * @param {string} label @param {Choice[]} choices @param {string | null | undefined} value
 * @param {(value: string) => unknown} set @param {Attributes} [attributes]
 */
export function select(label, choices, value, set, attributes = {}) {
  const now = value ?? "";
  const all = choices.some(([key]) => key === now) ? choices : [[now, now || "—"], ...choices];
  const oninput = (/** @type {Input} */ event) => set(event.target.value);
  return h(
    "select",
    { "aria-label": label, value: now, oninput, ...attributes },
    all.map(([key, text]) => h("option", { key, value: key }, text)),
  );
}

/** @type {typeof select} */
export const selectField = (label, ...rest) => labelled(label, select(label, ...rest));

/**
 * @param {string} label @param {unknown} checked @param {(checked: boolean) => unknown} set
 * @param {Attributes} [attributes]
 */
export function checkField(label, checked, set, attributes = {}) {
  const onclick = (/** @type {Input} */ event) => set(event.target.checked);
  const box = h("input", { type: "checkbox", checked: Boolean(checked), onclick, ...attributes });
  return h("label.check", {}, box, h("span", {}, label));
}

/**
 * A row of toggles.
 * @param {string} label @param {Choice[]} choices @param {string | string[] | null | undefined} on
 * @param {(value: string) => unknown} pick @param {string} [keys] The shortcuts to show on them.
 */
export const chips = (label, choices, on, pick, keys = "") =>
  h(
    "div.field.toggles",
    { role: "group", "aria-label": label },
    h("span", { "aria-hidden": true }, label),
    h(
      "div.chips",
      {},
      choices.map(([key, text], place) =>
        button([text, keys[place] && kbd(keys[place])], () => pick(key), "chip", {
          key,
          "aria-pressed": [on].flat().includes(key),
        }),
      ),
    ),
  );

/**
 * One choice of a few, all in sight, with its label to the left.
 * @param {string} label @param {Choice[]} choices @param {string | null | undefined} on
 * @param {(value: string) => unknown} pick @param {string} [keys] The shortcuts, for their tooltips.
 */
export const segmented = (label, choices, on, pick, keys = "") =>
  h(
    "div.segmented",
    { role: "group", "aria-label": label },
    h("span", { "aria-hidden": true }, label),
    h(
      "div",
      {},
      choices.map(([key, text], place) =>
        button(text, () => pick(key), "chip", {
          key,
          title: keys[place],
          "aria-pressed": on === key,
        }),
      ),
    ),
  );

/** @param {() => unknown} submit @param {Child[]} content */
export const form = (submit, ...content) =>
  h(
    "form",
    {
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        return submit();
      },
    },
    content,
  );

/** For `mounted`. On a phone the keyboard would cover the form. @param {HTMLElement} element */
export const focusIfKeyboard = (element) =>
  matchMedia("(pointer: fine)").matches && setTimeout(() => element.focus());
