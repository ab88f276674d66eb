// The worker that holds the campaigns. It answers only after its changes are stored.

import { changedBlocks, now } from "./blocks.js";
import { Database, NOWHERE, NotStored } from "./database.js";
import { FOLDER, Folder, readFolder } from "./folder.js";
import { startPython, tupleToArray } from "./python.js";
import { Failure, serve } from "./remote.js";

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;
/** @type {Folder} */
let folder;
/** A `shram.pocket.device.Device`. @type {any} */
let device;

function revert() {
  device.release();
  folder.revert();
}

/**
 * Python cannot await a library or a backup file that is not in memory. So `work` fails, what it
 * lacked is fetched, and it is run again.
 * @template T @param {() => T} work
 */
async function withMissingFetched(work) {
  for (;;) {
    let lacksLibrary = false;
    try {
      const result = work();
      if (!folder.hasMissed) return result;
    } catch (/** @type {any} */ error) {
      if (error.type !== "Wanted") throw error;
      lacksLibrary = true;
    }
    if (folder.hasMissed || folder.isChanged) revert();
    await folder.fetchMissed();
    if (lacksLibrary) await python.installWanted();
  }
}

/**
 * If the browser will not store the change, it is undone, and Python tries again on a full disk:
 * it may get by without what it wanted to write, as with a backup.
 * @template T @param {(trouble: string) => T} work Given why writing will fail, if it will.
 */
async function durably(work) {
  try {
    const result = await withMissingFetched(() => work(""));
    await folder.save();
    return result;
  } catch (error) {
    if (!(error instanceof NotStored) || error.message === "elsewhere") throw error;
    revert();
    folder.full = true;
    try {
      const result = await withMissingFetched(() => work(error.message));
      if (!folder.isChanged) return result;
      revert();
      throw error;
    } finally {
      folder.full = false;
    }
  }
}

serve({
  /** With no `database`, nothing is stored. @param {{database: string | null, lang: string}} given */
  async start({ database: name, lang }) {
    const database = name ? new Database(name) : NOWHERE;
    const [started, found] = await Promise.all([
      startPython((progress) => postMessage({ progress })),
      readFolder(database),
    ]);
    python = started;
    folder = new Folder(python.FS, database, found);
    device = python.module("shram.pocket.device").Device(FOLDER, lang);
  },

  /** @param {{route: string, viewer: string, lang: string, params: string, body: Blob | string}} given */
  async call({ route, viewer, lang, params, body }) {
    // One byte more than is allowed is enough for Python to refuse it.
    const most = device.most_bytes(route) + 1;
    const data =
      typeof body === "string"
        ? new TextEncoder().encode(body)
        : new Uint8Array(await body.slice(0, most).arrayBuffer());
    try {
      return await durably((trouble) =>
        tupleToArray(device.call(route, viewer, lang, params, data, trouble)),
      );
    } catch (error) {
      if (!(error instanceof Failure) || error.message === "elsewhere") throw error;
      return tupleToArray(device.refuse(error.message, lang));
    }
  },

  /** The screen's view, if it is not the one given last. @param {{viewer: string, lang: string, anew: boolean}} given */
  view: ({ viewer, lang, anew }) => {
    let tries = 0;
    return durably((trouble) =>
      tupleToArray(device.view(viewer, lang, anew || tries++ > 0, trouble)),
    );
  },

  /** @param {{number: number, result: string, lang: string}} given */
  finish: ({ number, result, lang }) => tupleToArray(device.finish(number, result, lang)),

  /** The blocks of a file that a calculator's copy lacks. @param {{path: string, has: {id: number, at: number} | null}} given */
  copy({ path, has }) {
    const node = python.FS.analyzePath(path).object;
    if (!node) return null;
    const blocks = changedBlocks(node, has && has.id === node.id ? has.at : null);
    return { id: node.id, at: now(), size: node.usedBytes, blocks };
  },
});
