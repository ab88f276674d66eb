// After the fight: ending it, resting, and telling the chat.

/** @import { Choice } from "../../types.js" */

import {
  button,
  chips,
  hint,
  numberField,
  problem,
  selectField,
  textField,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { control } from "../../components/fields.js";
import { openDraft } from "../../components/form.js";
import { openDialog, tap } from "../../state/actions.js";
import { recall, remember } from "../../state/memory.js";
import { formOf } from "../../state/roster.js";
import { command, loaded } from "../../state/session.js";
import { view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { copy } from "../link.js";
import { askFirst, isFighting } from "./asking.js";

/** @param {string} family @param {string[]} keys @returns {Choice[]} */
const worded = (family, keys) => keys.map((key) => [key, t(`${family}.${key}`)]);

export const openEndOfFight = async () =>
  (await import("./after-fight.js")).openChecklist({ endsFight: true });

export const openAfterFight = async () =>
  (await import("./after-fight.js")).openChecklist({ endsFight: false });

/** A rest leaves the turn order running, which would then skip the next fight's foes. */
export function openRest() {
  if (!isFighting()) return chooseRest();
  const endFight = async () => (await tap({ verb: "end-fight" })) && chooseRest();
  return askFirst(t("rest-in-fight-hint"), [
    [t("end-fight-and-rest"), endFight],
    [t("rest-in-fight"), chooseRest],
  ]);
}

function chooseRest() {
  const own = {
    way: "",
    amount: "",
    unit: "d",
    who: ["@party"],
    days: "7",
    pool: recall("medic") ?? "6",
  };
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) =>
    Object.assign(own, { [key]: value });
  const ways = [
    "15m",
    "8h",
    "1d",
    "1w",
    "other",
    "recover",
    ...(formOf("hospital") ? ["hospital"] : []),
  ];
  openDraft(
    t("rest"),
    () => {
      const { way, amount, unit, who, days, pool } = own;
      const patients = control(
        { key: "who", label: t("patients"), widget: "who", choices: [] },
        own,
      );
      const wait = (/** @type {string} */ time) => (time ? { verb: "wait", args: { time } } : null);
      const chosen = {
        other: {
          fields: [
            textField(t("amount"), amount, set("amount")),
            selectField(t("time-unit"), worded("unit", [..."mhdw"]), unit, set("unit")),
          ],
          command: wait(/\d$/.test(amount.trim()) ? amount.trim() + unit : amount.trim()),
        },
        recover: { fields: patients, command: who.length ? { verb: way, args: { who } } : null },
        hospital: {
          fields: [
            numberField(t("days"), days, set("days")),
            numberField(t("medic-pool"), pool, set("pool")),
            patients,
          ],
          command: who.length && days && pool ? { verb: way, args: { who, days, pool } } : null,
        },
      }[way] ?? { fields: null, command: wait(way) };
      return {
        fields: [
          chips(t("rest-how"), worded("rest", ways), way, set("way")),
          h("div.fields.rest", { key: way }, chosen.fields),
        ],
        command: chosen.command,
      };
    },
    { kind: "tall", done: () => remember("medic", own.pool) },
  );
}

export function openRecap() {
  const own = { span: "hit" };
  openDialog(
    t("recap"),
    () => {
      const args = own.span === "hit" ? {} : { [own.span]: true };
      const { answer, busy } = loaded("recap", [args, view().entry], () =>
        command({ verb: "recap", args }),
      );
      const text = answer?.ok ? [answer.recap].flat().join("\n") : "";
      return [
        chips(t("recap-span"), worded("recap", ["hit", "round", "scene"]), own.span, (span) =>
          Object.assign(own, { span }),
        ),
        hint(t("recap-hint")),
        h("div.outcome.recap", { tabindex: 0 }, answer?.ok === false ? problem(answer) : text),
        h(
          "footer",
          {},
          button(t("copy"), () => copy(text), "primary", { disabled: busy || !text }),
        ),
      ];
    },
    "tall",
  );
}
