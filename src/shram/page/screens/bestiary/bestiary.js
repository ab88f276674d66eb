// The bestiary and the prepared fights.

import { button, checkField, hint, numberField, selectField } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { saveFrom } from "../../components/downloads.js";
import { filled } from "../../components/fields.js";
import { filePicker } from "../../components/files.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import {
  listed,
  listing,
  moreButton,
  pending,
  searchField,
  showMore,
} from "../../components/listing.js";
import { tap } from "../../state/actions.js";
import { goTo } from "../../state/navigation.js";
import { choicesOf } from "../../state/roster.js";
import { local } from "../../state/store.js";
import { lang, t } from "../../state/words.js";
import { asCard, browse, templateToken } from "./browsing.js";
import { openFightEditor } from "./fight-editor.js";
import { fightRow } from "./fights.js";

/** @import { Template } from "./browsing.js" */

await useStyles(new URL("bestiary.css", import.meta.url));

const own = () => local("bestiary", () => ({ search: "", templates: 30, encounters: 10 }));

/** @param {string} template Empty for a new one. */
const edit = async (template) => (await import("../editor/editor.js")).openEditor({ template });

/** @param {Template} template */
function openSeating({ name }) {
  const values = { template: name, count: "1", side: "", hidden: false };
  const set = (/** @type {Partial<typeof values>} */ more) => Object.assign(values, more);
  openDraft(
    t("bestiary.seat-title", { name }),
    ({ answer }) => ({
      fields: h(
        "div.fields",
        {},
        numberField(t("bestiary.count"), values.count, (count) => set({ count }), {
          "aria-invalid": answer?.ok === false && answer.error.field === "count",
        }),
        selectField(
          t("bestiary.side"),
          [["", t("bestiary.usual-side")], ...choicesOf("spawn", "side")],
          values.side,
          (side) => set({ side, hidden: values.hidden && side !== "party" }),
        ),
        values.side !== "party" &&
          checkField(t("bestiary.hidden"), values.hidden, (hidden) => set({ hidden })),
      ),
      // One alone keeps its name, with no number.
      command: {
        verb: "spawn",
        args: filled({ ...values, count: values.count.replace(/^1$/, "") }),
      },
    }),
    { action: t("bestiary.seat") },
  );
}

/** @param {Template} template */
function openRemoval({ name, encounters }) {
  const force = encounters.length > 0;
  openDraft(
    t("bestiary.remove-title", { name }),
    () => ({
      fields: [
        force && h("p.warning", {}, t("bestiary.in-use", { names: encounters.join(", ") })),
        hint(t("bestiary.remove-hint")),
      ],
      command: { verb: "template", args: filled({ who: name, remove: true, force }) },
    }),
    { action: t("listing.remove") },
  );
}

/** @param {Template} template */
async function pickPortrait(template) {
  const { openPortraitPicker } = await import("../../components/portrait-picker.js");
  openPortraitPicker(() => asCard(template), { template: true });
}

/** @param {Template} template */
const templateRow = (template) =>
  listed(
    template.name,
    [hint(template.summary), template.note && h("p.hint.note", {}, template.note)],
    [
      button(t("bestiary.seat"), () => openSeating(template)),
      moreButton(template.name, [
        [t("edit"), () => edit(template.name)],
        [t("portrait.menu"), () => pickPortrait(template)],
        [t("bestiary.new-fight-with"), () => openFightEditor({ foes: [template.name] })],
        [
          t("bestiary.export"),
          () => saveFrom(template.name, ".json", "export", { template: template.name }),
        ],
        [t("listing.remove"), () => openRemoval(template)],
      ]),
    ],
    { picture: templateToken(template) },
  );

/** @param {File} file */
async function upload(file) {
  const { take } = await import("../files/importing.js");
  // Going to a screen closes dialogs, and a backup or a rules file opens one.
  goTo("files");
  await take(file, { bestiary: true });
}

export function draw() {
  const wanted = own();
  const answer = browse("bestiary", wanted);
  if (!answer?.ok) return pending(answer);
  const { templates, encounters, templates_found: found, encounters_found: fights } = answer;
  const searching = Boolean(wanted.search.trim());
  const isEmpty = !found && !searching;
  const starter = () => tap({ verb: "starter", args: { language: lang } });
  return h(
    "div.stack",
    {},
    searchField(wanted, t("bestiary.search")),
    h(
      "div.columns",
      {},
      listing(
        t("bestiary.fights"),
        button([icon("plus"), t("bestiary.new-fight")], () => openFightEditor(), "", {
          disabled: isEmpty,
        }),
        !fights && hint(t(searching ? "listing.nothing-found" : "bestiary.no-fights")),
        encounters.map(fightRow),
        showMore(fights - encounters.length, () => (wanted.encounters += 20)),
      ),
      listing(
        t("tab.bestiary"),
        button([icon("plus"), t("bestiary.new")], () => edit("")),
        !found && hint(t(searching ? "listing.nothing-found" : "bestiary.empty")),
        isEmpty && button(t("shelf.starter"), starter, "strong"),
        templates.map(templateRow),
        showMore(found - templates.length, () => (wanted.templates += 100)),
        h(
          "footer",
          {},
          filePicker(t("bestiary.import"), "", upload),
          !isEmpty &&
            button([icon("download"), t("bestiary.export")], () =>
              saveFrom(t("file.bestiary"), ".json", "export", { bestiary: true }),
            ),
        ),
      ),
    ),
  );
}
