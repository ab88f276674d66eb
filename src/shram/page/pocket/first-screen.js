// What a first visit shows while Python is still on its way. It uses none of the page's modules,
// which come later; a choice made here is carried out once the table is ready.

import { isForgetful, recall } from "../state/memory.js";
import { element, WORDS } from "./curtain.js";
import { language } from "./site.js";

/** `action` is `create`, `demo` or `alone`. @type {{chosen: {game: string, action: string} | null}} */
export const firstScreen = { chosen: null };

/** @param {string} tag @param {object} properties @param {Node[]} children */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function showFirstScreen() {
  if (isForgetful() || recall("pocket played") || navigator.serviceWorker?.controller) return;
  const words = WORDS[language()];
  const place = element("first-screen");
  const note = make("p", { className: "hint", textContent: words["choose-now"] });
  /** @param {string} game @param {string} action */
  function choice(game, action) {
    const button = make("button", { textContent: words[action], className: "chip" });
    button.ariaPressed = "false";
    button.onclick = () => {
      firstScreen.chosen = { game, action };
      for (const each of place.querySelectorAll("button")) each.ariaPressed = `${each === button}`;
      note.textContent = words.chosen;
    };
    return button;
  }
  const games = Object.keys(words).flatMap((key) => key.match(/^game\.(.+)/)?.[1] ?? []);
  const offer = (/** @type {string} */ game) =>
    make(
      "section",
      { className: "panel" },
      make("h2", { textContent: words[`game.${game}`] }),
      make("p", { textContent: words[`about.${game}`] }),
      make(
        "div",
        { className: "chips" },
        ...["demo", "create", "alone"].map((action) => choice(game, action)),
      ),
    );
  place.replaceChildren(note, ...games.map(offer));
}
