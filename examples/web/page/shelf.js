// Keeps fights in IndexedDB, which has room for large ones.
//
// A stored fight never changes. Each command stores another, with a new id, in
// place of the one that it came from. So two tabs that go on from one fight end
// up with one each.
import { warnOfLoss } from "./store.js";

/** @typedef {{ setup: string, seed: string, save: string, journal: import("./journal.js").Entries }} Kept What it takes to resume. */
/**
 * @typedef {object} Fight
 * @property {string} id
 * @property {number} time when it was stored
 * @property {string} name of its file
 * @property {string} [standing] known once it has been opened
 * @property {boolean} [played] whether it holds more than its setup, seed and seats; known then too
 * @property {Kept} kept
 */

const store = "fights";

export class Shelf {
  #database;
  /** @type {Map<string, Fight>} What the browser has not stored, or not yet. */
  #unsaved = new Map();

  /** @param {IDBDatabase | undefined} database without one, fights last as long as the page */
  constructor(database) {
    this.#database = database;
  }

  static async open() {
    try {
      const request = indexedDB.open("fray");
      request.onupgradeneeded = () => request.result.createObjectStore(store, { keyPath: "id" });
      return new Shelf(await resultOf(request));
    } catch {
      return new Shelf(undefined);
    }
  }

  /** Returns every fight, the latest first. */
  async all() {
    /** @type {Fight[]} */
    const stored = await Promise.resolve().then(() => resultOf(this.#begin("readonly").getAll())).catch(() => []);
    return [...stored.filter(({ id }) => !this.#unsaved.has(id)), ...this.#unsaved.values()].sort((a, b) => b.time - a.time);
  }

  /**
   * Stores a fight and removes another, both or neither, and reports which.
   * @param {Fight | undefined} added
   * @param {Fight | undefined} removed
   */
  async swap(added, removed) {
    if (added) this.#unsaved.set(added.id, added);
    if (removed) this.#unsaved.delete(removed.id);
    try {
      const fights = this.#begin("readwrite");
      if (added) fights.put(added);
      if (removed) fights.delete(removed.id);
      await new Promise((resolve, reject) => {
        Object.assign(fights.transaction, { oncomplete: resolve, onabort: reject }).commit(); // at once, as the tab may be closing
      });
      if (added) this.#unsaved.delete(added.id);
      return true;
    } catch {
      if (added?.played) warnOfLoss();
      return false;
    }
  }

  /** @param {IDBTransactionMode} mode */
  #begin(mode) {
    if (!this.#database) throw new Error("this browser keeps no database");
    return this.#database.transaction(store, mode).objectStore(store);
  }
}

/** Returns a new id, and the time. */
export const stamp = () => ({ id: crypto.getRandomValues(new Uint32Array(3)).join("-"), time: Date.now() });

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
