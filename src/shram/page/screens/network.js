// How phones reach this computer: the address in links, and whether any has connected.

/** @import { Reach } from "../views.js" */

import { hint, panel, selectField } from "../components/controls.js";
import { h } from "../components/dom.js";
import { checked } from "../state/actions.js";
import { ask, loadedOnce } from "../state/session.js";
import { local, redraw } from "../state/store.js";
import { t } from "../state/words.js";
import { edition } from "./edition.js";

const LOOK_EVERY = 2000;
const CHECKS = ["wifi", "vpn", "firewall", "address"];

const looks = () => local("network looks", () => ({ count: 0, timer: 0 }));

export function lookAgain() {
  clearTimeout(looks().timer);
  Object.assign(looks(), { count: looks().count + 1, timer: 0 });
  redraw();
}

/** It is asked again for as long as it is drawn. @returns {Reach | null} */
export function reach() {
  if (!edition.hasNetworks) return null;
  const { answer, busy } = loadedOnce("network", looks().count, () => ask("network"));
  if (!answer?.ok) return null;
  if (answer.lan && !busy) looks().timer ||= setTimeout(lookAgain, LOOK_EVERY);
  return answer;
}

/** @param {Reach} network */
function addressField({ url, offers }) {
  const pick = async (/** @type {string} */ url) => {
    checked(await ask("network", { json: { url } }));
    lookAgain();
  };
  /** @type {[string, string][]} */
  const choices = offers.map((offer) => {
    const name = `${new URL(offer.url).hostname} (${offer.adapter})`;
    return [offer.url, offer.virtual ? t("network.virtual", { name }) : name];
  });
  return selectField(t("network.address"), choices, url, pick);
}

/** @param {Reach} network */
export function connection(network) {
  const { lan, offers, devices } = network;
  if (!lan) return null;
  if (!offers.length) return h("p.problem", {}, t("network.none"));
  const checks = CHECKS.map((name) => h("li", {}, hint(t(`network.check-${name}`))));
  return [
    addressField(network),
    h(
      "p",
      { role: "status" },
      devices ? t("network.devices", { count: devices }) : t("network.nobody"),
    ),
    h("details", {}, h("summary", {}, t("network.check")), h("ul", {}, checks)),
  ];
}

export function networkPanel() {
  const network = reach();
  const offer = network && edition.phones(network);
  return network && (network.lan || offer) && panel(t("network.title"), connection(network), offer);
}
