// The GM's screens. A screen is one line here, the word `page.tab.NAME`, and a module that exports
// `draw`. It is loaded when it is first opened.

/** @import { Child } from "../components/dom.js" */

import { formOf, usesGear } from "../state/roster.js";
import { can } from "../state/session.js";
import { state } from "../state/store.js";
import { transport } from "../transport/index.js";
import * as table from "./table/table.js";

/**
 * @typedef {{draw: () => Child}} Module
 * @typedef {{name: string, load: () => Module | Promise<Module>, when?: () => boolean}} Screen
 */

/** @type {Screen[]} */
export const SCREENS = [
  { name: "table", load: () => table },
  { name: "history", load: () => import("./history.js") },
  { name: "bestiary", load: () => import("./bestiary/bestiary.js") },
  {
    name: "armoury",
    load: () => import("./armoury/armoury.js"),
    when: () => Boolean(formOf("weapon")) && (usesGear() || state.place.screen === "armoury"),
  },
  { name: "effects", load: () => import("./effects/effects.js") },
  { name: "odds", load: () => import("./odds/odds.js") },
  { name: "rules", load: () => import("./rules/rules.js") },
  { name: "files", load: () => import("./files/files.js") },
  { name: "players", load: () => import("./links.js"), when: () => can.links },
  { name: "shelf", load: () => import("./shelf/shelf.js"), when: transport.shelf.isOffered },
];

/** What the GM sees while no campaign is open. @type {Screen} */
export const FIRST = { name: "welcome", load: () => import("./shelf/shelf.js") };
