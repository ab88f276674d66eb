// Starts the pocket edition: the page, and what only this edition adds to it.

import { hint } from "../components/controls.js";
import { h } from "../components/dom.js";
import { edition } from "../screens/edition.js";
import { CAMPAIGN, SCREENS } from "../screens/index.js";
import { openDemo } from "../screens/shelf/campaigns.js";
import { recall, remember } from "../state/memory.js";
import { isGm, state } from "../state/store.js";
import { t } from "../state/words.js";
import { pocket } from "../transport/worker.js";
import * as alone from "./alone.js";
import * as device from "./device.js";
import { firstScreen } from "./first-screen.js";
import { watchKeeping } from "./keeping.js";
import { notices } from "./notices.js";
import { table } from "./start.js";
import { keepSiteCached, lookForUpdate } from "./updates.js";

/** Does what was chosen on the first screen while Python was loading. */
async function followFirstChoice() {
  const { game, action } = firstScreen.chosen ?? {};
  firstScreen.chosen = null;
  if (!game) return;
  if (action === "alone") return alone.begin(game);
  if (action === "demo") return openDemo(game, true);
  const { openCreation } = await import("../screens/shelf/creating.js");
  openCreation(game, []);
}

pocket.onView = () => {
  if (state.view?.game && !state.view.demo && !recall("pocket played"))
    remember("pocket played", true);
  followFirstChoice();
};
SCREENS.push({ name: "device", group: CAMPAIGN, load: () => device });
edition.notices = notices;
edition.offers = () =>
  h(
    "div.offers-of-edition",
    {},
    alone.offer(),
    hint(t("pocket.own-phones")),
    device.versionLines(),
  );
edition.only = () => (isGm() && alone.isAlone() ? alone.screen() : null);
pocket.wantsOdds = () => !alone.isAlone();
watchKeeping();
lookForUpdate();
// The rest of the site waits for the table, which shares the network with it.
table.then(keepSiteCached, (error) => (error.message === "crashed" ? keepSiteCached() : undefined));
await import("../main.js");
