// The campaigns' folder in IndexedDB. A write is whole or absent, and on the disk when it returns.

/** @import { Blocks } from "./blocks.js" */

import { Failure } from "./remote.js";

/**
 * A file keeps its id when it is renamed. A folder's size is null.
 * @typedef {{id: string, path: string, size: number | null, modified: number}} Listed
 */

/** The message is `storage-full`, `storage-refused`, or `elsewhere` if another tab has taken over. */
export class NotStored extends Failure {}

const STORES = ["owner", "files", "blocks"];

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {string} id @param {number} [first] */
const blocksFrom = (id, first = 0) => IDBKeyRange.bound([id, first], [id, Infinity]);

export class Database {
  /** @type {IDBDatabase | undefined} */
  #open;
  #name;
  #me = newId();

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** Becomes the only tab that may write, and lists the files. @returns {Promise<Listed[]>} */
  async claim() {
    const listing = await this.#transact("readwrite", ([owner, files]) => {
      // A full disk refuses the new owner. Then the old id is kept, and the tab's lock is the guard.
      const had = owner.get("owner");
      owner.put(this.#me, "owner").onerror = (event) => {
        event.preventDefault();
        this.#me = had.result;
      };
      return files.getAll();
    });
    return listing.result;
  }

  /** @param {string} id @returns {Promise<Blocks>} */
  async read(id) {
    const found = await this.#transact("readonly", ([, , blocks]) => blocks.getAll(blocksFrom(id)));
    return found.result;
  }

  /**
   * @param {{listed: Listed, blocks: Blocks, cutAt: number | null}[]} changed
   * @param {string[]} removed
   */
  async write(changed, removed) {
    await this.#transact("readwrite", ([owner, files, blocks], refuse) => {
      const check = owner.get("owner");
      check.onsuccess = () => {
        // With no owner the browser has cleared it, and a few blocks would make a broken file.
        if (check.result !== this.#me) refuse(check.result ? "elsewhere" : "storage-refused");
      };
      for (const id of removed) {
        files.delete(id);
        blocks.delete(blocksFrom(id));
      }
      for (const { listed, blocks: fresh, cutAt } of changed) {
        files.put(listed, listed.id);
        if (cutAt !== null) blocks.delete(blocksFrom(listed.id, cutAt));
        for (const block of fresh) blocks.put(block, [listed.id, block[0]]);
      }
    });
  }

  /**
   * A second try on a new connection, since Safari drops one while its tab is in the background.
   * @template T @param {IDBTransactionMode} mode
   * @param {(stores: IDBObjectStore[], refuse: (reason: string) => void) => T} work
   * @returns {Promise<T>}
   */
  async #transact(mode, work, again = true) {
    try {
      this.#open ??= await this.#connect();
      const transaction = this.#open.transaction(STORES, mode, { durability: "strict" });
      return await new Promise((done, fail) => {
        const abort = (/** @type {unknown} */ error) => {
          fail(error);
          transaction.abort();
        };
        transaction.onabort = () => fail(transaction.error);
        try {
          const stores = STORES.map((name) => transaction.objectStore(name));
          const result = work(stores, (reason) => abort(new NotStored(reason)));
          transaction.oncomplete = () => done(result);
        } catch (error) {
          abort(error);
        }
      });
    } catch (/** @type {any} */ error) {
      if (error instanceof NotStored) throw error;
      if (error?.name === "QuotaExceededError") throw new NotStored("storage-full");
      this.#open?.close();
      this.#open = undefined;
      if (again) return this.#transact(mode, work, false);
      throw new NotStored("storage-refused");
    }
  }

  /** @returns {Promise<IDBDatabase>} */
  #connect() {
    return new Promise((done, fail) => {
      const request = indexedDB.open(this.#name, 1);
      request.onupgradeneeded = () => {
        for (const name of STORES) request.result.createObjectStore(name);
      };
      request.onsuccess = () => done(request.result);
      request.onerror = () => fail(request.error);
    });
  }
}

/** @typedef {Pick<Database, "claim" | "read" | "write">} Storage */

/** For a page that stores nothing. @type {Storage} */
export const NOWHERE = { claim: async () => [], read: async () => [], write: async () => {} };
