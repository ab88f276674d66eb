// The dialog that sets and changes the turn order.

/** @import { Card, Choice } from "../../types.js" */

import { account } from "../../components/account.js";
import { chips, hint, selectField } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { control } from "../../components/fields.js";
import { openDraft } from "../../components/form.js";
import { inOrder, living } from "../../state/roster.js";
import { t } from "../../state/words.js";

/** A group takes one turn only if it is named as a group. @param {Card[]} members */
function together(members) {
  const { group } = members[0];
  const whole = group && living().every((card) => card.group !== group || members.includes(card));
  return whole ? `@${group}` : members.map((card) => card.name).join(",");
}

/** What is typed is a roll, from which the wound penalty will be taken. @param {Card} card */
const rollOf = ({ initiative, penalty = 0 }) =>
  initiative == null ? "" : `${initiative - penalty}`;

/** It opens with today's numbers, and gives only those that were changed. */
export function openInitiative() {
  const rows = inOrder(living()).map((members) => ({
    who: together(members),
    first: members[0].name,
    label: (members.length > 1 && members[0].group) || members[0].name,
    was: rollOf(members[0]),
  }));
  const values = { order: rows.map(({ label, was }) => [label, was]) };
  const field = { key: "order", label: "", widget: "pairs", choices: [] };
  const own = { way: "numbers", who: "", before: "" };
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) =>
    Object.assign(own, { [key]: value });
  /** @type {Choice[]} */
  const placed = rows.filter(({ was }) => was).map(({ who, label }) => [who, label]);
  /** @type {Choice[]} */
  const ways = ["numbers", "before", "remove"].map((way) => [way, t(`order.${way}`)]);

  function numbers() {
    const order = rows.flatMap(({ who, was }, place) => {
      const typed = values.order[place][1].trim();
      return typed && typed !== was ? [[who, typed]] : [];
    });
    return {
      fields: [
        hint(t("initiative-hint")),
        living().some((card) => card.penalty) && hint(t("initiative-penalty")),
        control(field, values),
      ],
      args: order.length ? { order } : null,
    };
  }

  function move() {
    const { way, who, before } = own;
    const moves = way === "before";
    const other = rows.find((row) => row.who === before)?.first;
    return {
      fields: h(
        "div.pair",
        {},
        selectField(t("patients"), placed, who, set("who")),
        moves && selectField(t("order.ahead-of"), placed, before, set("before")),
      ),
      args:
        !who || (moves && !before)
          ? null
          : { order: who, ...(moves ? { before: other } : { remove: true }) },
    };
  }

  openDraft(t("initiative"), ({ answer }) => {
    const { fields, args } = own.way === "numbers" ? numbers() : move();
    /** @type {{names: string[]}[] | undefined} */
    const order = args && answer?.ok ? answer.order : undefined;
    return {
      fields: [placed.length > 0 && chips(t("order.what"), ways, own.way, set("way")), fields],
      command: args && { verb: "initiative", args },
      shown: order &&
        answer?.ok && [
          h(
            "ol",
            {},
            order.map(({ names }) => h("li", {}, names.join(", "))),
          ),
          account({ notes: answer.notes }),
        ],
    };
  });
}
