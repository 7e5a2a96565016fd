import { fill, make, say } from "./dom.js";

/** @typedef {{ done: string[], undone: string[] }} Entries The text of each command, the nearest last. */

/** The most lines that are drawn for one command. A stalemate can have millions. */
const maxLines = 2000;

/** The narration. It has an entry for each command, which undo takes away. */
export class Journal {
  #element; #live;
  /** @type {Entries} */
  #entries = { done: [], undone: [] };

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} live speaks what is new
   */
  constructor(element, live) {
    this.#element = element;
    this.#live = live;
  }

  /** A copy. */
  get entries() {
    return structuredClone(this.#entries);
  }

  /** @param {Entries} entries */
  reset(entries) {
    this.#entries = structuredClone(entries);
    fill(this.#element, ...entries.done.map(drawEntry));
    say(this.#live, "");
    this.#scrollToEnd();
  }

  /**
   * @param {string} command its type
   * @param {string} text what came of it
   */
  record(command, text) {
    const { done, undone } = this.#entries;
    if (command === "undo") {
      undone.push(done.pop() ?? "");
      this.#element.lastChild?.remove();
    } else {
      const entry = command === "redo" ? undone.pop() ?? "" : shorten(text);
      if (command !== "redo") undone.length = 0;
      done.push(entry);
      this.#element.append(drawEntry(entry));
    }
    say(this.#live, text.split("\n").slice(-60).join("\n"));
    this.#scrollToEnd();
  }

  #scrollToEnd() {
    this.#element.scrollTop = this.#element.scrollHeight;
  }
}

/** @param {string} text */
function shorten(text) {
  const lines = text.split("\n");
  const extra = lines.length - maxLines;
  if (extra > 1) lines.splice(maxLines / 2, extra, `(${extra} lines are left out)`);
  return lines.join("\n");
}

/** @param {string} text */
function drawEntry(text) {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return make("div", { className: "entry" }, ...lines.map((line) =>
    make("p", { className: /^\S/.test(line) ? "title" : "" },
      ...line.split(/(\[(?:[-+0 ]+|dice [-+]\d+)\])/).map((piece, i) => (i % 2 === 1 ? make("span", { className: "dice" }, piece) : piece)))));
}
