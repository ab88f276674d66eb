// Files in and out.

import { button, hint, panel, selectField } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { saveFrom } from "../../components/downloads.js";
import { listed } from "../../components/listing.js";
import { local, view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { openBackups } from "../shelf/backups.js";
import { importPanel, isImporting } from "./importing.js";

await useStyles(new URL("files.css", import.meta.url));

/**
 * @param {string} what The end of its messages' keys. @param {string[]} suffixes
 * @param {Record<string, number | boolean | null>} [params]
 */
const exported = (what, suffixes, params = {}) =>
  listed(
    t(`export.${what}`),
    hint(t(`export.${what}-hint`)),
    suffixes.map((suffix) =>
      button(t(`export.as${suffix}`), () =>
        saveFrom(t(`file.${what}`), suffix, suffix === ".shram" ? "backup" : "export", params),
      ),
    ),
  );

function exportPanel() {
  const own = local("export", () => ({ span: "" }));
  const scene = own.span === "scene" ? view().table.scene : null;
  const evening = own.span === "evening" ? view().table.evening : null;
  return panel(
    t("export.title"),
    h("h3", {}, t("export.whole")),
    exported("backup", [".shram", ".json"]),
    !view().demo &&
      listed(
        t("backups.title"),
        hint(t("backups.hint")),
        button(t("backups.go-back"), () => openBackups()),
      ),
    h("h3", {}, t("export.chronicle")),
    selectField(
      t("export.span"),
      [
        ["", t("export.whole")],
        ["evening", t("export.this-evening")],
        ["scene", t("export.this-scene")],
      ],
      own.span,
      (span) => (own.span = span),
    ),
    !scene && exported("players-book", [".html"], { players: true, evening }),
    !scene && exported("gm-book", [".html"], { evening }),
    exported("players-chronicle", [".md"], { players: true, scene, evening }),
    exported("gm-chronicle", [".md"], { scene, evening }),
    h("h3", {}, t("export.lists")),
    hint(t("export.not-in-spreadsheets")),
    exported("roster", [".xlsx", ".csv"]),
    view().weapons.length > 0 && exported("weapons", [".xlsx", ".csv"], { weapons: true }),
    exported("bestiary", [".json"], { bestiary: true }),
  );
}

export const draw = () =>
  h(isImporting() ? "div.stack" : "div.columns", {}, importPanel(), exportPanel());
