// The control for one value of the rules, with what has been put in it.

/** @import { Child } from "../../components/dom.js" */
/** @import { Choice } from "../../types.js" */
/** @import { RuleField } from "./groups.js" */

import {
  button,
  iconButton,
  numberField,
  select,
  selectField,
  textField,
  textInput,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { t } from "../../state/words.js";

const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };

export class ValueField {
  /** Seconds in the unit that a time is given in. */
  unit = 1;

  /** @param {RuleField} field */
  constructor(field) {
    const { widget, value, choices } = field;
    this.field = field;
    this.items = widget === "choices" || this.#isNames ? [...value] : [value.join(", ")];
    if (widget === "choice") this.items[0] ||= choices[0][0];
    if (widget === "time" && Number(value[0])) {
      this.unit = Object.values(UNITS).find((unit) => Number(value[0]) % unit === 0) ?? 1;
      this.items = [`${Number(value[0]) / this.unit}`];
    }
  }

  /** A name may hold a comma, so each has a field of its own. */
  get #isNames() {
    return this.field.widget === "list" && this.field.key.endsWith(".names");
  }

  /** As `rule` takes it; empty while there is nothing in it. */
  text() {
    if (this.#isNames) {
      const names = this.items.map((name) => name.trim()).filter(Boolean);
      return `[${names.map((name) => `"${name}"`).join(", ")}]`;
    }
    const typed = this.items.join(", ").trim();
    if (["choices", "list"].includes(this.field.widget)) return typed || "[]";
    if (this.field.widget !== "time" || !/^\d+([.,]\d+)?$/.test(typed)) return typed;
    return `${Math.round(Number(typed.replace(",", ".")) * this.unit)}`;
  }

  /** @param {boolean} isRefused @param {(element: HTMLElement) => unknown} [mounted] @returns {Child} */
  draw(isRefused, mounted) {
    const { label, widget, choices } = this.field;
    const [[now], attributes] = [this.items, { "aria-invalid": isRefused, mounted }];
    const set = (/** @type {string} */ text) => (this.items = [text]);
    /** @type {Choice[]} */
    const answers = [
      ["true", t("yes")],
      ["false", t("no")],
    ];
    if (widget === "choices" || this.#isNames) return this.#several(isRefused);
    if (widget === "flag") return selectField(label, answers, now, set, attributes);
    if (widget === "choice") return selectField(label, choices, now, set, attributes);
    if (widget !== "time") return textField(label, now, set, attributes);
    /** @type {Choice[]} */
    const units = Object.entries(UNITS).map(([key, n]) => [`${n}`, t(`rulebook.unit.${key}`)]);
    return h(
      "div.pair",
      {},
      numberField(label, now, set, attributes),
      selectField(t("rulebook.unit"), units, `${this.unit}`, (unit) => (this.unit = Number(unit))),
    );
  }

  /** In their order, which for a ladder is the rule itself. @param {boolean} isRefused */
  #several(isRefused) {
    const [{ label, choices }, { items }] = [this.field, this];
    const unused = this.#isNames ? [""] : choices.find(([key]) => !items.includes(key));
    const marked = { "aria-invalid": isRefused };
    const item = (/** @type {string} */ key, /** @type {number} */ place) =>
      h(
        "div.pair",
        {},
        this.#isNames
          ? textInput(`${label}: ${place + 1}`, key, (now) => items.splice(place, 1, now), marked)
          : select(
              `${label}: ${place + 1}`,
              choices,
              key,
              (now) => items.splice(place, 1, now),
              marked,
            ),
        iconButton("×", t("rulebook.drop-item", { number: place + 1 }), () =>
          items.splice(place, 1),
        ),
      );
    return h(
      "div.field",
      { role: "group", "aria-label": label },
      h("span", {}, label),
      items.map(item),
      unused && button(t("rulebook.add-item"), () => items.push(unused[0]), "small"),
    );
  }
}
