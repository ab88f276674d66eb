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
  if (!formOf("equip") || own.state === "dead") return null;
  const { weapon, armor, pieces = [] } = own;
  const who = [own.name];
  /** @param {string} text @param {string} verb @param {Args} [args] */
  const remove = (text, verb, args) =>
    button(text, () => tap({ verb, args: { who, ...args, remove: true } }), "small");
  // The GM's list of weapons is secret, so the player names the one that they take.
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
  const named = pieces.filter(({ name }) => name);
  const worn = pieces.length
    ? t("player.armor", armor ?? {})
    : armor?.quick && t("player.quick-armor", { effect: wordFor("armor", "quick", armor.quick) });
  return panel(
    t("player.gear"),
    row(
      icon("sword"),
      weapon || t("player.unarmed"),
      button(t(weapon ? "player.change-weapon" : "player.take-weapon"), takeWeapon, "small"),
      weapon && remove(t("player.put-away"), "equip"),
    ),
    row(
      icon("shield"),
      worn || t("player.no-armor"),
      button(t("player.put-on"), putOn, "small"),
      worn && remove(t(pieces.length > 1 ? "player.take-all-off" : "player.take-off"), "armor"),
    ),
    pieces.length > 1 &&
      named.map(({ name }) =>
        row(null, name ?? "", remove(t("player.take-off"), "armor", { piece: name })),
      ),
  );
}
