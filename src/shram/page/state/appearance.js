// The theme, the language, and the size of the screen.

import { recall, remember } from "./memory.js";
import { lang } from "./words.js";

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const narrow = matchMedia("(max-width: 899px)");

/** Kept here, because reading `innerWidth` while drawing makes the browser lay the page out. */
export let windowWidth = innerWidth;
addEventListener("resize", () => {
  windowWidth = innerWidth;
});

export const isPhone = () => narrow.matches;
/** @returns {"dark" | "light"} */
export const theme = () => recall("theme") ?? (prefersDark.matches ? "dark" : "light");
export const flipTheme = () => remember("theme", theme() === "dark" ? "light" : "dark");
export const flipLanguage = () => remember("lang", lang === "ru" ? "en" : "ru");
