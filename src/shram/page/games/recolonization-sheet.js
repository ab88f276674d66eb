// The editor's part for a sheet of «Реколонизация».

/** @import { SheetEditor } from "./sheets.js" */

import { chips, hint, numberField, selectField } from "../components/controls.js";
import { h } from "../components/dom.js";
import { DAMAGES } from "../components/gauge.js";
import { byName, choicesOf, usesGear } from "../state/roster.js";
import { view } from "../state/store.js";
import { capital, t } from "../state/words.js";
import { part } from "./sheets.js";

/** @type {SheetEditor} */
export const recolonizationSheet = {
  fields(now, field, hurt, opened) {
    const [size, setSize, marked] = field("size");
    return [
      part(
        "health",
        h(
          "div.fields",
          {},
          numberField(t("editor.stamina"), ...field("stamina")),
          numberField(t("editor.size"), /^[a-z]/.test(size) ? "" : size, setSize, marked),
          chips(t("editor.usual-sizes"), choicesOf("add", "size"), size, setSize),
        ),
        hurt &&
          h(
            "div.fields.narrow",
            {},
            DAMAGES.toReversed().map((kind) =>
              numberField(capital(t(`damage.${kind}`)), ...field(kind)),
            ),
          ),
      ),
      (usesGear() || opened.rating) &&
        part(
          "gear",
          h(
            "div.fields",
            {},
            selectField(
              t("weapon"),
              [["", t("editor.unarmed")], ...byName(view().weapons)],
              ...field("weapon"),
            ),
            numberField(t("gear.rating"), ...field("rating")),
          ),
          hint(t("gear.own-numbers")),
        ),
      part(
        "profile",
        hint(t("editor.pool-hint")),
        h(
          "div.fields",
          {},
          numberField(t("pool"), ...field("pool")),
          now.pool && selectField(t("damage-type"), choicesOf("hit", "type"), ...field("type")),
        ),
      ),
    ];
  },
};
