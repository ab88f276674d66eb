// The fight as one column in turn order, a row for each character. A crowd folds into one row.

/** @import { Child } from "../../components/dom.js" */
/** @import { Card } from "../../types.js" */

import { button, iconButton } from "../../components/controls.js";
import { h, memo } from "../../components/dom.js";
import { gauge, stateText, tone } from "../../components/gauge.js";
import { icon } from "../../components/icon.js";
import { briefTags, tagsInPlay } from "../../components/tags.js";
import { initials, token } from "../../components/token.js";
import { isPhone, windowWidth } from "../../state/appearance.js";
import { recall, remember } from "../../state/memory.js";
import { panel } from "../../state/panel.js";
import { groupOf, inOrder, keyOf, present, questions, toggle } from "../../state/roster.js";
import { isGm, state, view } from "../../state/store.js";
import { lang, number, t } from "../../state/words.js";
import { openSheet } from "./sheet.js";

/** On a phone a name with more letters is drawn smaller, so that its row stays low. */
const LONG_NAME = 24;

/** How many rows a phone and a laptop show at once. Past that, smaller groups start folded too. */
const [ROWS_ON_A_PHONE, ROWS_ON_A_LAPTOP] = [10, 14];
const [SMALLEST_CROWD, SMALLEST_WITHOUT_ROOM] = [5, 3];

/**
 * A card with all else that its row depends on. `picked` is null if it cannot be a target.
 * @typedef {{card: Card, acting: boolean, picked: boolean | null, asked: number}} Row
 */

/** @param {Card[]} members */
export function isFolded(members) {
  if (members.length < 2) return false;
  const room = isPhone() ? ROWS_ON_A_PHONE : ROWS_ON_A_LAPTOP;
  const usual =
    members.length >= (present().length > room ? SMALLEST_WITHOUT_ROOM : SMALLEST_CROWD);
  return recall(`folded ${groupOf(members[0])}`) ?? usual;
}

/** @param {Card[]} members */
export const flipFold = (members) => remember(`folded ${groupOf(members[0])}`, !isFolded(members));

/** About how many letters of tags a row has room for, in a wide font. */
const roomForTags = () => (isPhone() ? Math.min(40, Math.round((windowWidth - 160) / 7)) : 42);

/** @param {Card[]} shown @param {(card: Card) => boolean} canPick */
export function cards(shown, canPick) {
  const letters = roomForTags();
  const acting = new Set(view().table.turn);
  const askedOf = questions().map(({ name }) => name);
  /** @param {Card} card @returns {Row} */
  const rowFor = (card) => ({
    card,
    acting: acting.has(card.name),
    picked: canPick(card) ? state.selected.includes(keyOf(card)) : null,
    asked: askedOf.filter((name) => name === card.name).length,
  });
  const items = inOrder(shown).flatMap((members) => {
    const rows = members.map(rowFor);
    if (isFolded(members)) {
      const depends = [lang, letters, ...rows.flatMap(Object.values)];
      return memo(`@${keyOf(members[0])}`, depends, () => crowd(rows, letters));
    }
    return rows.map((each, place) =>
      memo(keyOf(each.card), [lang, letters, place, ...Object.values(each)], () =>
        fighter(each, letters, place === 0),
      ),
    );
  });
  return h("div.cards", {}, items);
}

/** @param {Card} card @param {boolean} acting @param {boolean} hasNumber */
const initiative = (card, acting, hasNumber) =>
  h(
    "span.initiative",
    { title: t("initiative") },
    acting && h("span.turn", {}, t("their-turn")),
    hasNumber && card.initiative != null && number(card.initiative),
  );

/** @param {number} count */
const questionMark = (count) =>
  count > 0 && h("span.asked", { title: t("questions", { count }) }, count > 1 ? `?${count}` : "?");

/** @param {Row} row @param {Child} content @param {string} [label] */
const target = ({ card, picked }, content, label) =>
  picked === null
    ? h("div.face", { role: label && "img", "aria-label": label }, content)
    : button(content, () => toggle(card), "face", {
        "aria-pressed": picked,
        "aria-label": label,
        "data-name": card.name,
      });

/** The HP and the state. For the GM it opens plain damage and healing. @param {Row} row */
function health({ card, picked }) {
  const figure = card.hp != null && [h("b", {}, number(card.hp)), `/${card.max_hp}`];
  const content = [
    figure && [h("span.points", {}, figure), " "],
    h(`small.${tone(card.state)}`, {}, stateText(card)),
  ];
  if (!isGm() || picked === null) return h("span.amount", {}, content);
  const open = () => {
    if (!state.selected.includes(keyOf(card))) toggle(card);
    panel().mode = "amount";
  };
  const points = figure ? `${number(card.hp ?? 0)}/${card.max_hp}` : "";
  const label = `${t("amount-for", card)}, ${points} ${stateText(card)}`;
  return button(content, open, "amount", { "aria-label": label });
}

/** @param {Card[]} members @param {boolean} acting */
const classes = (members, acting) =>
  ["article.card", acting && "acting", members.every(isGone) && "fallen"].filter(Boolean).join(".");

/** @param {Card} card */
const isGone = (card) => tone(card.state) === "gone" || card.defeated;

/** @param {Row} row @param {number} letters @param {boolean} isFirst Of those who share a turn. */
function fighter(row, letters, isFirst) {
  const { card, acting, asked } = row;
  return h(
    classes([card], acting),
    { "aria-label": card.name },
    initiative(card, acting, isFirst),
    isGm()
      ? iconButton(token(card), t("open-sheet", card), () => openSheet(card))
      : h("span.icon", {}, token(card)),
    target(row, [
      h(
        "span.name",
        { class: card.name.length > LONG_NAME && "long-name" },
        card.name,
        questionMark(asked),
      ),
      gauge(card) ?? h("span.gauge"),
      briefTags(tagsInPlay(card), letters),
    ]),
    health(row),
  );
}

/** What all have in common is said once; the rest is said under a name. @param {Card[]} members */
function crowdTags(members) {
  const common = tagsInPlay(members[0]).filter((tag) =>
    members.every((each) => each.tags.some((other) => other.text === tag.text)),
  );
  const own = members.flatMap((each) =>
    (isGone(each) ? [] : tagsInPlay(each))
      .filter((tag) => !common.some((other) => other.text === tag.text))
      .map((tag) => ({
        ...tag,
        text: `${each.name}: ${tag.text}`,
        brief: `${each.name}: ${tag.brief}`,
      })),
  );
  return [...own, ...common].sort((a, b) => +(b.level === "alarm") - +(a.level === "alarm"));
}

/** @param {Row[]} rows @param {number} letters */
function crowd(rows, letters) {
  const members = rows.map(({ card }) => card);
  const [name, acting] = [groupOf(members[0]) ?? "", rows.some((row) => row.acting)];
  const left = members.filter((each) => !isGone(each));
  const standing = left.filter((each) => each.state !== "dying" && !each.unconscious);
  /** @param {Row} row */
  const member = (row) => {
    const { card } = row;
    const label = `${card.name}: ${stateText(card)}`;
    return h(
      "div.member",
      { key: keyOf(card), title: label, class: isGone(card) && "gone" },
      target(row, [token(card), gauge(card, { tiny: true })], `${initials(card.name)}, ${label}`),
    );
  };
  return h(
    `${classes(members, acting)}.group`,
    { "aria-label": name },
    initiative(members[0], acting, true),
    iconButton(icon("chevron-down"), t("unfold", { name }), () => flipFold(members)),
    h(
      "div.crowd",
      {},
      h(
        "span.name",
        {},
        `${name} × ${members.length}`,
        questionMark(rows.reduce((sum, row) => sum + row.asked, 0)),
        h("small", {}, t("standing", { left: standing.length, whole: members.length })),
      ),
      h("div.members", {}, rows.map(member)),
      briefTags(crowdTags(members), letters),
    ),
    isGm() &&
      left.length > 1 &&
      button(t("all"), () => toggle(...left), "amount", { "aria-label": t("pick-all", { name }) }),
  );
}
