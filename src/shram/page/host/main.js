// Starts a host's page: its first page if the address names no table, and else the table.

import { useStyles } from "../components/dom.js";
import { namesTable } from "../transport/host.js";

await useStyles(new URL("host.css", import.meta.url));
if (namesTable()) {
  const [{ edition }, { CAMPAIGN, SCREENS }, server] = await Promise.all([
    import("../screens/edition.js"),
    import("../screens/index.js"),
    import("./server.js"),
  ]);
  SCREENS.push({ name: "server", group: CAMPAIGN, load: () => server });
  Object.assign(edition, {
    notices: server.notices,
    replacement: server.lockedOut,
    hasNetworks: false,
  });
  await import("../main.js");
} else (await import("./first.js")).start();
