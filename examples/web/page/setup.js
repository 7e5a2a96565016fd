/** @import { Engine } from "./engine.js" */
/** @import { Examples, Findings, Setup, Source } from "./protocol.js" */
import { fill, find, make, say } from "./dom.js";
import { Editor } from "./editor.js";
import { keepChoice, recallChoice } from "./store.js";
import { capital, count, reason } from "./words.js";

const starter = `-- Anyone who is wounded attacks at +1.
rules.modifier("Fury", function(roll)
  if roll.kind == "attack" and roll.actor.penalty < 0 then
    return 1
  end
end)
`;

const blankEncounter = `system: fate   # or majestic, or mass

combatants:
  - name: Hero
    side: party
    skills: {Melee: Good}
    weapon: sword

  - name: Foe
    side: foes
    count: 1
    skills: {Melee: Fair}
    weapon: sword
`;

/** The encounter's editor and the house rules', checked together as they change. */
export class SetupPanel {
  #engine; #encounter; #rules; #checked;
  #panel = find("#setup", HTMLElement);
  #timer = 0;
  /** @type {string[]} The encounter's, as of the last check. */
  sides = [];

  /**
   * @param {Engine} engine its own
   * @param {Examples} examples
   * @param {(sound: boolean) => void} checked is told after each check
   */
  constructor(engine, examples, checked) {
    this.#engine = engine;
    this.#checked = checked;
    const changed = () => {
      this.#panel.dataset.state = "changed";
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.check(), 250);
    };
    this.#encounter = new Editor("encounter", examples.encounters, { name: "my-encounter.yaml", source: blankEncounter }, changed);
    const myRules = { name: "my-rules.lua", source: starter };
    this.#rules = new Editor("rules", [{ name: "", source: "" }, myRules, ...examples.rules], myRules, changed);

    const buttons = this.#panel.querySelectorAll(".widen");
    const widen = (/** @type {boolean} */ wide) => {
      this.#panel.classList.toggle("wide", wide);
      for (const button of buttons) say(button, wide ? "Narrow" : "Widen");
      keepChoice("wide", String(wide));
    };
    for (const button of buttons) button.addEventListener("click", () => widen(!this.#panel.classList.contains("wide")));
    widen(recallChoice("wide") === "true");
  }

  /** @returns {Setup} */
  get value() {
    const setup = { encounter: this.#encounter.file, rules: this.#rules.file };
    const files = mentioned(setup.encounter, [...this.#encounter.files, ...this.#rules.files]);
    return files.length > 0 ? { ...setup, files } : setup;
  }

  /**
   * Puts a person's file in its editor.
   * @param {"encounter" | "rules"} kind
   * @param {Source} file
   */
  open(kind, file) {
    const listed = kind === "rules" && mentioned(this.#encounter.file, [file]).length > 0;
    (kind === "rules" ? this.#rules : this.#encounter).add(file, !listed); // to pick it would give it twice
  }

  /**
   * Follows an error's element with a link to the first place that the error names, as in "ward.lua:7: ...".
   * @param {HTMLElement} error
   */
  linkPlaces(error) {
    const links = make("p", { className: "places" });
    error.after(links);
    new MutationObserver(() => {
      const text = error.textContent ?? "";
      // A hook with no name is called by its place, in quotes, so a colon must follow.
      const [first] = [...text.matchAll(/:(\d+)(?::(\d+))?: /g)].flatMap(({ index, 1: line, 2: column = 0 }) =>
        [this.#encounter, this.#rules].flatMap((editor) => editor.files
          .filter(({ name }) => text.endsWith(name, index))
          .sort((a, b) => b.name.length - a.name.length)
          .map(({ name }) => ({ editor, name, line: Number(line), column: Number(column) }))));
      fill(links, first && make("button", { type: "button", className: "link", onclick: () => first.editor.show(first.name, first) },
        `Show line ${first.line} of ${first.name}`));
    }).observe(error, { childList: true });
  }

  async check() {
    const setup = this.value;
    /** @type {Findings} */
    const findings = await this.#engine.call("check", setup).catch((error) => ({
      combatants: 0,
      problems: [{ file: setup.rules.name, line: 0, column: 0, message: reason(error), warning: false }],
    }));
    if (JSON.stringify(setup) !== JSON.stringify(this.value)) return; // another check is on its way

    this.sides = findings.sides ?? [];
    const problems = findings.problems ?? [];
    const inRules = problems.filter((p) => setup.rules.name !== "" && p.file === setup.rules.name);
    this.#encounter.report(problems.filter((p) => !inRules.includes(p)), describeEncounter(findings));
    this.#rules.report(inRules, setup.rules.name ? describeRules(findings) : "By the book. Pick a script to edit it.");
    this.#panel.dataset.state = "checked";
    this.#checked(problems.every((p) => p.warning));
  }
}

/**
 * Returns the other files whose names are in an encounter, outside its comments, or in one of those.
 * @param {Source} encounter
 * @param {Source[]} files
 */
function mentioned(encounter, files) {
  const found = [encounter];
  for (const { source } of found) {
    const text = source.replace(/(^|\s)#.*/g, "");
    found.push(...files.filter(({ name }) => text.includes(name) && !found.some((file) => file.name === name)));
  }
  return found.slice(1);
}

/** @param {Findings} findings */
function describeEncounter({ system, sides = [], combatants }) {
  if (!system) return "The combatants are checked once the script loads.";
  return `${capital(system)}: ${count(combatants, "combatant")}, ${sides.join(" against ")}.`;
}

/** @param {Findings} findings */
function describeRules({ registered = [], system }) {
  const entries = registered.map(({ kind, name, event, systems }) =>
    `${kind === "on" ? "a hook on" : `the ${kind}`} “${event ?? name}”${system && !systems.includes(system) ? ` (not in ${capital(system)})` : ""}`);
  return entries.length > 0 ? `Adds ${entries.join(", ")}.` : "This adds no rules.";
}
