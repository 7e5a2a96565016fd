// Keeps text in this browser across reloads. If the browser refuses, the text
// lasts as long as the page does, and the page says so.
import { find, say } from "./dom.js";

const prefix = "fray/";
/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  return attempt(() => localStorage.getItem(prefix + key)) ?? null;
}

/**
 * @param {string} key
 * @param {string | null} text null forgets it
 */
export function keep(key, text) {
  try {
    if (text === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    if (text !== null) warnOfLoss();
  }
}

/**
 * Returns the rest of each key that begins so, in order.
 * @param {string} start
 */
export function keysAfter(start) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return [...new Set([...stored, ...unsaved.keys()])]
    .filter((key) => key.startsWith(start) && recall(key) !== null).map((key) => key.slice(start.length)).sort();
}

/**
 * Returns what this tab chose or, in a new tab, what any chose last.
 * @param {string} key
 */
export const recallChoice = (key) => attempt(() => sessionStorage.getItem(prefix + key)) ?? recall(key);

/**
 * @param {string} key
 * @param {string} text
 */
export function keepChoice(key, text) {
  attempt(() => sessionStorage.setItem(prefix + key, text));
  attempt(() => localStorage.setItem(prefix + key, text));
}

/** Says that something could not be stored, and has the browser ask before the page is left. */
export function warnOfLoss() {
  say(find("#page-status", HTMLElement),
    "This browser's storage is full or switched off, so a reload may lose your edits and the fight. Download what you want to keep.");
  onbeforeunload = (event) => event.preventDefault();
}

/**
 * Returns undefined if the browser refuses.
 * @template Result
 * @param {() => Result} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
