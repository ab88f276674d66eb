// What the editors of both games' sheets are made of.

/** @import { Child } from "../components/dom.js" */
/** @import { Args } from "../types.js" */

import { button, iconButton } from "../components/controls.js";
import { h } from "../components/dom.js";
import { icon } from "../components/icon.js";
import { t } from "../state/words.js";

/**
 * A game's part of the editor. The values are those of the game's `editor.py`.
 * @typedef {object} SheetEditor
 * @property {(values: Args, field: Bind, hurt: boolean, opened: Args) => Child} fields `hurt` if it can bear damage.
 *
 * A field's value, setter and attributes, to spread into a control.
 * @typedef {(key: string, holder?: Args, attributes?: Args) => [any, (value: any) => void, Args]} Bind
 */

/**
 * A list of rows that can be added to and taken from.
 * @param {string} name @param {Args[]} rows @param {Args} blank @param {(row: Args) => Child} draw
 */
export const rowList = (name, rows, blank, draw) => [
  rows.map((row, place) =>
    h(
      "div.pair.listed",
      { role: "group", "aria-label": `${t(`editor.${name}`)} ${place + 1}` },
      draw(row),
      iconButton(icon("x"), t("editor.remove-row"), () => rows.splice(place, 1)),
    ),
  ),
  button(`+ ${t(`editor.${name}`)}`, () => rows.push(structuredClone(blank)), "small"),
];

/** @param {string} name @param {Child[]} content */
export const part = (name, ...content) =>
  h("section", { key: name }, h("h3", {}, t(`editor.${name}`)), content);
