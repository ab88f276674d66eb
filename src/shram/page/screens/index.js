// The GM's screens. A screen is one entry here, the word `page.tab.NAME`, and a module that exports
// `draw`. It is loaded when it is first opened.

/** @import { Child } from "../components/dom.js" */

import { icon } from "../components/icon.js";
import { formOf, usesGear } from "../state/roster.js";
import { state } from "../state/store.js";
import { transport } from "../transport/index.js";
import * as table from "./table/table.js";

/**
 * @typedef {{draw: () => Child}} Module
 * @typedef {{name: string, load: () => Module | Promise<Module>}} Screen
 * @typedef {{name: string, sign: Child}} Group One item of the menu.
 * @typedef {Screen & {group: Group, when?: () => boolean}} MenuScreen
 */

const PREPARING = { name: "preparing", sign: icon("skull") };
export const CAMPAIGN = { name: "campaign", sign: icon("folder") };

/** In the menu's order. @type {MenuScreen[]} */
export const SCREENS = [
  { name: "table", group: { name: "table", sign: icon("swords") }, load: () => table },
  {
    name: "history",
    group: { name: "history", sign: icon("scroll-text") },
    load: () => import("./history.js"),
  },
  { name: "bestiary", group: PREPARING, load: () => import("./bestiary/bestiary.js") },
  {
    name: "armoury",
    group: PREPARING,
    load: () => import("./armoury/armoury.js"),
    when: () => Boolean(formOf("weapon")) && (usesGear() || state.place.screen === "armoury"),
  },
  { name: "effects", group: PREPARING, load: () => import("./effects/effects.js") },
  { name: "odds", group: PREPARING, load: () => import("./odds/odds.js") },
  {
    name: "rules",
    group: { name: "rules", sign: icon("book-open") },
    load: () => import("./rules/rules.js"),
  },
  {
    name: "players",
    group: { name: "players", sign: icon("users") },
    load: () => import("./links.js"),
    when: () => transport.hasLinks,
  },
  { name: "files", group: CAMPAIGN, load: () => import("./files/files.js") },
  {
    name: "shelf",
    group: CAMPAIGN,
    load: () => import("./shelf/shelf.js"),
    when: transport.shelf.isOffered,
  },
];

/** What the GM sees while no campaign is open. @type {Screen} */
export const FIRST = { name: "welcome", load: () => import("./shelf/shelf.js") };
