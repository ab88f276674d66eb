// A lone player's editor: their name, health and armour, with none of the GM's fields.

/** @import { Args, Card, Command } from "../types.js" */

import { button, hint, numberField, segmented, setter, textField } from "../components/controls.js";
import { h } from "../components/dom.js";
import { filled } from "../components/fields.js";
import { openDraft } from "../components/form.js";
import { portraitButton } from "../components/portrait-button.js";
import { choicesOf, fieldOf } from "../state/roster.js";
import { t } from "../state/words.js";

const NUMBERS = /** @type {const} */ (["hp", "max_hp", "stamina", "size"]);

/** @param {Args} values @param {string} key */
const number = (values, key) =>
  numberField(t(`pocket.field.${key}`), values[key], setter(values, key));

/** @param {Card} card @param {Args[]} pieces @param {string} quick @returns {Command[]} */
function armorChanges(card, pieces, quick) {
  const who = [card.name];
  const changes = pieces.flatMap((piece, place) => {
    const was = card.pieces?.[place];
    const [coverage, strength] = [piece.coverage, piece.strength].map((n) => `${n ?? ""}`.trim());
    if (coverage === `${was?.coverage ?? ""}` && strength === `${was?.strength ?? ""}`) return [];
    // Taking off a piece that has no name takes off all the armour.
    const isOff = !coverage && !strength && (piece.name || pieces.length === 1);
    const change = isOff ? { remove: true } : { coverage: coverage || 0, strength: strength || 0 };
    return [filled({ who, piece: piece.name?.trim(), ...change })];
  });
  const isBare = changes.some((args) => args.remove && !args.piece);
  if (quick !== (isBare ? "none" : (card.armor?.quick ?? "none"))) changes.push({ who, quick });
  return changes.map((args) => ({ verb: "armor", args }));
}

/** @param {Card} card */
export function openOwnEditor(card) {
  const keys = NUMBERS.filter((key) => card[key] != null);
  /** @type {Args} */
  const values = { ...card, quick: card.armor?.quick ?? "none" };
  /** @type {Args[]} */
  const pieces = card.pieces?.length ? card.pieces.map((piece) => ({ ...piece })) : [{}];
  const hasArmor = Boolean(fieldOf("armor", "coverage"));
  const who = [card.name];

  /** @returns {Command[]} */
  function commands() {
    const changed = keys.filter((key) => `${values[key]}`.trim() !== `${card[key]}`);
    // A new maximum by itself would scale the HP, while their field goes on showing the old ones.
    if (changed.includes("max_hp") && !changed.includes("hp")) changed.push("hp");
    const numbers = Object.fromEntries(changed.map((key) => [key, values[key]]));
    const name = values.name.trim();
    return [
      ...(changed.length ? [{ verb: "set", args: { who, ...numbers } }] : []),
      ...(hasArmor ? armorChanges(card, pieces, values.quick) : []),
      ...(name === card.name ? [] : [{ verb: "rename", args: { who: card.name, name } }]),
    ];
  }

  const pieceRow = (/** @type {Args} */ piece, /** @type {number} */ place) => [
    place >= Math.max(1, card.pieces?.length ?? 0)
      ? textField(t("pocket.field.piece"), piece.name, setter(piece, "name"))
      : piece.name && h("b", {}, piece.name),
    h("div.numbers-of-target", {}, number(piece, "coverage"), number(piece, "strength")),
  ];
  const addPiece = () => pieces.push({ name: t("pocket.piece", { number: pieces.length + 1 }) });
  const armorFields = () => [
    h("h3", {}, t("pocket.hit.armor")),
    pieces.map(pieceRow),
    button(t("pocket.add-piece"), addPiece, "small"),
    segmented(
      t("pocket.field.quick"),
      choicesOf("armor", "quick"),
      values.quick,
      setter(values, "quick"),
    ),
  ];

  openDraft(
    t("pocket.edit-sheet"),
    () => {
      const all = commands();
      return {
        fields: h(
          "div.hit-form",
          {},
          portraitButton(card),
          textField(t("pocket.field.name"), values.name, setter(values, "name")),
          h(
            "div.numbers-of-target",
            {},
            keys.map((key) => number(values, key)),
          ),
          hasArmor && armorFields(),
        ),
        command: all.length ? { verb: "edit", args: { commands: all } } : null,
        shown: all.length ? undefined : hint(t("pocket.unchanged")),
      };
    },
    { action: t("pocket.save") },
  );
}
