/** @import { Problem, Source } from "./protocol.js" */
import { fill, find, make } from "./dom.js";
import { keep, recall } from "./store.js";

/** An Editor picks one of some files and edits it. Each file keeps its own edits. */
export class Editor {
  #id; #files; #picker; #text; #gutter; #findings; #restore;
  /** @type {Problem[]} */
  #problems = [];
  #reported = "";

  /**
   * @param {string} id of its section
   * @param {Source[]} files one with the name "" stands for no file
   * @param {() => void} changed
   */
  constructor(id, files, changed) {
    this.#id = id;
    this.#files = files;
    this.#picker = find(`#${id} select`, HTMLSelectElement);
    this.#text = find(`#${id} textarea`, HTMLTextAreaElement);
    this.#gutter = find(`#${id} .gutter`, HTMLElement);
    this.#findings = find(`#${id} .findings`, HTMLElement);
    this.#restore = find(`#${id} .restore`, HTMLButtonElement);

    fill(this.#picker, ...files.map((file) => make("option", { value: file.name })));
    this.#picker.selectedIndex = Math.max(0, files.findIndex((file) => file.name === recall(id)));
    this.#open();

    this.#picker.onchange = () => {
      keep(id, this.#picker.value);
      this.#open();
      changed();
    };
    this.#text.oninput = () => {
      keep(this.#key(this.#original), this.#text.value === this.#original.source ? null : this.#text.value);
      this.#draw();
      changed();
    };
    this.#text.onscroll = () => (this.#gutter.scrollTop = this.#text.scrollTop);
    this.#restore.onclick = () => {
      if (!confirm(`Drop your edits to ${this.#original.name}?`)) return;
      keep(this.#key(this.#original), null);
      this.#open();
      this.#text.focus();
      changed();
    };
  }

  /** @returns {Source} */
  get file() {
    return { name: this.#picker.value, source: this.#text.value };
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

  get #original() {
    return this.#files[this.#picker.selectedIndex];
  }

  /** @param {Source} file */
  #key(file) {
    return `${this.#id}/${file.name}`;
  }

  #open() {
    this.#text.value = recall(this.#key(this.#original)) ?? this.#original.source;
    this.#text.setSelectionRange(0, 0);
    this.#text.scrollTo(0, 0);
    find(`#${this.#id} .code`, HTMLElement).hidden = this.#original.name === "";
    this.report([], "");
    this.#draw();
  }

  #draw() {
    this.#files.forEach((file, i) => {
      const edited = recall(this.#key(file)) !== null;
      this.#picker.options[i].text = (file.name || "None") + (edited ? " (edited)" : "");
      if (file === this.#original) this.#restore.hidden = !edited;
    });
    // Lines with no problem share an element, so that a long file is cheap to type in.
    const marks = new Map(this.#problems.toSorted((a, b) => +b.warning - +a.warning).map((p) => [p.line, severity(p)]));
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
    const { line, warning, message } = problem;
    return make("li", { className: severity(problem) },
      line > 0 && make("button", { type: "button", className: "link", onclick: () => this.#goTo(problem) }, `Line ${line}`),
      `${line > 0 ? ": " : ""}${warning ? "warning: " : ""}${message}`);
  }

  /** @param {Problem} problem */
  #goTo({ line, column }) {
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const at = start + [...(lines[line - 1] ?? "")].slice(0, Math.max(0, column - 1)).join("").length;
    this.#text.focus();
    this.#text.setSelectionRange(at, at);
    this.#text.scrollTop = (line - 4) * parseFloat(getComputedStyle(this.#text).lineHeight);
  }
}

/** @param {Problem} problem */
const severity = (problem) => (problem.warning ? "warning" : "fault");
