// A player's weapon and armour, with a button for each thing that can be done with them.

/** @import { Child } from "../../components/dom.js" */
/** @import { Args, Card } from "../../types.js" */

import { button, panel } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openForm } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { tap } from "../../state/actions.js";
import { formOf, wordFor } from "../../state/roster.js";
import { t } from "../../state/words.js";

/** @param {Child} sign @param {string} text @param {Child[]} buttons */
const row = (sign, text, ...buttons) =>
  h(
    "div.gear-row",
    { role: "group", "aria-label": text },
    sign,
    h("span", {}, text),
    h("div.chips", {}, buttons),
  );

/** @param {Card} own */
export function gearPanel(own) {
  const { weapon, armor, pieces = [], carried = [], rating } = own;
  // Beside a track, gear is the table's own addition: only what the GM has handed out is shown.
  const isOptional = Boolean(own.track);
  const hasWeapons = Boolean(weapon) || carried.length > 0;
  if (!formOf("equip") || own.state === "dead" || (isOptional && !hasWeapons && !rating))
    return null;
  const who = [own.name];
  /** @param {string} text @param {string} verb @param {Args} [args] */
  const remove = (text, verb, args) =>
    button(text, () => tap({ verb, args: { who, ...args, remove: true } }), "small");
  // The GM's list of weapons is secret, so the player names one that they ask the GM for.
  const takeWeapon = () =>
    openForm(
      { verb: "equip", args: { who } },
      { title: t("player.take-weapon"), only: ["weapon"], free: "weapon" },
    );
  const putOn = () =>
    openForm(
      { verb: "armor", args: { who } },
      { title: t("player.put-on"), only: ["piece", "coverage", "strength", "quick"] },
    );
  /** @param {string} text @param {Args} args */
  const equip = (text, args) =>
    button(text, () => tap({ verb: "equip", args: { who, ...args } }), "small");
  const named = pieces.filter(({ name }) => name);
  const worn = rating
    ? t("gear.rating-is", { rating })
    : pieces.length
      ? t("player.armor", armor ?? {})
      : armor?.quick && t("player.quick-armor", { effect: wordFor("armor", "quick", armor.quick) });
  return panel(
    t("player.gear"),
    (hasWeapons || !isOptional) &&
      row(
        icon("sword"),
        weapon || t("player.unarmed"),
        button(t(weapon ? "player.change-weapon" : "player.take-weapon"), takeWeapon, "small"),
        weapon && remove(t("player.put-away"), "equip"),
      ),
    carried.map((name) =>
      row(
        null,
        t("gear.carried", { name }),
        equip(t("gear.take-up"), { weapon: name }),
        equip(t("gear.drop"), { weapon: name, drop: true }),
      ),
    ),
    (worn || !isOptional) &&
      row(
        icon("shield"),
        worn || t("player.no-armor"),
        !isOptional && button(t("player.put-on"), putOn, "small"),
        worn && remove(t(pieces.length > 1 ? "player.take-all-off" : "player.take-off"), "armor"),
      ),
    pieces.length > 1 &&
      named.map(({ name }) =>
        row(null, name ?? "", remove(t("player.take-off"), "armor", { piece: name })),
      ),
  );
}
