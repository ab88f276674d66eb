// A player's phone: first their turn, their danger and the GM's answer, then the tabs.

/** @import { Child } from "../components/dom.js" */
/** @import { Card, Choice } from "../types.js" */

import { button, chips, hint } from "../components/controls.js";
import { h, useStyles } from "../components/dom.js";
import { gauge, stateBadge } from "../components/gauge.js";
import { effectTags, tagList, tagsInPlay } from "../components/tags.js";
import { token } from "../components/token.js";
import { openDialog } from "../state/actions.js";
import { cardNamed, deselect, keyOf, present } from "../state/roster.js";
import { local, view } from "../state/store.js";
import { countsRounds, t } from "../state/words.js";
import { eventsPanel } from "./player/events.js";
import { gearPanel } from "./player/gear.js";
import { proposalsPanel } from "./player/proposals.js";
import { sharedScreen } from "./player/shared.js";
import { memorial, storyPage } from "./story/story.js";
import { cards } from "./table/cards.js";
import { needs } from "./table/needs.js";
import { actionPanel } from "./table/panel.js";
import { particulars, vitals } from "./table/sheet.js";
import { formMenu } from "./table/verbs.js";

await useStyles(new URL("player/player.css", import.meta.url));

/** Each is named by the message `page.player.tab.NAME`. @type {{name: string, draw: (own: Card) => Child}[]} */
const TABS = [
  { name: "sheet", draw: sheetTab },
  { name: "fight", draw: fightTab },
  { name: "story", draw: storyTab },
];
/** A hit is proposed from its target's row, and gear has a panel of its own. */
const OFFERED_ELSEWHERE = ["hit", "equip", "armor"];

/** @param {Card} own */
const openOwnActions = (own) =>
  openDialog(
    t("propose-own"),
    (close) => formMenu(({ verb }) => !OFFERED_ELSEWHERE.includes(verb), [own], close),
    "roomy",
  );

/** @param {Card} own */
function hero(own) {
  const acting = view().table.turn.includes(own.name);
  const turn = h("span.your-turn", {}, h("span.offstage", {}, " — "), t("your-turn"));
  // The days to full health can wait in a fight, or while a life is in danger. They stay on the sheet.
  const inFight = view().table.turn.length > 0 && countsRounds(view().table);
  const canWait = inFight || own.tags.some((tag) => tag.level === "alarm");
  const recovery = canWait ? [] : own.tags.filter((tag) => tag.code === "recovery");
  return h(
    "section.own.hero",
    { class: acting && "your-move", "aria-label": t("own-sheet") },
    h(
      "div.hero-head",
      {},
      token(own),
      h("h2", { "aria-live": "polite" }, own.name, acting && turn),
      h("div.vitals", {}, gauge(own), stateBadge(own)),
    ),
    tagList([...tagsInPlay(own), ...effectTags(own)]),
    recovery.map((tag) => hint(tag.text)),
    own.state === "dead"
      ? memorial(own)
      : h(
          "div.hero-actions",
          {},
          needs(own),
          button(t("propose-own"), () => openOwnActions(own), "small"),
        ),
  );
}

/** @param {Card} own */
function sheetTab(own) {
  const openForPrint = () =>
    openDialog(
      own.name,
      () => {
        const now = cardNamed(view().you) ?? own;
        return [vitals(now), particulars(now), button(t("print"), () => print())];
      },
      "printable",
    );
  return [
    gearPanel(own),
    h("div.panel", {}, particulars(own), h("footer", {}, button(t("whole-sheet"), openForPrint))),
  ];
}

/** @param {Card} own */
function fightTab(own) {
  const shown = present().toSorted((a, b) => +a.npc - +b.npc);
  return [
    cards(
      view().order?.length ? shown : shown.filter((card) => card !== own),
      (card) => card !== own && card.state !== "dead",
    ),
    hint(t("pick-enemy")),
    eventsPanel(),
  ];
}

/** @param {Card} own */
function storyTab(own) {
  const chosen = local("whose story", () => ({ key: "" }));
  const party = [own, ...view().characters.filter((card) => !card.npc && card !== own)];
  const shown = party.find((card) => keyOf(card) === chosen.key) ?? own;
  const choices = party.map((card) => /** @type {Choice} */ ([keyOf(card), card.name]));
  const choose = (/** @type {string} */ key) => Object.assign(chosen, { key });
  return [
    party.length > 1 &&
      h("div.who.unprinted", {}, chips(t("story.whose"), choices, keyOf(shown), choose)),
    storyPage(shown, { isHeadShown: shown === own }),
  ];
}

export function draw() {
  const own = cardNamed(view().you);
  if (!own) return sharedScreen();
  // Until the player picks a tab, it is the fight whenever anyone else is at the table.
  const chosen = local("player's tab", () => ({ name: "" }));
  const usual =
    own.state === "dead" ? "story" : present().some((card) => card !== own) ? "fight" : "sheet";
  const tab = TABS.find(({ name }) => name === (chosen.name || usual)) ?? TABS[0];
  const choose = (/** @type {string} */ name) => {
    chosen.name = name;
    deselect();
  };
  const tabs = TABS.map(({ name }) =>
    button(t(`player.tab.${name}`), () => choose(name), "chip", {
      "aria-pressed": name === tab.name,
    }),
  );
  const proposals = proposalsPanel();
  return h(
    "div.players-page.player",
    {},
    h("div.players-own", {}, hero(own), proposals.isCurrent && proposals.panel),
    h(
      "div.players-tab",
      {},
      h("div.segmented", { role: "group", "aria-label": t("sections") }, h("div", {}, tabs)),
      h("div.players-tab", { key: tab.name }, tab.draw(own)),
      !proposals.isCurrent && proposals.panel,
    ),
    h("div.aside", {}, actionPanel()),
  );
}
