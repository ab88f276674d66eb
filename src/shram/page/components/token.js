// A character's token. Each side has one colour and one shape everywhere, and a boss has a crown.

/** @import { Card } from "../types.js" */

import { sideOf } from "../state/roster.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { portraitElement } from "./portrait.js";

/** The first letter, and a group member's number: «Л2» for «Лучник 2». @param {string} name */
export function initials(name) {
  const [letter = "?"] = name.match(/[\p{L}\p{N}]/u) ?? [];
  return letter.toUpperCase() + (name.match(/ (\d{1,2})$/)?.[1] ?? "");
}

/** Its size is the CSS variable `--token`. @param {Card} card */
export function token(card) {
  const isBoss = card.tier === "boss";
  const kinds = [sideOf(card), isBoss && "boss", card.hidden && "unseen"].filter(Boolean);
  // A picture covers the letters, but the members of a group must still be told apart.
  const mark = isBoss ? icon("crown") : initials(card.name).match(/.(\d+)$/u)?.[1];
  return h(
    `span.token.${kinds.join(".")}`,
    { "aria-hidden": true },
    isBoss ? icon("crown") : initials(card.name),
    portraitElement(card),
    card.portrait && mark && h("small", {}, mark),
  );
}
