// The way to a character's portrait. The dialog itself is loaded only when it is asked for.

/** @import { Card } from "../types.js" */

import { cardAt, keyOf } from "../state/roster.js";
import { t } from "../state/words.js";
import { button } from "./controls.js";
import { icon } from "./icon.js";
import { token } from "./token.js";

/** It follows the character through a rename. @param {Card} first */
export function portraitButton(first, { withText = true } = {}) {
  const card = () => cardAt(keyOf(first)) ?? first;
  const open = async () => (await import("./portrait-picker.js")).openPortraitPicker(card);
  const text = t(card().portrait ? "portrait.change" : "portrait.add");
  if (withText) return button([token(card()), text], open, "quiet");
  const sign = [token(card()), !card().portrait && icon("camera")];
  return button(sign, open, "portrait-button", { "aria-label": text, title: text });
}
