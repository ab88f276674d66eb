// Names, compared as the table compares them: with no case, spaces or «ё».

import { fold } from "./words.js";

/** @param {string} name */
const nameKey = (name) => fold(name.normalize("NFC")).replace(/\s/g, "");

/** @param {string} first @param {string} second */
export const sameName = (first, second) => nameKey(first) === nameKey(second);
