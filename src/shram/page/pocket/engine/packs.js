// A pack is gzip of: the length of an index, the index as JSON `[[path, size], …]`, the files.
// It is unzipped here, so that its size on the wire does not depend on the host.

import { PACKS } from "./build.js";
import { Failure } from "./remote.js";

export const ENGINE = new URL("../../../engine/", import.meta.url);

/**
 * @param {string} name @param {(bytes: number) => void} [onBytes]
 * @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>}
 */
export async function fetchPack(name, onBytes = () => {}) {
  const url = new URL(PACKS[name].file, ENGINE);
  const counter = new TransformStream({
    transform(chunk, onward) {
      onBytes(chunk.length);
      onward.enqueue(chunk);
    },
  });
  let data;
  try {
    // A worker that began before the service worker may not be served by it.
    const cached = await globalThis.caches?.match(url).catch(() => undefined);
    const { body } = cached ?? (await fetch(url));
    const stream = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    data = await new Response(stream).arrayBuffer();
  } catch (cause) {
    throw new Failure("not-fetched", { cause });
  }
  const length = new DataView(data).getUint32(0);
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
  let end = 4 + length;
  return new Map(
    index.map(([path, size]) => {
      end += size;
      return [path, new Uint8Array(data, end - size, size)];
    }),
  );
}
