// Starts the page.

import { mount } from "./components/dom.js";
import { loadIcons } from "./components/icon.js";
import { guardAgainstSlips } from "./components/slips.js";
import { app } from "./screens/app.js";
import { listenToKeys } from "./screens/table/keys.js";
import { narrow, prefersDark, theme } from "./state/appearance.js";
import { followAddress } from "./state/navigation.js";
import { connect } from "./state/session.js";
import { onRedraw, redraw, state } from "./state/store.js";
import { lang } from "./state/words.js";

const root = document.documentElement;
const update = mount(/** @type {Element} */ (document.getElementById("app")));

onRedraw(() => {
  if (root.dataset.theme !== theme()) root.dataset.theme = theme();
  if (lang && root.lang !== lang) root.lang = lang;
  const title = [state.view?.you, state.view?.title, "Shram"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  update(app());
});
for (const query of [narrow, prefersDark]) query.addEventListener("change", redraw);
loadIcons();
guardAgainstSlips();
listenToKeys();
followAddress();
connect();
