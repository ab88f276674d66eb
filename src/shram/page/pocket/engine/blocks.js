// Which blocks of a file in Python's memory have changed, so that only those need be copied.

const BLOCK = 16384;

/**
 * A file as Emscripten's MEMFS holds it, and for each block the time of its last change.
 * @typedef {{id: number, contents: Uint8Array, usedBytes: number, changed?: number[]}} FileNode
 * @typedef {[number, Uint8Array][]} Blocks
 */

let clock = 0;
/** Counts the changes to all files. */
export const now = () => clock;

/** @param {number} size */
export const blocksIn = (size) => Math.ceil(size / BLOCK);

/** @param {FileNode} node @param {number} place */
export const blockOf = (node, place) =>
  node.contents.slice(place * BLOCK, Math.min(node.usedBytes, (place + 1) * BLOCK));

/** Those changed after the time `since`; all, if it is null. @param {FileNode} node @param {number | null} since */
export function changedBlocks(node, since) {
  /** @type {Blocks} */
  const found = [];
  for (let place = 0; place < blocksIn(node.usedBytes); place++)
    if (since === null || (node.changed?.[place] ?? 0) > since)
      found.push([place, blockOf(node, place)]);
  return found;
}

/** Gives the file this size and these blocks. @param {FileNode} node @param {number} size @param {Iterable<Blocks[0]>} blocks */
export function patch(node, size, blocks) {
  if (node.contents.length < size) {
    const larger = new Uint8Array(Math.max(size, Math.ceil(node.contents.length * 1.125)));
    larger.set(node.contents);
    node.contents = larger;
  }
  // MEMFS takes what lies past the end for zeros.
  node.contents.fill(0, size, node.usedBytes);
  node.usedBytes = size;
  node.changed ??= [];
  for (const [place, bytes] of blocks) {
    node.contents.set(bytes.subarray(0, size - place * BLOCK), place * BLOCK);
    node.changed[place] = ++clock;
  }
}

/**
 * Either hook may throw an ErrnoError, which Python then gets.
 * @param {any} FS
 * @param {(node: FileNode) => void} beforeRead
 * @param {(node: FileNode, places: number[]) => void} beforeChange
 */
export function watchFiles(FS, beforeRead, beforeChange) {
  const { stream, node: attributes } = FS.filesystems.MEMFS.ops_table.file;
  const [{ read, write }, { setattr }] = [stream, attributes];
  /** @param {FileNode} node @param {number} from @param {number} to */
  const change = (node, from, to) => {
    const first = Math.floor(Math.min(from, node.usedBytes) / BLOCK);
    const places = Array.from({ length: blocksIn(to) - first }, (_, n) => first + n);
    beforeChange(node, places);
    node.changed ??= [];
    for (const place of places) node.changed[place] = ++clock;
  };
  stream.read = (/** @type {any[]} */ ...given) => {
    beforeRead(given[0].node);
    return read(...given);
  };
  stream.write = (/** @type {any[]} */ ...given) => {
    const [{ node }, , , length, position] = given;
    change(node, position, position + length);
    return write(...given);
  };
  attributes.setattr = (/** @type {FileNode} */ node, /** @type {{size?: number}} */ wanted) => {
    const { size = node.usedBytes } = wanted;
    if (size !== node.usedBytes) change(node, size, Math.max(size, node.usedBytes));
    setattr(node, wanted);
  };
}
