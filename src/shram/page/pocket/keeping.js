// Whether the browser will keep the campaigns, and when a copy was last taken out of it.

import { saveFrom } from "../components/downloads.js";
import { recall, remember } from "../state/memory.js";
import { redraw, state } from "../state/store.js";
import { t } from "../state/words.js";
import { pocket } from "../transport/worker.js";

// Nobody says that the evening is over, so a long pause or a rest stands for it.
const PAUSE = 20 * 60000;
const ENDINGS = ["wait", "recover", "recap"];

export const keeping = {
  /** Whether the browser has granted persistent storage; null until it has answered. @type {boolean | null} */
  isPersistent: null,
  /** The browser's own way to install, if it has offered one. @type {any} */
  installPrompt: null,
};

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/**
 * What this device notes of the open campaign. `played` and `copied` are times; `offered` is the
 * entry at which a copy was last made or declined; `alone` is the key of the one sheet shown;
 * `isFromFile` holds from loading a file until its campaign is first drawn.
 * @typedef {{played?: number, ended?: boolean, copied?: number, offered?: number, alone?: string, isFromFile?: boolean}} Notes
 * @returns {Notes}
 */
export const notes = () => (!state.view?.demo && recall(`pocket ${state.view?.campaign}`)) || {};

/** @param {string} campaign Its file's name. @param {Notes} more */
export const noteOn = (campaign, more) =>
  remember(`pocket ${campaign}`, { ...recall(`pocket ${campaign}`), ...more });

/** @param {Notes} more */
export function note(more) {
  if (state.view?.game && !state.view.demo) noteOn(`${state.view.campaign}`, more);
}

export async function requestPersistence() {
  keeping.isPersistent = (await navigator.storage?.persisted?.()) ?? false;
  redraw();
  keeping.isPersistent ||= (await navigator.storage?.persist?.()) ?? false;
  redraw();
}

export function isCopyDue() {
  const { played, ended, offered = 0 } = notes();
  const isOver = ended || (played && Date.now() - played > PAUSE);
  return keeping.isPersistent === false && Boolean(isOver) && state.view?.entry !== offered;
}

export const declineCopy = () => note({ offered: state.view?.entry });

export const saveCopy = () => saveFrom(t("file.backup"), ".shram", "backup");

export function watchKeeping() {
  pocket.onDone = (operation, answer) => {
    if (operation === "backup") note({ copied: Date.now(), offered: state.view?.entry });
    else if (operation === "shelf/upload") noteOn(answer.campaign.name, { isFromFile: true });
    else if (answer.entry && answer.changes && !answer.preview)
      note({ played: Date.now(), ended: ENDINGS.includes(answer.verb) });
  };
  addEventListener("beforeinstallprompt", (event) => {
    // Its own bar would cover the table's buttons.
    event.preventDefault();
    keeping.installPrompt = event;
    redraw();
  });
  addEventListener("appinstalled", () => {
    keeping.installPrompt = null;
    requestPersistence();
  });
  document.addEventListener("visibilitychange", redraw);
  setInterval(redraw, 60000);
}
