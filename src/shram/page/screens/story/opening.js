// The ways to a hero's page and to the pictures for a chat. Each is loaded when first opened.

/** @import { Card } from "../../types.js" */

import { button } from "../../components/controls.js";
import { icon } from "../../components/icon.js";
import { toast } from "../../state/actions.js";
import { t } from "../../state/words.js";

const notLoaded = () => toast(t("not-loaded"), "error");

/** @param {Card} card */
const storyTitle = (card) => t(card.state === "dead" ? "story.memorial" : "story.title");

/** @param {Card} card */
export const storyButton = (card, kind = "", text = storyTitle(card)) =>
  button(
    [icon("book-heart"), text],
    () => import("./story.js").then((module) => module.showStory(card, storyTitle), notLoaded),
    kind,
  );

/** An evening in brief, as players saw it. For the GM. @param {number} evening */
export const openEveningPicture = (evening) =>
  import("./pictures.js").then((module) => module.showEvening(evening), notLoaded);
