// Starts the page.

import { ignoreStrayTaps } from "./components/double-tap.js";
import { app } from "./screens/app.js";
import { startDrawing } from "./screens/frame.js";
import { listenToKeys } from "./screens/table/keys.js";
import { followAddress } from "./state/navigation.js";
import { connect } from "./state/session.js";

startDrawing(app);
ignoreStrayTaps();
listenToKeys();
followAddress();
connect();
