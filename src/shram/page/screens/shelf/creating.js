// A new campaign.

/** @import { Choice } from "../../types.js" */
/** @import { Campaign } from "./campaigns.js" */

import {
  checkField,
  focusIfKeyboard,
  hint,
  selectField,
  textField,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openAction } from "../../components/listing.js";
import { GAMES } from "../../games/index.js";
import { checked } from "../../state/actions.js";
import { ask, command, newId } from "../../state/session.js";
import { lang, t } from "../../state/words.js";
import { enter, make, titleOf } from "./campaigns.js";

/** @typedef {{game: string, title: string, starter: boolean, like: string}} Wish */

/** The one campaign of a Shram that was started on a file. @param {Wish} wish */
async function createOnly({ game, title, starter }) {
  const answer = await ask("start", { json: { game } });
  const more = [
    title.trim() && { verb: "title", args: { text: title } },
    starter && { verb: "starter", args: { language: lang } },
  ];
  for (const json of answer.ok ? more : [])
    if (json) checked(await command({ ...json, request_id: newId() }));
  return answer;
}

/** @param {string} game @param {Campaign[] | null} campaigns Null where there is no shelf. */
export function openCreation(game, campaigns) {
  /** @type {Wish} */
  const wish = { game, title: "", starter: true, like: "" };
  const set = (/** @type {Partial<Wish>} */ values) => Object.assign(wish, values);
  /** @type {Choice[]} */
  const games = Object.keys(GAMES).map((each) => [each, t(`game.${each}`)]);
  /** @returns {Choice[]} */
  const models = () =>
    (campaigns ?? [])
      .filter((each) => each.game === wish.game && !each.trouble)
      .map((each) => [each.name, titleOf(each)]);
  openAction(
    t("shelf.new"),
    t("shelf.create"),
    (answer) =>
      h(
        "div.stack",
        {},
        textField(t("shelf.title"), wish.title, (title) => set({ title }), {
          mounted: focusIfKeyboard,
          maxlength: 80,
          autocapitalize: "sentences",
          placeholder: t("shelf.title-example"),
          "aria-invalid": answer?.ok === false && answer.error.field === "title",
        }),
        selectField(t("shelf.game"), games, wish.game, (game) => set({ game, like: "" })),
        models().length > 0 &&
          selectField(
            t("shelf.like"),
            [["", t("shelf.like-none")], ...models()],
            wish.like,
            (like) => set({ like }),
          ),
        h(
          "div",
          {},
          checkField(t("shelf.starter"), wish.starter, (starter) => set({ starter })),
          hint(t(`shelf.starter.${wish.game}`)),
        ),
      ),
    async () => (campaigns ? enter(await make("create", wish)) : createOnly(wish)),
  );
}
