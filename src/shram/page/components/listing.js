// What the screens of lists share: a heading with its tools, a row with its buttons, before and after.

/** @import { Answer } from "../types.js" */
/** @import { Child } from "./dom.js" */

import { openDialog } from "../state/actions.js";
import { t } from "../state/words.js";
import { button, form, hint, problem, textField } from "./controls.js";
import { h, useStyles } from "./dom.js";
import { icon } from "./icon.js";

await useStyles(new URL("listing.css", import.meta.url));

/** @param {string} title @param {Child} tools @param {Child[]} content */
export const listing = (title, tools, ...content) =>
  h(
    "section.panel.listing",
    { "aria-label": title },
    h("header", {}, h("h2", {}, title), h("div.chips", {}, tools)),
    content,
  );

/**
 * @param {string} name @param {Child} about @param {Child} buttons
 * @param {string | {key?: string, picture?: Child}} [more] A string is the key.
 */
export function listed(name, about, buttons, more = {}) {
  const { key = name, picture = null } = typeof more === "string" ? { key: more } : more;
  return h(
    "article.listing-row",
    { key, "aria-label": name },
    h("div.picture", {}, picture),
    h("b", {}, name),
    h("div.about", {}, about),
    h("div.chips", {}, buttons),
  );
}

/**
 * The button for a row's rarer actions.
 * @param {string} name @param {([text: string, act: () => unknown] | false)[]} actions
 */
export function moreButton(name, actions) {
  /** @param {() => void} close */
  const menu = (close) =>
    actions.map(
      (action) =>
        action &&
        button(
          h("b", {}, action[0]),
          () => {
            close();
            return action[1]();
          },
          "item",
        ),
    );
  return button(
    icon("ellipsis"),
    () => openDialog(name, (close) => h("div.menu", {}, menu(close))),
    "",
    {
      "aria-label": t("listing.more", { name }),
    },
  );
}

/** @param {{search: string}} own @param {string} [label] */
export const searchField = (own, label = t("search")) =>
  textField(label, own.search, (search) => Object.assign(own, { search }), { type: "search" });

/** @param {number} hidden @param {() => unknown} show */
export const showMore = (hidden, show) =>
  hidden > 0 && button(t("listing.show-more", { count: hidden }), show, "more");

/** @param {string} label @param {string | null | undefined} before @param {string | null | undefined} after */
export const beforeAndAfter = (label, before, after) =>
  h(
    "p.was-now",
    {},
    h("b", {}, label),
    before && before !== after && h("del", {}, before),
    before && after && before !== after && "→",
    after && h(before === after ? "span" : "ins", {}, after),
    !after && h("span.hint", {}, t("listing.removed")),
  );

/**
 * A dialog whose main button does one thing. A refusal stays in it, and a second tap is dropped.
 * @param {string} title @param {string} action
 * @param {(answer: Answer<any> | null) => Child} draw @param {() => Promise<Answer<any>>} act
 */
export function openAction(title, action, draw, act) {
  /** @type {Answer<any> | null} */
  let answer = null;
  let sending = false;
  const submit = async () => {
    if (sending) return;
    sending = true;
    answer = await act();
    sending = false;
    if (answer.ok) close();
  };
  const close = openDialog(
    title,
    () =>
      form(
        submit,
        draw(answer),
        answer && !answer.ok && problem(answer),
        h(
          "footer",
          {},
          button(t("cancel"), close),
          h("button.primary", { type: "submit", disabled: sending }, action),
        ),
      ),
    "draft",
  );
}

/** What stands in for an answer that has not come, or is a refusal. @param {Answer<any> | null} answer */
export const pending = (answer) =>
  answer ? !answer.ok && problem(answer) : hint(t("listing.loading"));
