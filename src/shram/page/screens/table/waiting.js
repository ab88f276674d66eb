// What waits for the GM: the players' proposals, and the questions that cannot be left.

/** @import { Proposal, Question } from "../../types.js" */

import { button, hint } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { openForm } from "../../components/form.js";
import { checked, give, openDialog, tap } from "../../state/actions.js";
import { isPressing, questions } from "../../state/roster.js";
import { ask } from "../../state/session.js";
import { local, view } from "../../state/store.js";
import { said, t } from "../../state/words.js";
import { dismiss, gatheredList } from "./questions.js";

const pressing = () => questions().filter(isPressing);
export const waitingCount = () => view().proposals.length + pressing().length;

/** An answered proposal keeps its row until the GM moves on, so that the next does not slide up. */
const rows = () => local("proposals", () => /** @type {Map<number, Proposal>} */ (new Map()));
export const clearAnswered = () => rows().clear();

/** @param {Proposal} proposal @param {boolean} waits */
function proposalItem(proposal, waits) {
  const { number, name, form, rolls } = proposal;
  const params = { number };
  const edit = () =>
    openForm(form, {
      title: t("edit-proposal", proposal),
      faces: rolls,
      send: (json) => give(json, "accept", params),
    });
  const decline = async () => checked(await ask("decline", { params }));
  return h(
    "div.waiting",
    { key: number, role: "group", "aria-label": said(proposal) },
    h("p", {}, h("b", {}, t("proposes", { name })), " ", said(proposal)),
    h(
      "div.chips",
      {},
      waits
        ? [
            button(t("accept"), () => tap({}, "accept", params), "small.strong"),
            button(t("edit"), edit, "small"),
            button(t("decline"), decline, "small"),
          ]
        : h("span.hint", {}, t("answered")),
    ),
  );
}

/** @param {Question[]} [shown] The questions that are on the screen already. */
export function waitingList(shown = []) {
  const { proposals } = view();
  for (const proposal of proposals) rows().set(proposal.number, proposal);
  const asked = pressing().filter((question) => !shown.includes(question));
  return [
    [...rows().values()].map((each) => proposalItem(each, proposals.includes(each))),
    gatheredList(asked),
    asked.length > 1 && button(t("dismiss-all"), () => dismiss(asked), "small.quiet"),
    !pressing().length && !rows().size && hint(t("nothing-waits")),
    pressing().length > 0 && !asked.length && !rows().size && hint(t("waits-above")),
  ];
}

export function openWaiting() {
  clearAnswered();
  openDialog(
    () => t("prompts", { count: waitingCount() }),
    () => waitingList(),
  );
}
