// A card for each character, in turn order. A group folds into one card.

/** @import { Child, Memo } from "../../components/dom.js" */
/** @import { Card, Tag } from "../../types.js" */

import { button, iconButton, kbd } from "../../components/controls.js";
import { h, memo } from "../../components/dom.js";
import { gauge, stateBadge, stateText, tone } from "../../components/gauge.js";
import { tagList } from "../../components/tags.js";
import { isPhone } from "../../state/appearance.js";
import { panel } from "../../state/panel.js";
import {
  groupOf,
  inOrder,
  keyOf,
  numbered,
  questionsOn,
  sideOf,
  toggle,
} from "../../state/roster.js";
import { isGm, local, state, view } from "../../state/store.js";
import { lang, number, t } from "../../state/words.js";
import { openSheet } from "./sheet.js";

const MOST_GROUP_TAGS = 8;

/**
 * A card with all else that its drawing depends on. `picked` is null if it cannot be a target.
 * @typedef {{card: Card, digit: number, acting: boolean, picked: boolean | null, asked: number}} Seat
 */

const unfolded = () => local("unfolded", () => /** @type {Set<string>} */ (new Set()));
/** @param {string} group */
const fold = (group) => unfolded().delete(group) || unfolded().add(group);

/** Both arguments must follow from the view alone. @type {(...given: Parameters<typeof list>) => Memo} */
export const cards = (...given) =>
  memo("cards", [view(), state.selected, `${[...unfolded()]}`, lang, isPhone()], () =>
    list(...given),
  );

/** @param {Card[]} shown @param {(card: Card) => boolean} canPick */
function list(shown, canPick) {
  const phone = isPhone();
  const first = isGm() ? numbered() : [];
  /** @param {Card} card @returns {Seat} */
  const seat = (card) => ({
    card,
    digit: first.indexOf(card) + 1,
    acting: view().table.turn.includes(card.name),
    picked: canPick(card) ? state.selected.includes(keyOf(card)) : null,
    asked: questionsOn(card).length,
  });
  const items = inOrder(shown).flatMap((members) => {
    const group = (members.length > 1 && groupOf(members[0])) || "";
    const seats = members.map(seat);
    if (group && !unfolded().has(group)) {
      const depends = [lang, ...seats.flatMap(Object.values)];
      return memo(`@${keyOf(members[0])}`, depends, () => groupCard(group, seats));
    }
    return seats.map((each) =>
      memo(keyOf(each.card), [lang, phone, group, ...Object.values(each)], () => card(each, group)),
    );
  });
  return h("div.cards", {}, items);
}

/** @param {Card} card @param {boolean} acting */
const initiative = (card, acting) => [
  card.initiative != null &&
    h("span.initiative", { title: t("initiative") }, number(card.initiative)),
  acting && h("span.turn", {}, t("their-turn")),
];

/** @param {Seat} seat */
const badges = ({ digit, asked }) => [
  digit > 0 && kbd(`${digit}`),
  asked > 0 &&
    h("span.asked", { title: t("questions", { count: asked }) }, asked > 1 ? `?${asked}` : "?"),
];

/** @param {string} kind @param {Seat} seat @param {Child[]} content */
const pickable = (kind, { card, picked }, ...content) =>
  picked === null
    ? h(`div.${kind}`, {}, content)
    : button(content, () => toggle(card), kind, { "aria-pressed": picked, "data-name": card.name });

/** Opens plain damage and healing. @param {Seat} seat */
function amountButton({ card, picked }) {
  const figure = card.hp != null &&
    !card.ladder && [h("b", {}, number(card.hp)), `/${card.max_hp}`];
  if (!isGm() || picked === null) return figure && h("span.amount.points", {}, figure);
  const open = () => {
    if (!state.selected.includes(keyOf(card))) toggle(card);
    panel().mode = "amount";
  };
  return (
    !card.ladder &&
    button(figure || "±", open, "amount.points", {
      "aria-label":
        t("amount-for", card) + (figure ? `, ${number(card.hp ?? 0)}/${card.max_hp}` : ""),
    })
  );
}

/** @param {Card[]} members @param {boolean} acting */
const classes = (members, acting) =>
  [
    `article.card.${sideOf(members[0])}`,
    acting && "acting",
    members.some((each) => each.tags.some((tag) => tag.level === "alarm")) && "alarmed",
    members.every((each) => tone(each.state) === "gone") && "fallen",
    members.every((each) => each.hidden) && "unseen",
  ]
    .filter(Boolean)
    .join(".");

/** What changes a roll comes before the wounds that cause it. @param {Card} card */
function shownTags(card) {
  const rank = (/** @type {Tag} */ tag) =>
    ({
      alarm: 0,
      harm: tag.code === "wound" ? 2 : 1,
      plain: tag.code === "side" ? 0 : 3,
      detail: 4,
    })[tag.level];
  return card.tags.filter((tag) => tag.level !== "detail").sort((a, b) => rank(a) - rank(b));
}

/** @param {Seat} seat @param {string} group */
function card(seat, group) {
  const { card, acting } = seat;
  return h(
    classes([card], acting),
    { "aria-label": card.name },
    pickable(
      "face",
      seat,
      h(
        "span.heading",
        {},
        initiative(card, acting),
        h("span.name", {}, card.name),
        badges(seat),
        !isPhone() && stateBadge(card),
      ),
      h("span.health", {}, gauge(card), isPhone() && stateBadge(card)),
      tagList(shownTags(card)),
    ),
    h(
      "div.corner",
      {},
      amountButton(seat),
      group && iconButton("▴", t("fold", { name: group }), () => fold(group)),
      isGm() && iconButton("⋯", t("open-sheet", card), () => openSheet(card)),
    ),
  );
}

/** A long name is cut short, but never its number. @param {string} name */
function memberName(name) {
  const [, stem, number] = name.match(/^(.*?)( \d+)?$/s) ?? [];
  return h("span.name", {}, h("span", {}, stem), number);
}

/** @param {string} group @param {Seat[]} seats */
function groupCard(group, seats) {
  const members = seats.map((seat) => seat.card);
  const acting = seats.some((seat) => seat.acting);
  const left = members.filter((each) => tone(each.state) !== "gone");
  const standing = left.filter((each) => each.state !== "dying" && !each.unconscious);
  /** @param {Seat} seat */
  const member = (seat) =>
    h(
      `div.member.${tone(seat.card.state)}`,
      { key: keyOf(seat.card) },
      pickable(
        "face",
        seat,
        h("span.heading", {}, memberName(seat.card.name), badges(seat)),
        gauge(seat.card),
        h("small", {}, stateText(seat.card)),
      ),
      amountButton(seat),
    );
  // What all have in common is said once; the rest is said under a name.
  const common = shownTags(members[0]).filter((tag) =>
    members.every((each) => each.tags.some((other) => other.text === tag.text)),
  );
  const own = left.flatMap((each) =>
    shownTags(each)
      .filter((tag) => each.state !== "dying" || tag.level === "alarm")
      .filter((tag) => !common.some((other) => other.text === tag.text))
      .map((tag) => ({ ...tag, text: `${each.name}: ${tag.text}` })),
  );
  const tags = [...own, ...common].sort((a, b) => +(b.level === "alarm") - +(a.level === "alarm"));
  return h(
    `${classes(members, acting)}.group`,
    { "aria-label": group, class: members.length > 4 && "crowd" },
    h(
      "span.heading",
      {},
      initiative(members[0], acting),
      h("span.name", {}, group),
      h("span.state", {}, t("standing", { left: standing.length, whole: members.length })),
    ),
    h("div.members", {}, seats.map(member)),
    tagList(tags.slice(0, MOST_GROUP_TAGS)),
    h(
      "div.corner",
      {},
      isGm() &&
        left.length > 1 &&
        button(t("all"), () => toggle(...left), "icon.small", {
          "aria-label": t("pick-all", { name: group }),
        }),
      iconButton("▾", t("unfold", { name: group }), () => fold(group)),
    ),
  );
}
