// Keeps text in this browser across reloads. If the browser refuses, the text
// lasts as long as the page does, and the page says so.
import { find, say } from "./dom.js";

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(`fray/${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} text null forgets it
 */
export function keep(key, text) {
  try {
    if (text === null) localStorage.removeItem(`fray/${key}`);
    else localStorage.setItem(`fray/${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    say(find("#page-status", HTMLElement), "This browser's storage is full or switched off, so a reload may lose your edits and the fight.");
  }
}
