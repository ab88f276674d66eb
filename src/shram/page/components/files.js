// Files and text into and out of the page.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";

/** @param {string} text @param {string} accept @param {(file: File) => unknown} onFile */
export function filePicker(text, accept, onFile) {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    // Read now: after the field is cleared, some browsers let go of the file.
    const copy = file && new File([await file.arrayBuffer()], file.name);
    target.value = "";
    if (copy) await onFile(copy);
  };
  const open = (/** @type {any} */ event) => event.currentTarget.nextSibling.click();
  return [
    button([icon("upload"), text], open),
    h("input", { type: "file", accept, hidden: true, "aria-label": text, onchange }),
  ];
}

/** @param {Blob} blob @param {string} name */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Call it from a tap. The clipboard API is missing on a plain-http address. @param {string} text */
export function copyText(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "offstage";
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}
