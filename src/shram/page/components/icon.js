// Icons from the Lucide set. The sprite holds each one that a script names as `icon("crown")`.

import { h } from "./dom.js";

/** It is decoration: the words beside it, or its button's label, carry the meaning. @param {string} name */
export const icon = (name) =>
  h("svg.glyph", { "aria-hidden": true }, h("use", { href: `static/icons.svg#${name}` }));
