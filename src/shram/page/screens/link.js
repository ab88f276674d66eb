// One link, with its QR code.

/** @import { Result } from "../types.js" */

import { noteText } from "../components/account.js";
import { button, hint, textField } from "../components/controls.js";
import { h } from "../components/dom.js";
import { copyText } from "../components/files.js";
import { openDialog, toast } from "../state/actions.js";
import { ask, loadedOnce } from "../state/session.js";
import { t } from "../state/words.js";
import { edition } from "./edition.js";
import { connection, reach } from "./network.js";

/** @param {string[]} rows */
function qrCode(rows) {
  const d = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  return h("svg", { viewBox, role: "img", "aria-label": t("qr") }, h("path", { d: d.join("") }));
}

/** @param {string} text */
export const copy = (text) => toast(t(copyText(text) ? "copied" : "not-copied"));

/** @param {string} title @param {Result} answer */
export const showLink = (title, { url: given, notes }) =>
  openDialog(title, () => {
    // The address may be picked, or the network change, while the link is shown.
    const network = reach();
    const url = network?.lan ? `${network.url}/${given?.replace(/^[^#]*/, "")}` : given;
    const offer = network && !network.lan && edition.phones(network);
    const said = notes?.filter((note) => note.code !== "link-local" || !(offer || network?.lan));
    const { answer } = loadedOnce(`qr ${url}`, url, () => ask("qr", { json: { text: url } }));
    const onfocus = (/** @type {{target: HTMLInputElement}} */ event) => event.target.select();
    return [
      offer || h("div.qr", {}, answer?.ok && qrCode(answer.rows)),
      h(
        "div.pair",
        {},
        textField(t("link"), url, () => {}, { readonly: true, onfocus }),
        button(t("copy"), () => copy(url)),
      ),
      said?.map((note) => hint(noteText(note))),
      network && connection(network),
    ];
  });
