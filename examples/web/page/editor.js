/** @import { Problem, Source } from "./protocol.js" */
import { fill, find, make } from "./dom.js";
import { download, stem } from "./files.js";
import { keep, keepChoice, keysAfter, recall, recallChoice } from "./store.js";

/**
 * An Editor picks one of some files and edits it. They are the examples, each with
 * its own edits, and a person's own. Every tab has the same files, and its own pick.
 */
export class Editor {
  #id; #examples; #changed; #picker; #text; #gutter; #findings;
  #name = "";
  /** @type {Problem[]} */
  #problems = [];
  #reported = "";

  /**
   * @param {string} id of its section
   * @param {Source[]} examples one with the name "" stands for no file
   * @param {Source} blank what a new file starts as
   * @param {() => void} changed
   */
  constructor(id, examples, blank, changed) {
    this.#id = id;
    this.#examples = new Map(examples.map(({ name, source }) => [name, source]));
    this.#changed = changed;
    this.#picker = find(`#${id} select`, HTMLSelectElement);
    this.#text = find(`#${id} textarea`, HTMLTextAreaElement);
    this.#gutter = find(`#${id} .gutter`, HTMLElement);
    this.#findings = find(`#${id} .findings`, HTMLElement);
    this.#open(recallChoice(id));

    this.#picker.onchange = () => this.#pick(this.#picker.value);
    this.#text.oninput = () => {
      this.#store(this.file);
      this.#draw();
      changed();
    };
    this.#text.onscroll = () => (this.#gutter.scrollTop = this.#text.scrollTop);
    this.#button("new").onclick = () => {
      let name = blank.name;
      for (let n = 2; this.#names.includes(name); n++) name = blank.name.replace(stem(blank.name), `$&-${n}`);
      this.add({ ...blank, name }, true);
      this.#text.focus();
    };
    this.#button("download").onclick = () => download(this.file);
    this.#button("restore").onclick = () => this.#drop(`Drop your edits to ${this.#name}?`);
    this.#button("delete").onclick = () => this.#drop(`Delete ${this.#name} from this browser?`);
    // A tab that was asleep has missed its storage events.
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, () => this.#follow());
  }

  /** @returns {Source} */
  get file() {
    return { name: this.#name, source: this.#text.value };
  }

  /** @returns {Source[]} */
  get files() {
    return this.#names.filter(Boolean).map((name) => ({ name, source: this.#source(name) }));
  }

  /**
   * Adds a file, or replaces the one of its name. It asks before a person's text is lost.
   * @param {Source} file
   * @param {boolean} pick
   */
  add(file, pick) {
    const mine = recall(this.#key(file.name));
    if (mine !== null && mine !== file.source && !confirm(`Replace the ${file.name} in this browser, and your edits to it, with this file?`)) return;
    this.#store(file);
    this.#pick(pick ? file.name : this.#name);
  }

  /**
   * Shows the file's problems, or a summary if it has none.
   * @param {Problem[]} problems
   * @param {string} summary
   */
  report(problems, summary) {
    const report = JSON.stringify([problems, summary]);
    if (report === this.#reported) return;
    this.#reported = report;
    this.#problems = problems;
    this.#text.ariaInvalid = String(problems.some((p) => !p.warning));
    fill(this.#findings, problems.length === 0 ? summary : make("ul", {}, ...problems.map((p) => this.#item(p))));
    this.#draw();
  }

  /**
   * Puts the cursor at a place in a file, and brings it into view.
   * @param {string} name
   * @param {{ line: number, column: number }} place
   */
  show(name, { line, column }) {
    if (name !== this.#name) this.#pick(name);
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const before = [...(lines[line - 1] ?? "")].slice(0, Math.max(0, column - 1)).join("");
    this.#text.focus();
    this.#text.setSelectionRange(start + before.length, start + before.length);
    this.#text.scrollIntoView({ block: "nearest" });

    const ruler = make("span", { className: "ruler" }, before);
    this.#text.after(ruler);
    this.#text.scrollTo(ruler.offsetWidth - this.#text.clientWidth / 2, (line - 4) * parseFloat(getComputedStyle(this.#text).lineHeight));
    ruler.remove();
  }

  get #names() {
    return [...new Set([...this.#examples.keys(), ...keysAfter(this.#key(""))])];
  }

  /** @param {string} name */
  #key(name) {
    return `${this.#id}/${name}`;
  }

  /** @param {string} name */
  #source(name) {
    return recall(this.#key(name)) ?? this.#examples.get(name) ?? "";
  }

  /** @param {Source} file */
  #store({ name, source }) {
    keep(this.#key(name), source === this.#examples.get(name) ? null : source);
  }

  /** @param {string} className */
  #button(className) {
    return find(`#${this.#id} .${className}`, HTMLButtonElement);
  }

  /** @param {string} question */
  #drop(question) {
    if (!confirm(question)) return;
    keep(this.#key(this.#name), null);
    this.#pick(this.#name);
    (this.#name === "" ? this.#picker : this.#text).focus();
  }

  /** Takes over what another tab has done to the files. */
  #follow() {
    if (!this.#names.includes(this.#name)) return this.#pick(this.#name);
    const source = this.#source(this.#name).replace(/\r\n?/g, "\n");
    if (source !== this.#text.value) {
      this.#text.value = source;
      this.#changed();
    }
    this.#draw();
  }

  /** @param {string} name */
  #pick(name) {
    this.#open(name);
    this.#changed();
  }

  /** @param {string | null} name the first file stands in for one that is not there */
  #open(name) {
    this.#name = this.#names.find((known) => known === name) ?? this.#names[0];
    keepChoice(this.#id, this.#name);
    this.#text.value = this.#source(this.#name);
    this.#text.setSelectionRange(0, 0);
    this.#text.scrollTo(0, 0);
    this.report([], "");
    this.#draw();
  }

  #draw() {
    const edited = (/** @type {string} */ name) => this.#examples.has(name) && recall(this.#key(name)) !== null;
    const options = this.#names.map((name) => make("option", { value: name }, (name || "None") + (edited(name) ? " (edited)" : "")));
    // To fill the list anew would close it if it is open.
    if (options.map((option) => option.text).join("") !== this.#picker.textContent) fill(this.#picker, ...options);
    this.#picker.value = this.#name;
    find(`#${this.#id} .code`, HTMLElement).hidden = this.#button("download").hidden = this.#name === "";
    this.#button("restore").hidden = !edited(this.#name);
    this.#button("delete").hidden = this.#examples.has(this.#name);

    // Lines with no problem share an element, so that a long file is cheap to type in.
    const marks = new Map(this.#problems.filter((p) => p.file === this.#name)
      .sort((a, b) => +b.warning - +a.warning).map((p) => [p.line, severity(p)]));
    const runs = [{ className: "", text: "" }];
    this.#text.value.split("\n").forEach((_, i) => {
      const className = marks.get(i + 1) ?? "";
      if (className !== runs[runs.length - 1].className) runs.push({ className, text: "" });
      runs[runs.length - 1].text += `${i + 1}\n`;
    });
    fill(this.#gutter, ...runs.map(({ className, text }) => make("div", { className }, text)));
    this.#gutter.scrollTop = this.#text.scrollTop;
  }

  /** @param {Problem} problem */
  #item(problem) {
    const { file, line, warning, message } = problem;
    const link = line > 0 && file === this.#name;
    const place = file === this.#name || file === "" ? "" : `${file}${line > 0 ? `:${line}` : ""}: `;
    return make("li", { className: severity(problem) },
      link && make("button", { type: "button", className: "link", onclick: () => this.show(file, problem) }, `Line ${line}`),
      `${link ? ": " : place}${warning ? "warning: " : ""}${message}`);
  }
}

/** @param {Problem} problem */
const severity = (problem) => (problem.warning ? "warning" : "fault");
