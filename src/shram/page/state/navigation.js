// The GM's screen is named in the address, so that Back and a reload keep their meaning.

import { redraw, state } from "./store.js";

function readAddress() {
  const query = new URLSearchParams(location.search);
  state.place = { screen: query.get("screen") ?? "table", topic: query.get("topic") ?? "" };
  state.dialogs = [];
  redraw();
}

export function followAddress() {
  addEventListener("popstate", readAddress);
  readAddress();
}

/** @param {string} screen @param {string} topic */
export function addressOf(screen, topic) {
  const address = new URL(location.href);
  for (const [key, value] of Object.entries({ screen: screen === "table" ? "" : screen, topic })) {
    if (value) address.searchParams.set(key, value);
    else address.searchParams.delete(key);
  }
  return address.href;
}

/** @param {string} screen @param {string} [topic] A place in it, such as a rule's key. */
export function goTo(screen, topic = "") {
  const address = addressOf(screen, topic);
  if (address !== location.href) history.pushState(null, "", address);
  scrollTo(0, 0);
  readAddress();
}
