// What players saw happen.

/** @import { EventView } from "../../views.js" */

import { headings } from "../../components/chapters.js";
import { button, hint, panel } from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { pending } from "../../components/listing.js";
import { openDialog } from "../../state/actions.js";
import { ask, loaded } from "../../state/session.js";
import { view } from "../../state/store.js";
import { said, t } from "../../state/words.js";

const [FIRST_PAGE, MOST] = [40, 1000];

/** @param {EventView[]} events The newest first. */
const eventList = (events) =>
  h(
    "div.history",
    {},
    events.map((event, place) => [
      headings(event, events[place - 1]),
      event.line ? h("p.event.written", {}, event.line) : h("p.event", {}, said(event)),
    ]),
  );

function openEarlier() {
  const params = { limit: FIRST_PAGE };
  const opened = performance.now();
  const showMore = () => Object.assign(params, { limit: Math.min(MOST, params.limit * 3) });
  openDialog(t("just-happened"), () => {
    const fetch = () => ask("log", { params });
    const { answer } = loaded("events", [opened, params, view()], fetch, 60);
    if (!answer?.ok) return pending(answer);
    return [
      eventList(answer.entries.toReversed()),
      answer.more && params.limit < MOST && button(t("earlier"), showMore),
    ];
  });
}

export function eventsPanel() {
  const { events = [], more_events: hasMore } = view();
  return panel(
    t("just-happened"),
    eventList(events),
    !events.length && hint(t("no-history")),
    hasMore && button(t("earlier"), openEarlier),
  );
}
