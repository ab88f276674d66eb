// The dialogs that change house rules. Each shows what would be different before it is done.

/** @import { Child } from "../../components/dom.js" */
/** @import { Given } from "../../transport/transport.js" */
/** @import { RuleField, RuleGroup } from "./groups.js" */

import {
  button,
  focusIfKeyboard,
  form,
  hint,
  problem,
  textField,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { beforeAndAfter } from "../../components/listing.js";
import { announce, openDialog } from "../../state/actions.js";
import { Draft } from "../../state/draft.js";
import { ask } from "../../state/session.js";
import { t } from "../../state/words.js";
import { ValueField } from "./value-field.js";

/** @typedef {{label: string, before: string | null, after: string | null, is_dropped: boolean}} Difference */

/**
 * `draw` is told which field the last refusal was about.
 * @param {string} title @param {string} operation
 * @param {(refused: string | undefined) => {fields?: Child, given: Given | null}} draw
 */
function openChange(title, operation, draw, action = t("apply"), kind = "") {
  const draft = Draft.forOperation(
    (given) => ask(operation, given),
    (answer) => {
      close();
      announce(answer);
    },
  );
  const close = openDialog(
    title,
    () => {
      const last = draft.answer;
      const { fields, given } = draw(last?.ok === false ? last.error.field : undefined);
      const { answer, stale } = draft.follow(given);
      /** @type {Difference[]} */
      const changes = answer?.ok ? answer.rules : [];
      const isIdle = !given || (!stale && answer?.ok && !changes.length);
      const outcome = [
        changes.map(({ label, before, after, is_dropped: isDropped }) => [
          beforeAndAfter(label, before, after),
          isDropped && hint(t("rulebook.dropped")),
        ]),
        answer && !answer.ok && problem(answer),
        isIdle && hint(t(given ? "rulebook.no-change" : "fill-in")),
      ];
      return form(
        () => draft.apply(),
        h("div.stack", {}, fields),
        h(
          "footer",
          {},
          h(`div.outcome.${kind}`, { tabindex: 0, "aria-live": "polite" }, outcome),
          button(t("cancel"), close),
          h("button.primary", { type: "submit", disabled: isIdle }, action),
        ),
      );
    },
    "draft",
  );
}

/** @param {string} title @param {RuleField} field */
export function openValue(title, field) {
  const { key, origin, stock_text: stock } = field;
  const control = new ValueField(field);
  // Taking the house rule away holds only until the field is touched again.
  let resetAt = /** @type {string | null} */ (null);
  openChange(title, "house-rules", (refused) => {
    const value = control.text();
    if (resetAt !== value) resetAt = null;
    const isReset = resetAt !== null;
    const reset = () => (resetAt = isReset ? null : value);
    return {
      fields: [
        !isReset && control.draw(refused !== undefined, focusIfKeyboard),
        hint(t("rulebook.now", { value: field.text, origin: t(`origin.${origin}`) })),
        stock !== null &&
          button(t("rulebook.reset", { stock }), reset, "chip", { "aria-pressed": isReset }),
      ],
      given: isReset ? { json: { key, remove: true } } : value ? { json: { key, value } } : null,
    };
  });
}

/** @param {RuleGroup} group */
export function openNewRow({ key: table, title, blank }) {
  const controls = (blank ?? []).map((field) => new ValueField(field));
  let name = "";
  openChange(
    t("rulebook.add-title", { title }),
    "house-rules",
    (refused) => {
      const values = Object.fromEntries(controls.map((each) => [each.field.key, each.text()]));
      const isWhole = name.trim() && Object.values(values).every(Boolean);
      return {
        fields: [
          textField(t("rulebook.name"), name, (now) => (name = now), {
            mounted: focusIfKeyboard,
            maxlength: 80,
            "aria-invalid": refused === "name" || refused === "names",
          }),
          controls.map((each) => each.draw(each.field.key === `${table}.${refused}`)),
        ],
        given: isWhole ? { json: { table, name, values } } : null,
      };
    },
    t("add"),
  );
}

/** @param {string} title @param {string} key */
export const openRemoval = (title, key) =>
  openChange(
    title,
    "house-rules",
    () => ({ given: { json: { key, remove: true } } }),
    t("listing.remove"),
  );

/** @param {File} bytes */
export const openRulesFile = (bytes) =>
  openChange(
    t("rulebook.file-title"),
    "house-rules/file",
    () => ({ fields: h("p", {}, t("rulebook.file-hint")), given: { bytes } }),
    t("apply"),
    "tall",
  );
