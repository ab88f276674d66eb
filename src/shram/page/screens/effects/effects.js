// The effect cards: what each condition, poison or illness does.

/** @import { EffectCardView } from "../../views.js" */

import { button, hint } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { listed, listing, moreButton, searchField, showMore } from "../../components/listing.js";
import { effectIcon } from "../../components/tags.js";
import { tap } from "../../state/actions.js";
import { sameName } from "../../state/names.js";
import { local, view } from "../../state/store.js";
import { fold, lang, t } from "../../state/words.js";
import { openEffectEditor } from "./effect-editor.js";

await useStyles(new URL("effects.css", import.meta.url));

const MOST_WITHOUT_SEARCH = 8;

/** @param {EffectCardView} card */
const openRemoval = ({ name, name_text }) =>
  openDraft(
    t("effects.remove-title", { name: name_text }),
    ({ answer }) => ({
      fields: null,
      command: { verb: "effect", args: { name, remove: true } },
      blocked: answer?.ok === false && !["offline", "unanswered"].includes(answer.error.code),
    }),
    { action: t("listing.remove") },
  );

/** @param {EffectCardView} card */
function row(card) {
  const bearers = view()
    .characters.filter((each) => each.effects?.some(({ name }) => name === card.name))
    .map(({ name }) => name);
  const weapons = view()
    .weapons.filter(({ inflicts }) => inflicts && sameName(inflicts, card.name))
    .map(({ name }) => name);
  return listed(
    card.name_text,
    [
      // Each stage has a sentence, and reads better on a line of its own.
      card.sentences.map((line) => h("p", {}, line)),
      bearers.length > 0 && hint(t("effects.bearers", { names: bearers.join(", ") })),
      weapons.length > 0 && hint(t("effects.weapons", { names: weapons.join(", ") })),
      h(`span.origin.${card.origin}`, {}, t(`effects.origin.${card.origin}`)),
    ],
    [
      button(t("edit"), () => openEffectEditor(card)),
      moreButton(card.name_text, [
        [t("listing.copy"), () => openEffectEditor(card, true)],
        [t("listing.remove"), () => openRemoval(card)],
      ]),
    ],
    {
      key: card.name,
      picture: h("span.emblem", {}, effectIcon(card)),
    },
  );
}

export function draw() {
  const own = local("effects", () => ({ search: "", most: 30 }));
  const cards = view().effects ?? [];
  const found = cards
    .filter((each) => fold(each.name_text).includes(fold(own.search)))
    .sort((a, b) => a.name_text.localeCompare(b.name_text, lang));
  const starter = () => tap({ verb: "starter", args: { language: lang } });
  return listing(
    t("tab.effects"),
    button([icon("plus"), t("effects.new")], () => openEffectEditor()),
    (own.search || cards.length > MOST_WITHOUT_SEARCH) && searchField(own),
    hint(t(cards.length ? "effects.how-to-give" : "effects.empty")),
    cards.length > 0 && !found.length && hint(t("listing.nothing-found")),
    !cards.length && button(t("shelf.starter"), starter, "strong"),
    found.slice(0, own.most).map(row),
    showMore(found.length - own.most, () => (own.most += 100)),
  );
}
