// What covers the page while there is no table: progress, or why it has stopped.

import { language } from "./site.js";

export const element = (/** @type {string} */ id) =>
  /** @type {any} */ (document.getElementById(id));
/** By language. They are in the HTML, since the catalogue comes later. */
export const WORDS = JSON.parse(element("curtain-words").textContent);

let halted = false;

/** @param {string} key @param {number | null} share @param {Record<string, () => unknown>} buttons */
function show(key, share, buttons) {
  const words = WORDS[language()];
  document.documentElement.lang = language();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  element("app").hidden = true;
  element("curtain").hidden = false;
  element("first-screen").hidden = share === null;
  element("curtain-text").textContent = words[key];
  Object.assign(element("curtain-progress"), { hidden: share === null, value: share ?? 0 });
  element("curtain-buttons").replaceChildren(
    ...Object.entries(buttons).map(([name, onclick]) =>
      Object.assign(document.createElement("button"), { textContent: words[name], onclick }),
    ),
  );
}

/** The last tenth of the bar is for starting up. @param {number} share Of the download. */
export const showProgress = (share) =>
  halted || show(share < 1 ? "loading" : "starting", share * 0.9, {});

/** @param {() => unknown} takeOver */
export const showTaken = (takeOver) => show("taken", null, { "take-over": takeOver });

/** Shown beside "Reload" after a crash. @type {Record<string, () => unknown>} */
export const crashButtons = {};

/** Covers the page until it is reloaded. @param {string} reason */
export function halt(reason) {
  if (halted) return;
  halted = true;
  const again = reason === "elsewhere" ? "take-over" : "reload";
  const reload = () => {
    if (reason === "elsewhere") location.hash = "here";
    location.reload();
  };
  show(reason, null, { [again]: reload, ...(reason === "crashed" && crashButtons) });
}

export function hideCurtain() {
  if (halted) return;
  element("first-screen").replaceChildren();
  element("curtain").hidden = true;
  element("app").hidden = false;
}
