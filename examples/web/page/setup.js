/** @import { Engine } from "./engine.js" */
/** @import { Examples, Findings, Setup } from "./protocol.js" */
import { find } from "./dom.js";
import { Editor } from "./editor.js";
import { capital, count, reason } from "./words.js";

const starter = `-- Anyone who is wounded attacks at +1.
rules.modifier("Fury", function(roll)
  if roll.kind == "attack" and roll.actor.penalty < 0 then
    return 1
  end
end)
`;

/** The encounter's editor and the house rules', checked together as they change. */
export class SetupPanel {
  #engine; #encounter; #rules; #checked;
  #panel = find("#setup", HTMLElement);
  #timer = 0;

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
    this.#encounter = new Editor("encounter", examples.encounters, changed);
    this.#rules = new Editor("rules", [{ name: "", source: "" }, { name: "my-rules.lua", source: starter }, ...examples.rules], changed);
  }

  /** @returns {Setup} */
  get value() {
    return { encounter: this.#encounter.file, rules: this.#rules.file };
  }

  async check() {
    const setup = this.value;
    /** @type {Findings} */
    const findings = await this.#engine.call("check", setup).catch((error) => ({
      combatants: 0,
      problems: [{ file: setup.rules.name, line: 0, column: 0, message: reason(error), warning: false }],
    }));
    if (JSON.stringify(setup) !== JSON.stringify(this.value)) return; // another check is on its way

    const problems = findings.problems ?? [];
    const inRules = problems.filter((p) => setup.rules.name !== "" && p.file === setup.rules.name);
    this.#encounter.report(problems.filter((p) => !inRules.includes(p)), describeEncounter(findings));
    this.#rules.report(inRules, setup.rules.name ? describeRules(findings) : "By the book. Pick a script to edit it.");
    this.#panel.dataset.state = "checked";
    this.#checked(problems.every((p) => p.warning));
  }
}

/** @param {Findings} findings */
function describeEncounter({ system, sides = [], combatants }) {
  return system ? `${capital(system)}: ${count(combatants, "combatant")}, ${sides.join(" against ")}.` : "";
}

/** @param {Findings} findings */
function describeRules({ registered = [], system }) {
  const entries = registered.map(({ kind, name, event, systems }) =>
    `${kind === "on" ? "a hook on" : `the ${kind}`} “${event ?? name}”${system && !systems.includes(system) ? ` (not in ${capital(system)})` : ""}`);
  return entries.length > 0 ? `Adds ${entries.join(", ")}.` : "This adds no rules.";
}
