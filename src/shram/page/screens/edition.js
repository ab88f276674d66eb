// What an edition adds to the page. The pocket, a host and Shram.exe replace these before the page starts.

/** @import { Child } from "../components/dom.js" */
/** @import { Reach } from "../views.js" */
/** @import { Screen } from "./index.js" */

export const edition = {
  /** Above everything. @type {() => Child} */
  notices: () => null,
  /** At the end of the first screen. @type {() => Child} */
  offers: () => null,
  /** The one screen to show, with no way to the others. @type {() => Screen | null} */
  only: () => null,
  /** In place of the whole page. @type {() => Child} */
  replacement: () => null,
  /** In the top bar. @type {() => Child} */
  controls: () => null,
  /** Whether the server has networks of its own for links to name. A host has one address. */
  hasNetworks: true,
  /** A way to let phones join, where the page has one. @type {(network: Reach) => Child} */
  phones: () => null,
};
