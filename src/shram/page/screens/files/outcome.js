// What an import would do: each sheet and card, before and after.

/** @import { Answer, Weapon } from "../../types.js" */
/** @import { Fight } from "../bestiary/browsing.js" */

import { account, noteText } from "../../components/account.js";
import { hint } from "../../components/controls.js";
import { beforeAndAfter } from "../../components/listing.js";
import { weaponText } from "../../components/weapons.js";
import { sameName } from "../../state/names.js";
import { t } from "../../state/words.js";
import { foesText } from "../bestiary/browsing.js";

const MOST_SHOWN = 50;

/** @param {Answer & {ok: true}} answer */
export function outcome(answer) {
  /** @type {Record<string, Weapon[]>} */
  const { weapons = [], weapons_before: old = [] } = answer;
  const cards = weapons.slice(0, MOST_SHOWN).map((card) => {
    const before = old.find(({ name }) => sameName(name, card.name));
    return beforeAndAfter(card.name, before && weaponText(before), weaponText(card));
  });
  /** @type {{name: string, before: string | null, after: string}[]} */
  const sheets = answer.sheets ?? [];
  /** @type {Fight[]} */
  const fights = answer.encounters ?? [];
  const count = (answer.more_sheets ?? 0) + weapons.length - cards.length;
  // Advice on what to type is left out: the columns and the encoding have their own lists here.
  const notes = answer.notes
    ?.map((note) => ({
      ...note,
      text: noteText(note),
    }))
    .filter(({ text }) => !/: --\p{L}/u.test(text));
  const hasEffects = notes?.some(({ code }) => code === "effects-imported");
  return [
    sheets.map(({ name, before, after }) => beforeAndAfter(name, before, after)),
    cards,
    fights.slice(0, MOST_SHOWN).map((fight) => beforeAndAfter(fight.name, null, foesText(fight))),
    !sheets.length &&
      !cards.length &&
      !fights.length &&
      !hasEffects &&
      hint(t("import.nothing-new")),
    count > 0 && hint(t("and-more", { count })),
    account({ notes }),
  ];
}
