// The armoury: the weapon cards, and how each does against armour.

/** @import { Weapon } from "../../types.js" */

import { button, hint } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { listed, listing, moreButton, searchField, showMore } from "../../components/listing.js";
import { weaponText } from "../../components/weapons.js";
import { tap } from "../../state/actions.js";
import { fieldOf } from "../../state/roster.js";
import { local, view } from "../../state/store.js";
import { fold, lang, t } from "../../state/words.js";
import { balance } from "./balance.js";
import { openWeaponEditor } from "./weapon-editor.js";

await useStyles(new URL("armoury.css", import.meta.url));

const MOST_WITHOUT_SEARCH = 8;

/** @param {Weapon} weapon */
const holdersOf = ({ name }) =>
  view()
    .characters.filter((card) => card.weapon === name)
    .map((card) => card.name)
    .join(", ");

/** @param {Weapon} weapon */
function openRemoval(weapon) {
  const [{ name }, names] = [weapon, holdersOf(weapon)];
  openDraft(
    t("armoury.remove-title", { name }),
    () => ({
      fields: names && h("p.warning", {}, t("armoury.left-unarmed", { names })),
      command: { verb: "weapon", args: { name, remove: true } },
    }),
    { action: t("listing.remove") },
  );
}

/** @param {Weapon} weapon */
function row(weapon) {
  const names = holdersOf(weapon);
  const carriers = view()
    .characters.filter((card) => card.carried?.includes(weapon.name))
    .map((card) => card.name)
    .join(", ");
  return listed(
    weapon.name,
    [
      h("p", {}, weaponText(weapon)),
      names && hint(t("armoury.holders", { names })),
      carriers && hint(t("gear.carriers", { names: carriers })),
    ],
    [
      button(t("edit"), () => openWeaponEditor(weapon)),
      moreButton(weapon.name, [
        [t("listing.copy"), () => openWeaponEditor(weapon, true)],
        [t("listing.remove"), () => openRemoval(weapon)],
      ]),
    ],
    { picture: h("span.emblem", {}, icon("sword")) },
  );
}

export function draw() {
  const own = local("armoury", () => ({ search: "", most: 30 }));
  const { weapons } = view();
  const found = weapons.filter((each) => fold(each.name).includes(fold(own.search)));
  const hasStrikes = Boolean(fieldOf("weapon", "strike"));
  const starter = () => tap({ verb: "starter", args: { language: lang } });
  return h(
    "div.columns",
    {},
    listing(
      t("tab.armoury"),
      button([icon("plus"), t("armoury.new")], () => openWeaponEditor()),
      (own.search || weapons.length > MOST_WITHOUT_SEARCH) && searchField(own),
      !found.length &&
        hint(
          t(
            weapons.length
              ? "listing.nothing-found"
              : hasStrikes
                ? "armoury.empty"
                : "gear.no-cards",
          ),
        ),
      !weapons.length && hasStrikes && button(t("shelf.starter"), starter, "strong"),
      found.slice(0, own.most).map(row),
      showMore(found.length - own.most, () => (own.most += 100)),
    ),
    weapons.length > 0 &&
      hasStrikes &&
      balance(new Set(found.slice(0, own.most).map((each) => each.name))),
  );
}
