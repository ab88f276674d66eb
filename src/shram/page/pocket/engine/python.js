// Starts Python, with Shram in it.

import { PACKS } from "./build.js";
import { ENGINE, fetchPack } from "./packs.js";
import { Failure } from "./remote.js";

const STARTUP_PACKS = ["wasm", "stdlib", "shram"];

/** @param {(share: number) => void} onProgress Of the download, from 0 to 1. */
export async function startPython(onProgress) {
  const whole = STARTUP_PACKS.reduce((sum, name) => sum + PACKS[name].size, 0);
  let [received, reported] = [0, 0];
  const count = (/** @type {number} */ bytes) => {
    received += bytes;
    if (received < whole && received - reported < whole / 100) return;
    reported = received;
    onProgress(received / whole);
  };
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, stdlib, shram] =
    await Promise.all([
      import(`${ENGINE}pyodide.js`),
      import(`${ENGINE}pyodide.asm.js`),
      ...STARTUP_PACKS.map((name) => fetchPack(name, count)),
    ]);
  const pyodide = await withFiles(new Map([...wasm, ...stdlib]), () =>
    loadPyodide({
      indexURL: ENGINE.href,
      packageBaseUrl: ENGINE.href,
      createPyodideModule,
      lockFileContents: new TextDecoder().decode(stdlib.get("pyodide-lock.json")),
    }),
  );
  /** @param {Map<string, Uint8Array>} files */
  const install = (files) => {
    for (const [name, bytes] of files) {
      const path = `${pyodide._api.sitePackages}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes, { canOwn: true });
    }
  };
  install(shram);
  const onDemand = pyodide.pyimport("shram.pocket.on_demand");
  onDemand.watch(JSON.stringify(Object.values(PACKS).flatMap((pack) => pack.modules)));

  return {
    FS: pyodide.FS,
    /** @type {(name: string) => any} */
    module: pyodide.pyimport,
    /** Fetches and installs the library for which the last call raised `Wanted`. */
    async installWanted() {
      const wanted = onDemand.take_wanted();
      const name = Object.keys(PACKS).find((each) => PACKS[each].modules.includes(wanted));
      install(await fetchPack(`${name}`));
      onDemand.import_installed(wanted);
    },
  };
}

/**
 * Runs `load` with `fetch` answering from `files`, since Pyodide takes its files in no other way.
 * Pyodide only logs a failure to compile, so that is caught here too.
 * @param {Map<string, Uint8Array<ArrayBuffer>>} files @param {() => Promise<any>} load
 */
async function withFiles(files, load) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  const headers = { "Content-Type": "application/wasm" };
  try {
    return await new Promise((done, fail) => {
      globalThis.fetch = async (url) =>
        new Response(files.get(`${url}`.slice(ENGINE.href.length)), { headers });
      WebAssembly.instantiateStreaming = (...given) => {
        const made = instantiateStreaming(...given);
        made.catch((e) => fail(e instanceof WebAssembly.CompileError ? new Failure("too-old") : e));
        return made;
      };
      load().then(done, fail);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * A tuple from Python as an array, with its bytes copied out.
 * @param {any} tuple @returns {any[]}
 */
export function tupleToArray(tuple) {
  const items = tuple.toJs();
  tuple.destroy();
  return items;
}
