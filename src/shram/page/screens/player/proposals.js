// A player's proposals, and the GM's answers.

/** @import { Proposal } from "../../types.js" */

import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { checked, toast } from "../../state/actions.js";
import { recall, remember } from "../../state/memory.js";
import { ask } from "../../state/session.js";
import { local, view } from "../../state/store.js";
import { said, t } from "../../state/words.js";

/** @param {Proposal} proposal */
function proposalItem(proposal) {
  const { number, status, asked, dice } = proposal;
  const withdraw = async () => checked(await ask("decline", { params: { number } }));
  const rolled = dice.map(
    ({ purpose, sides, face }) => `${t(`die.${purpose}`)} d${sides}: ${face}`,
  );
  return h(
    "div.proposal",
    { key: number, role: "group", "aria-label": said(proposal) },
    h(
      "div",
      {},
      h(`span.state.${status}`, {}, t(`status.${status}`)),
      h("p", {}, said(proposal)),
      status === "changed" && hint(asked ? t("player.asked", { asked }) : t("player.adjusted")),
      rolled.length > 0 && hint(t("player.rolled", { dice: rolled.join(", ") })),
    ),
    status === "waiting" && button(t("withdraw"), withdraw, "small"),
  );
}

/** The player may have scrolled away from the list, so a new answer is also a toast. @param {Proposal[]} proposals */
function announceAnswers(proposals) {
  const seen = local("proposals seen", () => /** @type {Map<number, string>} */ (new Map()));
  for (const proposal of proposals) {
    const { number, status } = proposal;
    if ((seen.get(number) ?? status) !== status)
      toast(t("player.answer", { status: t(`status.${status}`), proposal: said(proposal) }));
    seen.set(number, status);
  }
}

/**
 * An answer is news until the clock or the scene moves on from where this phone first saw it.
 * @param {Proposal} proposal
 */
function isNews({ number, status }) {
  const { clock, table, you } = view();
  const key = `answer to ${you}`;
  const answer = JSON.stringify([number, status]);
  const moment = JSON.stringify([table.evening, table.scene, table.round, clock]);
  if (recall(key)?.answer !== answer) remember(key, { answer, moment });
  return recall(key).moment === moment;
}

/** `isCurrent` says whether anything in the panel is waiting or newly answered. */
export function proposalsPanel() {
  const proposals = view().proposals.toReversed();
  announceAnswers(proposals);
  const current = proposals.filter(
    (proposal, place) => proposal.status === "waiting" || (place === 0 && isNews(proposal)),
  );
  const older = proposals.filter((proposal) => !current.includes(proposal));
  const panel =
    proposals.length > 0 &&
    h(
      "section.panel.proposals",
      { "aria-label": t("my-proposals") },
      current.map(proposalItem),
      older.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, t("player.older", { count: older.length })),
          older.map(proposalItem),
        ),
    );
  return { panel, isCurrent: current.length > 0 };
}
