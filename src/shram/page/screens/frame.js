// What surrounds every screen: the document's title, language and theme, the top bar and the menu.

/** @import { Child } from "../components/dom.js" */
/** @import { MenuScreen } from "./index.js" */

import { button, iconButton } from "../components/controls.js";
import { h, mount } from "../components/dom.js";
import { icon, loadIcons } from "../components/icon.js";
import { checked, openDialog } from "../state/actions.js";
import {
  flipLanguage,
  flipTheme,
  isPhone,
  narrow,
  prefersDark,
  theme,
} from "../state/appearance.js";
import { goTo } from "../state/navigation.js";
import { ask, connect } from "../state/session.js";
import { onRedraw, redraw, state, view } from "../state/store.js";
import { countsRounds, lang, roundTitle, t } from "../state/words.js";
import { edition } from "./edition.js";

/** Keeps the document matching what `draw` describes. @param {() => Child} draw */
export function startDrawing(draw) {
  const root = document.documentElement;
  const update = mount(/** @type {Element} */ (document.getElementById("app")));
  onRedraw(() => {
    if (root.dataset.theme !== theme()) root.dataset.theme = theme();
    if (lang && root.lang !== lang) root.lang = lang;
    const title = [state.view?.you, state.view?.title, "Shram"].filter(Boolean).join(" · ");
    if (document.title !== title) document.title = title;
    update(draw());
  });
  for (const query of [narrow, prefersDark]) query.addEventListener("change", redraw);
  loadIcons();
}

/** `start` with no game ends the demo. */
const leaveDemo = async () => checked(await ask("start", { json: {} }));

export function clock() {
  const { table, clock: time, order } = view();
  const title = table.scene_title;
  const round = title && order.length > 0 && countsRounds(table) && t("journal.round", table);
  return h(
    "div.clock",
    { role: "status", class: title && "titled" },
    h("b", {}, title ?? (order.length ? roundTitle(table) : t("scene-title", table))),
    h("span", {}, round ? `${time} · ${round}` : time),
  );
}

/** The language and the theme. @param {() => unknown} [loadWords] */
export function switches(loadWords = connect) {
  const changeLanguage = () => {
    flipLanguage();
    return loadWords();
  };
  return h(
    "div.switches",
    {},
    button(lang === "ru" ? "EN" : "RU", changeLanguage, "icon.small", {
      "aria-label": t("other-language"),
    }),
    iconButton(icon("sun-moon"), t("theme"), flipTheme),
    edition.controls(),
  );
}

const demoBanner = () =>
  state.view?.demo &&
  state.view.role === "gm" &&
  h("div.demo", {}, button(t("leave-demo"), leaveDemo, "small", { title: t("demo") }));

/** The menu's groups, each with the names of its screens. @param {MenuScreen[]} offered */
const groupsOf = (offered) =>
  [...new Set(offered.map(({ group }) => group))].map((group) => ({
    ...group,
    screens: offered.filter((screen) => screen.group === group).map(({ name }) => name),
  }));

/** @param {string} name @param {string} screen @param {boolean} isCurrent @param {Child} [sign] */
function tab(name, screen, isCurrent, sign) {
  const waiting = name === "table" && !isCurrent && view().proposals.length;
  return button(
    [sign, t(`tab.${name}`), waiting ? h("span.count", {}, waiting) : null],
    () => goTo(screen),
    "tab",
    { "aria-current": isCurrent ? "page" : null },
  );
}

/** The other screens of the open one's group. @param {MenuScreen[]} offered @param {string} current */
export function groupTabs(offered, current) {
  const group = groupsOf(offered).find(({ screens }) => screens.includes(current));
  if (!group || group.screens.length < 2) return null;
  const tabs = group.screens.map((name) => tab(name, name, name === current));
  return h("nav.within", { "aria-label": t(`tab.${group.name}`) }, tabs);
}

/** A campaign with no title is known to its GM by its file. */
function campaignName() {
  const { title, campaign, game, demo, archived } = view();
  const own = demo ? t("try-demo") : campaign?.replace(/\.shram$/, "");
  return h(
    "span.campaign",
    {},
    title ?? (own === "campaign" ? null : own) ?? t(`game.${game}`),
    archived && h("span.origin", {}, t("in-archive")),
  );
}

/** @param {MenuScreen[]} offered @param {string} current */
function openDrawer(offered, current) {
  const tabs = groupsOf(offered).map(({ name, sign, screens }) => [
    screens.length > 1 && h("h3", {}, t(`tab.${name}`)),
    screens.map((screen) => tab(screen, screen, screen === current, screens.length === 1 && sign)),
  ]);
  // Those that stand alone come first, so that none seems to be under another's heading.
  tabs.sort((a, b) => +Boolean(a[0]) - +Boolean(b[0]));
  openDialog(
    t("sections"),
    () => [h("nav", { "aria-label": t("sections") }, tabs), demoBanner(), switches()],
    "drawer",
  );
}

/** @param {MenuScreen[]} [offered] The GM's screens. */
export function topBar(offered = [], current = "") {
  const name = h("h1", {}, "Shram");
  if (!state.view?.game) return h("header.top", {}, name, switches());
  if (!offered.length) return h("header.top.open", {}, name, campaignName(), clock(), switches());
  if (isPhone())
    return h(
      "header.top.open",
      {},
      name,
      current !== "table" && h("nav", {}, tab("table", "table", false, icon("chevron-left"))),
      campaignName(),
      current === "table" && clock(),
      iconButton(icon("menu"), t("sections"), () => openDrawer(offered, current)),
    );
  const tabs = groupsOf(offered).map(({ name, sign, screens }) =>
    tab(screens.length > 1 ? name : screens[0], screens[0], screens.includes(current), sign),
  );
  return h(
    "header.top.open",
    {},
    name,
    campaignName(),
    demoBanner(),
    h("nav", { "aria-label": t("sections") }, tabs),
    switches(),
  );
}
