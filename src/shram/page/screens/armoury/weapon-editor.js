// A weapon card's editor. It opens with the whole card, so saving loses nothing.

/** @import { Choice, Weapon } from "../../types.js" */

import {
  button,
  focusIfKeyboard,
  hint,
  iconButton,
  segmented,
  selectField,
  textField,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { beforeAndAfter } from "../../components/listing.js";
import { preview } from "../../components/preview.js";
import { spelledStrike, weaponText } from "../../components/weapons.js";
import { sameName } from "../../state/names.js";
import { choicesOf } from "../../state/roster.js";
import { view } from "../../state/store.js";
import { signed, t } from "../../state/words.js";
import { ruleGroups } from "../rules/groups.js";

/** @typedef {{name: string, mechanism: string, contribution: string}} StrikeFields */

const OWN = "own";

/** An empty field is 0, and anything but a whole number NaN. @param {string} text */
function whole(text) {
  const plain = text.replace(/\s/g, "").replace(/[−–]/, "-");
  return /^([+-]?\d{1,9})?$/.test(plain) ? Number(plain) : Number.NaN;
}

/** The qualities that the rules name. */
function qualities() {
  const rows = ruleGroups()?.groups?.find(({ key }) => key === "qualities")?.rows ?? [];
  return rows.flatMap(({ key, name, fields }) => {
    const bonus = fields.find((field) => field.key.endsWith(".bonus"))?.value[0];
    const grade = key.slice(key.indexOf(".") + 1);
    return bonus ? [{ grade, bonus, text: `${name} (${signed(Number(bonus))})` }] : [];
  });
}

/** @param {StrikeFields} strike @param {StrikeFields[]} strikes */
function strikeFields(strike, strikes) {
  const set = (/** @type {Partial<StrikeFields>} */ values) => Object.assign(strike, values);
  const place = strikes.indexOf(strike);
  const mechanisms = choicesOf("weapon", "strike");
  return h(
    "div.strike",
    { role: "group", "aria-label": t("armoury.strike-number", { number: place + 1 }) },
    textField(t("armoury.strike-name"), strike.name, (name) => set({ name }), {
      placeholder: t("armoury.strike-example"),
    }),
    iconButton(icon("x"), t("armoury.remove-strike"), () => strikes.splice(place, 1), {
      disabled: strikes.length === 1,
    }),
    selectField(t("armoury.mechanism"), mechanisms, strike.mechanism, (mechanism) =>
      set({ mechanism }),
    ),
    textField(t("armoury.contribution"), strike.contribution, (now) => set({ contribution: now }), {
      "aria-invalid": Number.isNaN(whole(strike.contribution)),
    }),
  );
}

/** @param {Weapon} card */
const commandFor = ({ name, strikes, quality, grade, type, bonus, inflicts }) => {
  const strike = strikes.map((each) => (each.name ? `${each.name}=` : "") + spelledStrike(each));
  const harm = type ? { type, bonus: bonus || null } : { quality: grade ?? quality, strike };
  return { verb: "weapon", args: { name, ...harm, ...(inflicts && { inflicts }) } };
};

/** A new name and new strikes are saved as one entry. @param {Weapon} card @param {Weapon} [old] */
function saving(card, old) {
  const store = commandFor(card);
  if (!old || old.name === card.name) return store;
  const rename = { verb: "rename-weapon", args: { weapon: old.name, name: card.name } };
  const isOnlyRenamed =
    JSON.stringify(store) === JSON.stringify(commandFor({ ...old, name: card.name }));
  return isOnlyRenamed ? rename : { verb: "edit", args: { commands: [rename, store] } };
}

/** @param {Weapon} [model] @param {boolean} [isCopy] */
export function openWeaponEditor(model, isCopy = false) {
  const old = isCopy ? undefined : model;
  // A game's weapons have either a type of damage and a bonus, or strikes and a quality.
  const types = choicesOf("weapon", "type");
  const isTyped = types.length > 0;
  const blank = () => ({
    name: "",
    mechanism: choicesOf("weapon", "strike")[0][0],
    contribution: "0",
  });
  /** @type {StrikeFields[]} */
  const strikes =
    model?.strikes.map(({ name, mechanism, contribution }) => ({
      name: name ?? "",
      mechanism,
      contribution: `${contribution}`,
    })) ?? (isTyped ? [] : [blank()]);
  const values = {
    name: model && isCopy ? t("shelf.copy-of", { title: model.name }) : (model?.name ?? ""),
    quality: `${model?.quality ?? 0}`,
    grade: model ? model.grade : isTyped ? null : "ordinary",
    type: model?.type ?? (isTyped ? "lethal" : null),
    bonus: `${model?.bonus || ""}`,
    inflicts: model?.inflicts ?? "",
  };
  const set = (/** @type {Partial<typeof values>} */ more) => Object.assign(values, more);
  const typeFields = () => [
    segmented(t("damage-type"), types, values.type ?? "", (type) => set({ type })),
    textField(t("gear.bonus"), values.bonus, (bonus) => set({ bonus }), {
      placeholder: "0",
      "aria-invalid": Number.isNaN(whole(values.bonus)),
    }),
    hint(t("gear.bonus-hint")),
  ];
  function effectField() {
    const effects = choicesOf("weapon", "inflicts");
    return (
      effects.length > 0 &&
      selectField(
        t("gear.inflicts"),
        [["", t("gear.no-effect")], ...effects],
        values.inflicts,
        (inflicts) => set({ inflicts }),
      )
    );
  }
  function qualityFields() {
    const named = qualities();
    const isOwn = !values.grade;
    const pick = (/** @type {string} */ now) => {
      const row = named.find(({ grade }) => grade === now);
      set(row ? { grade: row.grade, quality: row.bonus } : { grade: null });
    };
    return h(
      "div.pair",
      {},
      selectField(
        t("armoury.quality"),
        [
          ...named.map(({ grade, text }) => /** @type {Choice} */ ([grade, text])),
          [OWN, t("armoury.own-quality")],
        ],
        values.grade ?? OWN,
        pick,
      ),
      isOwn &&
        textField(t("armoury.bonus"), values.quality, (quality) => set({ quality }), {
          "aria-invalid": Number.isNaN(whole(values.quality)),
        }),
    );
  }
  openDraft(
    old ? t("armoury.edit-title", old) : t("armoury.new"),
    (draft) => {
      /** @type {Weapon} */
      const card = {
        name: values.name.trim(),
        quality: whole(values.quality),
        grade: values.grade,
        type: values.type,
        bonus: whole(values.bonus),
        inflicts: values.inflicts || null,
        strikes: strikes.map(({ name, mechanism, contribution }) => ({
          name: name.trim() || null,
          mechanism,
          contribution: whole(contribution),
        })),
      };
      const namesake = view().weapons.find(({ name }) => sameName(name, card.name));
      const today = view().weapons.find(({ name }) => name === old?.name);
      const isTaken = Boolean(namesake) && namesake !== today && !draft.sending;
      const isBad = [card.quality, card.bonus, ...card.strikes.map((s) => s.contribution)].some(
        Number.isNaN,
      );
      const trouble = isTaken ? t("armoury.name-taken") : isBad && t("armoury.not-a-number");
      const isReady = card.name && !trouble;
      return {
        fields: h(
          "div.stack",
          {},
          textField(t("armoury.name"), values.name, (name) => set({ name }), {
            mounted: old ? undefined : focusIfKeyboard,
            maxlength: 80,
            "aria-invalid": isTaken,
          }),
          isTyped
            ? typeFields()
            : [
                qualityFields(),
                strikes.map((strike) => strikeFields(strike, strikes)),
                button(t("armoury.add-strike"), () => strikes.push(blank())),
              ],
          effectField(),
        ),
        command: isReady ? saving(card, old) : null,
        shown: trouble
          ? h("p.problem", { role: "alert" }, trouble)
          : isReady
            ? draft.answer?.ok === false
              ? preview(draft)
              : beforeAndAfter(card.name, today && weaponText(today), weaponText(card))
            : hint(t("fill-in")),
      };
    },
    { action: t("listing.save") },
  );
}
