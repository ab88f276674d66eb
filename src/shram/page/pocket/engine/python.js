// Starts Python, with Shram in it.

import { PACKS } from "./build.js";
import { ENGINE, fetchPack } from "./packs.js";

export class TooOld extends Error {}

const FIRST = ["wasm", "stdlib", "shram"];

/** @param {(share: number) => void} onProgress Of the download, from 0 to 1. */
export async function startPython(onProgress) {
  const whole = FIRST.reduce((sum, name) => sum + PACKS[name].size, 0);
  let [got, told] = [0, 0];
  const count = (/** @type {number} */ bytes) => {
    got += bytes;
    if (got < whole && got - told < whole / 100) return;
    told = got;
    onProgress(got / whole);
  };
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, stdlib, shram] =
    await Promise.all([
      import(`${ENGINE}pyodide.js`),
      import(`${ENGINE}pyodide.asm.js`),
      ...FIRST.map((name) => fetchPack(name, count)),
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
    /** Fetches the library that the last call stopped for. */
    async supply() {
      const wanted = onDemand.take_wanted();
      const name = Object.keys(PACKS).find((each) => PACKS[each].modules.includes(wanted));
      install(await fetchPack(`${name}`));
      onDemand.import_installed(wanted);
    },
  };
}

/**
 * Pyodide insists on fetching its files, and only logs it if the browser cannot compile them.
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
        made.catch((e) => fail(e instanceof WebAssembly.CompileError ? new TooOld(e.message) : e));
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
export function taken(tuple) {
  const items = tuple.toJs();
  tuple.destroy();
  return items;
}
