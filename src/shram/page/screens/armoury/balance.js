// The balance table: each strike of each card against each armour.

/** @import { Result } from "../../types.js" */

import {
  armorChoice,
  armorFields,
  armorText,
  spelledArmor,
} from "../../components/armor-choice.js";
import { button, form, hint, numberField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { saveFrom } from "../../components/downloads.js";
import { filled } from "../../components/fields.js";
import { listing, pending } from "../../components/listing.js";
import { openDialog } from "../../state/actions.js";
import { command, loaded } from "../../state/session.js";
import { local } from "../../state/store.js";
import { number, t } from "../../state/words.js";
import { generalChances } from "../odds/general-chances.js";

/**
 * @typedef {{weapon: string, strike_text: string, armor: string, damage: number, attacks: number | null}} Row
 */

const own = () => local("balance", () => ({ armors: ["none", "half", "70/50"], hp: "" }));

function openArmorChoice() {
  const armor = armorChoice("rolled", 40, 30);
  openDialog(t("balance.add-armor"), (close) => {
    const spelled = spelledArmor(armor);
    const add = () => {
      if (spelled) own().armors = [...new Set([...own().armors, spelled])];
      close();
    };
    return form(
      add,
      h("div.stack", {}, armorFields(armor)),
      h("footer", {}, h("button.primary", { type: "submit", disabled: !spelled }, t("add"))),
    );
  });
}

/** @param {Result} answer @param {Set<string>} shown The weapons' names. */
function table(answer, shown) {
  /** @type {Row[]} */
  const rows = answer.balance;
  const armors = [...new Set(rows.map((row) => row.armor))];
  /** @type {Map<string, Row[]>} */
  const lines = new Map();
  for (const row of rows.filter(({ weapon }) => shown.has(weapon))) {
    const key = `${row.weapon}\n${row.strike_text}`;
    lines.set(key, [...(lines.get(key) ?? []), row]);
  }
  const cell = (/** @type {Row} */ { attacks, damage }) =>
    h(
      "td",
      {},
      h("b", {}, attacks === null ? "∞" : number(attacks, 1)),
      h("small", {}, `${number(damage, 1)}\u00a0HP`),
    );
  const line = (/** @type {Row[]} */ cells) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, cells[0].weapon, h("small", {}, cells[0].strike_text)),
      cells.map(cell),
    );
  const headings = [t("weapon"), ...armors.map(armorText)];
  return h(
    "div.figures",
    { tabindex: 0, role: "group", "aria-label": t("balance.table") },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h("tbody", {}, [...lines.values()].map(line)),
    ),
  );
}

/** @param {Set<string>} shown The names of the weapons in the list. */
export function balance(shown) {
  const values = own();
  const { armors, hp } = values;
  const args = filled({ armor: armors, hp });
  const ask = () => command({ verb: "balance", args });
  const { answer } = loaded("balance", args, ask, 200);
  const saving = (/** @type {string} */ text, /** @type {string} */ suffix) =>
    button(text, () =>
      saveFrom(t("file.balance"), suffix, "balance", { armor: armors.join(), hp: hp.trim() }),
    );
  const chip = (/** @type {string} */ armor) =>
    button(`${armorText(armor)} ×`, () => armors.splice(armors.indexOf(armor), 1), "chip.small", {
      key: armor,
      disabled: armors.length === 1,
      "aria-label": t("balance.remove-armor", { armor: armorText(armor) }),
    });
  return listing(
    t("balance.title"),
    null,
    hint(t("balance.hint")),
    answer?.ok ? table(answer, shown) : pending(answer),
    h("h3", {}, t("balance.terms")),
    h(
      "div.stack",
      {},
      h(
        "div.chips",
        {},
        armors.map(chip),
        button(t("balance.add-armor"), openArmorChoice, "small"),
      ),
      numberField(t("balance.hp"), hp, (now) => (values.hp = now), {
        placeholder: answer?.ok ? answer.hp : "",
        "aria-invalid": answer?.ok === false && answer.error.field === "hp",
      }),
      generalChances(),
    ),
    h("footer", {}, saving(t("balance.xlsx"), ".xlsx"), saving(t("balance.csv"), ".csv")),
  );
}
