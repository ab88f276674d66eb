// The worker that works out odds on a copy of a campaign. It stores nothing.

/** @import { Blocks } from "./blocks.js" */

import { patch } from "./blocks.js";
import { startPython } from "./python.js";
import { serve } from "./remote.js";

const COPY = "/tmp/copy.shram";

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

serve({
  async start() {
    python = await startPython(() => {});
  },

  /** @param {{size: number, blocks: Blocks}} given */
  update({ size, blocks }) {
    patch(python.FS.analyzePath(COPY).object ?? python.FS.create(COPY), size, blocks);
  },

  /** @param {{job: string}} given */
  async calculate({ job }) {
    for (;;) {
      try {
        return python.module("shram.pocket.device").run_calculation(COPY, job);
      } catch (/** @type {any} */ error) {
        if (error.type !== "Wanted") throw error;
        await python.installWanted();
      }
    }
  },
});
