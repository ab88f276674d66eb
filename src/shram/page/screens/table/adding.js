// Bringing someone to the table: a new character, a monster from the bestiary, a prepared fight.

import { checkField, hint, numberField, textField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { filled } from "../../components/fields.js";
import { openDialog, tap } from "../../state/actions.js";
import { goTo } from "../../state/navigation.js";
import { formOf, usesGear } from "../../state/roster.js";
import { t } from "../../state/words.js";
import { browse, foesText } from "../bestiary/browsing.js";
import { openEditor } from "../editor/editor.js";
import { isFighting, startFight } from "./asking.js";
import { menuItem } from "./verbs.js";

/** @typedef {{name: string, summary: string}} Offer */

const MOST_OFFERED = 16;

export function openAdding() {
  const own = { text: "", count: "", hidden: false, initiative: "" };
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    Object.assign(own, { [key]: value });
  openDialog(t("add"), (close) => {
    const { text, count, hidden, initiative } = own;
    const answer = browse("adding", {
      search: text,
      templates: MOST_OFFERED,
      encounters: MOST_OFFERED,
    });
    /** @param {string} key @param {() => unknown} act */
    const item = (key, act) => menuItem(t(key), t(`about.${key}`), () => [close(), act()]);
    /** @param {Offer[]} offers @param {(name: string) => unknown} seat */
    const list = (offers, seat) =>
      h(
        "div.menu",
        {},
        offers.map(({ name, summary }) => menuItem(name, summary, () => seat(name), { key: name })),
      );
    const spawn = async (/** @type {string} */ template) =>
      (await tap({ verb: "spawn", args: filled({ template, count, hidden, initiative }) })) &&
      close();
    return [
      h(
        "div.menu",
        {},
        item("new-character", () => openEditor({ side: "party" })),
        item("new-foe", () => openEditor({ side: "foe", hidden })),
        formOf("weapon") && !usesGear() && item("start-gear", () => goTo("armoury")),
      ),
      checkField(t("editor.hidden"), hidden, set("hidden")),
      answer?.ok && [
        (text || Math.max(answer.templates_found, answer.encounters_found) > MOST_OFFERED) &&
          textField(t("search"), text, set("text"), { type: "search" }),
        answer.encounters.length > 0 && [
          h("h3", {}, t("start-fight")),
          list(
            answer.encounters.map((fight) => ({ name: fight.name, summary: foesText(fight) })),
            (encounter) => startFight(encounter, { hidden }, close),
          ),
        ],
        h("h3", {}, t("from-bestiary")),
        answer.templates.length > 0
          ? [
              h(
                "div.pair.spawning",
                {},
                numberField(t("editor.count"), count, set("count"), { placeholder: "1" }),
                isFighting() && textField(t("initiative"), initiative, set("initiative")),
              ),
              list(answer.templates, spawn),
            ]
          : [
              hint(t(text ? "nothing-found" : "empty-bestiary")),
              !text &&
                h(
                  "div.menu",
                  {},
                  item("open-bestiary", () => goTo("bestiary")),
                ),
            ],
      ],
    ];
  });
}
