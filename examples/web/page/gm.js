// The GM's commands. Each is a row of a list, and one dialog asks for any of them.
/** @import { Control } from "./controls.js" */
/** @import { Combatant, Command, Scene } from "./protocol.js" */
import { choice, difficulty, elementsOf, flag, lines, number, oneOf, readAll, skill, someOf, text } from "./controls.js";
import { fill, make, say } from "./dom.js";
import { capital, reason } from "./words.js";

/**
 * @typedef {object} Row
 * @property {string} title
 * @property {string} type of the command, which the system must have
 * @property {() => { elements: HTMLElement[], read: () => object }} ask makes its controls, which read as the command's fields
 */

/**
 * @template {Record<string, Control<unknown>>} Controls
 * @param {string} title
 * @param {string} type
 * @param {() => Controls} controls by the keys of the command
 * @param {(values: ReturnType<typeof readAll<Controls>>) => object} fields for a command whose keys are not the controls'
 * @returns {Row}
 */
const row = (title, type, controls = () => /** @type {Controls} */ ({}), fields = (values) => values) => ({
  title, type,
  ask() {
    const made = controls();
    return { elements: elementsOf(made), read: () => fields(readAll(made)) };
  },
});

const names = (/** @type {{ name: string }[]} */ things = []) => things.map(({ name }) => name);
const required = (/** @type {string} */ label, /** @type {string[]} */ suggest = []) => text(label, { required: true, suggest });
const rolls = () => choice("On", [["Any roll", undefined], ["Attacks", ["attack"]], ["Defenses", ["defense"]], ["Tests", ["test"]]]);

/**
 * Names a modifier, which would replace another of the same name.
 * @param {string[]} used
 */
function unusedName(used) {
  for (let n = 1; ; n++) {
    const name = n === 1 ? "GM" : `GM #${n}`;
    if (!used.includes(name)) return name;
  }
}

/**
 * @param {string} type
 * @param {string[]} held
 * @returns {[string, { type: string, name: string, remove: true }][]}
 */
const removals = (type, held) => [...new Set(held)].map((name) => [name, { type, name, remove: true }]);

/** @param {ReturnType<typeof removals>} held */
const removing = (held) => held.length > 0 && row("Remove…", held[0][1].type, () => ({ what: choice("What", held) }), ({ what }) => what);

/**
 * Words a standing answer.
 * @param {string} topic
 * @param {string} answer
 */
export const standingAnswer = (topic, answer) =>
  `${topic}: ${answer === "" ? "always ask" : answer === "matters" ? "ask if it matters" : answer !== "default" ? answer : topic === "dice" ? "Fray rolls" : "by the tactics"}`;

/**
 * @param {Scene} scene
 * @param {Combatant} c
 */
function forCombatant({ view, system }, c) {
  const others = names(view.combatants.filter((other) => other !== c));
  const { track = [], unit, at } = c;
  const marked = names(track.filter((r) => r.marked > 0)), aspects = [...names(c.aspects), ...names(view.aspects)];
  const traits = ["force", "combat", "morale"];
  /** @type {[string, { topic: string, choice: string }][]} */
  const answers = (view.topics ?? []).flatMap((topic) => ["", "default", ...(system.answers[topic] ?? [])]
    .map((answer) => /** @type {[string, { topic: string, choice: string }]} */ ([capital(standingAnswer(topic, answer)), { topic, choice: answer }])));
  return [
    row("Modify the next roll", "modify", () => ({ amount: number("By", 1), name: text("For", { required: true, value: unusedName(names(c.effects)) }), on: rolls() })),
    row("Add a lasting modifier", "set_effect", () => ({ amount: number("By", 1), name: required("For"), on: rolls(), rounds: number("Rounds, if not the scene") })),
    !unit && row("Wound", "wound", () => ({ wound: oneOf("Wound", names(track)), cause: text("Cause") })),
    row(unit ? "Mark stress" : "Deal damage", "wound", () => ({ amount: number("Amount", 1), cause: text("Cause") })),
    marked.length > 0 && row("Heal", "heal", () => ({ wound: oneOf("Wound", marked) })),
    !!c.bleeding && row("Treat a bleeding wound", "treat"),
    unit && row("Clear stress", "clear_stress"),
    unit && row("Take a consequence", "set_consequence", () => ({ trait: oneOf("Lowering", traits, "As its owner chooses") })),
    unit && row("Remove a consequence", "set_consequence", () => ({ trait: oneOf("Restoring", traits) }), (values) => ({ ...values, remove: true })),
    view.situations && row("Put in a situation", "set_situation", () => ({ name: oneOf("Situation", names(view.situations)) })),
    row("Impose a condition", "set_condition", () => ({ name: oneOf("Condition", system.conditions ?? []), by: oneOf("Held or pinned by", others, "Nobody") })),
    row("Place an aspect", "set_aspect", () => ({ name: required("Aspect"), by: oneOf("Free invocation for", names(view.combatants), "Nobody"), lasting: flag("Outlasts the scene") })),
    removing([...removals("set_situation", names(c.situations)), ...removals("set_effect", names(c.effects)), ...removals("set_aspect", names(c.aspects))]),
    aspects.length > 0 && row("Compel an aspect", "compel", () => ({ aspect: oneOf("Aspect", aspects), accept: choice("Answer", [["Accepts", true], ["Refuses", false]]) })),
    row("Set fate points", "set_fate_points", () => ({ amount: number("Fate points", c.fate_points ?? 0) })),
    row("Set a resource", "set_resource", () => ({ name: required("Resource", Object.keys(c.resources ?? {})), amount: number("Amount", 0) })),
    row("Roll a test", "test", () => ({ skill: skill(system, c), difficulty: difficulty(system) })),
    others.length > 0 && row("Roll against another", "test", () => ({
      skill: skill(system, c), against: oneOf("Against", others), against_skill: text("Their skill, if another"),
    })),
    row("Set initiative", "set_initiative", () => ({ value: number("Initiative", 0) })),
    row("Change a skill or gear", "amend", () => ({
      key: required("Key of its entry", [...names(c.skills).map((name) => `skills.${name}`), "weapons", "armor", "hidden"]), value: required("Value"),
    })),
    !unit && row("Surprise", "surprise", () => Object.fromEntries(system.rungs ? [["difficulty", difficulty(system, "Difficulty to notice")]] : [])),
    c.weapons && row("Wield", "wield", () => ({ weapon: oneOf("Weapon", [...new Set([...(c.weapons ?? []), "unarmed"])]) })),
    at && row("Place on the field", "place", () => ({ x: number("x, in feet", at[0]), y: number("y, in feet", at[1]) }), ({ x, y }) => ({ at: [x, y] })),
    row("Change sides", "set_side", () => ({ side: required("Side", view.combatants.map(({ side }) => side)) })),
    c.declared && row("Withdraw the declaration", "withdraw"),
    row("Give a standing answer", "always", () => ({ answer: choice("Answer", answers) }), ({ answer }) => answer),
    c.status === "standing" && row("Leave the fight", "leave", () => ({ how: oneOf("How", ["escaped", "surrendered", "removed"]) })),
  ];
}

/** @param {Scene} scene */
function forScene({ view, system }) {
  const units = system.commands.includes("set_consequence");
  return [
    row("Write a note", "note", () => ({ text: required("Note") })),
    row("Place an aspect", "set_aspect", () => ({ name: required("Aspect"), by: oneOf("Free invocation for", names(view.combatants), "Nobody") })),
    removing(removals("set_aspect", names(view.aspects))),
    row("Bring in a newcomer", "join", () => ({
      entry: lines("An entry, as in an encounter", `name: Guard\nside: ${view.combatants.at(-1)?.side}\ncount: 2`), ...(units && { unit: flag("It is a unit") }),
    })),
    row("End the scene", "end_scene"),
    row("Rest", "rest", () => ({
      who: someOf("Who", names(view.combatants), true),
      times: number("How many", 1),
      periods: choice("Of", [["Brief rests", 0], ["Nights of sleep", 1], ["Idle days", 2], ["Days in bed", 3]], 1),
    }), ({ who, times = 1, periods }) => {
      if (who.length === 0) throw new Error("Tick at least one who rests.");
      return { who: who.length < view.combatants.length ? who : undefined, periods: times * periods };
    }),
  ];
}

/**
 * Opens the dialog. It stays open if the table refuses the command, and says why.
 * @param {Scene} scene
 * @param {Combatant | undefined} c without one, the commands are for the scene
 * @param {(command: Command) => Promise<void>} give
 * @param {string} [begin] the type of the command to begin with
 * @returns {Promise<void>} once it is closed
 */
export async function askGM(scene, c, give, begin) {
  const rows = (c ? forCombatant(scene, c) : forScene(scene)).flatMap((r) => (r && scene.system.commands.includes(r.type) ? [r] : []));
  const dialog = make("dialog", { id: "gm" });
  const list = make("select", { ariaLabel: "Command", onchange: draw }, ...rows.map((r) => make("option", { selected: r.type === begin }, r.title)));
  const controls = make("div", { className: "row" }), error = make("p", { className: "error", role: "alert" });
  const form = make("form", { className: "lines" },
    make("h2", { id: "gm-title" }, c?.name ?? "The scene"), list, controls, error,
    make("div", { className: "row" }, make("button", { className: "primary" }, "Apply"), make("button", { type: "button", onclick: () => dialog.close() }, "Close")));
  const opener = document.activeElement?.id;
  let read = () => ({});
  let giving = false;

  function draw() {
    const asked = rows[list.selectedIndex].ask();
    read = asked.read;
    fill(controls, ...asked.elements);
    say(error, "");
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (giving) return;
    giving = true;
    try {
      await give(/** @type {Command} */ ({ type: rows[list.selectedIndex].type, who: c?.name, ...read() }));
      dialog.close();
    } catch (refusal) {
      say(error, reason(refusal));
    }
    giving = false;
  };
  draw();
  dialog.setAttribute("aria-labelledby", "gm-title");
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  dialog.remove();
  if (opener) document.getElementById(opener)?.focus({ preventScroll: true }); // it has been drawn again
}
