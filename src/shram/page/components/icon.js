// Icons from the Lucide set. The sprite holds each one that a script names as `icon("crown")`.

import { h } from "./dom.js";

/** It is decoration: the words beside it, or its button's label, carry the meaning. @param {string} name */
export const icon = (name) =>
  h("svg.glyph", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));

/**
 * Puts the sprite into the document. Named by its address, it would be asked for again by each new
 * icon, and a lost connection would leave buttons blank.
 */
export function loadIcons() {
  // Unlike `fetch`, this parses the file without making markup of a string, which the page forbids.
  const request = new XMLHttpRequest();
  request.open("GET", "static/icons.svg");
  request.overrideMimeType("image/svg+xml");
  request.onload = () => {
    const sprite = request.responseXML?.documentElement;
    if (!sprite) return;
    for (const symbol of sprite.children) symbol.id = `icon-${symbol.id}`;
    sprite.setAttribute("display", "none");
    document.body.append(sprite);
  };
  request.send();
}
