// Asks what a combatant does: one action or several, each with what its verb takes.
/** @import { Control, Entered } from "./controls.js" */
/** @import { FieldMap } from "./field.js" */
/** @import { Plan } from "./moves.js" */
/** @import { Action, Combatant, Orders, Scene } from "./protocol.js" */
import { choice, difficulty, elementsOf, enter, entered, flag, number, oneOf, readAll, skill, someOf, text } from "./controls.js";
import { fill, make } from "./dom.js";
import { moveVerbs, plans, WayControls } from "./moves.js";
import { capital, count } from "./words.js";

/** @typedef {Entered[]} Draft An order that is not yet given: its first action, each further one, and the free ones. */

/**
 * Offers actions from a list, and a box to tick for each free one. On a field it also
 * asks where to go, and the first list follows the answer.
 * @param {Scene} scene
 * @param {Orders} orders
 * @param {object} o
 * @param {FieldMap} o.field
 * @param {Action | undefined} o.last the combatant's last action
 * @param {Draft | undefined} o.draft to begin with
 * @param {(actions: Action[]) => void} o.take
 * @param {(HTMLElement | false)[]} o.buttons to put beside its own
 * @returns {{ form: HTMLFormElement, draft: () => Draft | undefined }} There is no draft until something is changed.
 */
export function drawOrders(scene, orders, { field, last, draft, take, buttons }) {
  const { view } = scene, { who, legal = [] } = orders;
  const free = legal.filter((offer) => offer.free).map(({ action, text: words }) => ({ action, ...flag(capital(words)) }));
  const where = moveVerbs(orders).length > 0 ? new WayControls(view, who, relist) : undefined;
  const add = make("button", { type: "button", onclick: addLine }, "Add an action");
  const lines = [new ActionLine(scene, orders, changed)];
  const [first] = lines;
  const more = make("div", { className: "lines" });
  const staying = plans(scene, orders, undefined);
  const usual = preselect(scene, who, staying, last);
  let moving = false;

  function relist() {
    const way = where?.read();
    first.list(plans(scene, orders, way), way ? (moving ? first.select.selectedIndex : 0) : Math.max(0, usual)); // the same plan, by another way
    moving = !!way;
    if (where) field.aim(way, (clicked) => where.choose(clicked));
  }

  function changed() {
    add.hidden = lines.some((line) => line.verb?.whole_round);
    lines.forEach((line, i) => (line.select.ariaLabel = i > 0 ? `Action ${i + 1}` : null));
  }

  function addLine() {
    const line = new ActionLine(scene, orders, changed, lines.some((earlier) => earlier.verb?.fields?.includes("chain")));
    const drop = make("button", { type: "button", className: "link" }, "Remove");
    const element = make("div", { className: "row" }, line.link?.element, line.select, line.details, drop);
    drop.onclick = () => {
      lines.splice(lines.indexOf(line), 1);
      element.remove();
      changed();
      first.select.focus();
    };
    lines.push(line);
    line.list(view.turns ? staying : staying.filter((plan) => !verbOf(scene, plan.actions[0])?.whole_round), 0);
    more.append(element);
    line.select.focus();
  }

  /** Returns the actions, with each follow-up under the last one that can have it. */
  function read() {
    /** @type {Action[]} */
    const actions = [];
    for (const line of lines) {
      const leader = line.link?.read() && actions.findLast((action) => verbOf(scene, action)?.fields?.includes("chain"));
      if (leader) leader.chain = [...(leader.chain ?? []), ...line.read()];
      else actions.push(...line.read());
    }
    return [...free.filter((box) => box.read()).map(({ action }) => action), ...actions];
  }

  Object.assign(first.select, { id: "action", className: "first" });
  relist();
  const approach = legal.find(({ action }) => action.toward);
  if (approach && usual < 0 && !view.over) where?.choose(approach.action);

  const inTurn = view.turns && !view.over;
  const title = inTurn ? `${who}'s turn: ${count(view.actions_left ?? 0, "action")} left.` : `What will ${who} do?`;
  const form = make("form", { className: "lines" },
    make("div", { className: "row" }, make("label", { id: "prompt-text", htmlFor: "action" }, title), ...(where?.elements ?? []), first.select, first.details),
    more,
    make("div", { className: "row" }, ...free.map(({ element }) => element), make("button", { className: "primary" }, view.turns || view.over ? "Act" : "Declare"), add, ...buttons));
  form.onsubmit = (event) => {
    event.preventDefault();
    take(read());
  };
  form.onkeydown = (event) => { // a list does not send its form by itself
    if (event.key !== "Enter" || !(event.target instanceof HTMLSelectElement)) return;
    event.preventDefault();
    form.requestSubmit();
  };

  const rows = () => [form.children[0], ...more.children, form.children[2]];
  const untouched = JSON.stringify(rows().map(entered));
  draft?.forEach((values, i) => {
    if (i > 0 && i < draft.length - 1) addLine(); // only now, as what it offers depends on those before it
    enter(rows()[i], values);
  });
  return { form, draft: () => (JSON.stringify(rows().map(entered)) === untouched ? undefined : rows().map(entered)) };
}

/**
 * @param {Scene} scene
 * @param {Action} action
 */
const verbOf = ({ system }, action) => system.verbs.find(({ word }) => word === action.verb);

/**
 * Returns the place of the likeliest plan, or -1: the last attack again, any attack, the
 * end of a turn in which the combatant has attacked, or after the fight help for a friend.
 * @param {Scene} scene
 * @param {string} who
 * @param {Plan[]} listed
 * @param {Action | undefined} last
 */
function preselect({ view }, who, listed, last) {
  const sideOf = (/** @type {string | undefined} */ name) => view.combatants.find((c) => c.name === name)?.side;
  /** @type {((action: Action) => boolean)[]} */
  const wishes = [
    ({ verb, target, weapon }) => verb === "attack" && last?.verb === verb && last.target === target && last.weapon === weapon,
    ({ verb }) => verb === "attack",
    ({ verb }) => verb === "pass" && view.actions_left === 1 && !["move", "close", "fetch"].includes(last?.verb ?? ""),
    ({ target }) => view.over && sideOf(target) === sideOf(who),
  ];
  return wishes.map((wish) => listed.findIndex((plan) => wish(plan.actions[0]))).find((i) => i >= 0) ?? -1;
}

/** One action of an order: a list of plans, and controls for what the chosen one leaves open. */
class ActionLine {
  select = make("select", { onchange: () => this.#ask() });
  details = make("div", { className: "details" });
  #scene; #orders; #changed;
  /** @type {Plan[]} */
  #plans = [];
  /** @type {Record<string, Control<unknown>>} */
  #controls = {};

  /**
   * @param {Scene} scene
   * @param {Orders} orders
   * @param {() => void} changed
   * @param {boolean} mayFollow whether it can be the follow-up of an earlier one
   */
  constructor(scene, orders, changed, mayFollow = false) {
    this.#scene = scene;
    this.#orders = orders;
    this.#changed = changed;
    this.link = mayFollow ? choice("When", [["As well", false], ["Then, if it goes well", true]]) : undefined;
  }

  /**
   * @param {Plan[]} listed
   * @param {number} chosen
   */
  list(listed, chosen) {
    this.#plans = listed;
    fill(this.select, ...listed.map((plan) => make("option", {}, capital(plan.text))));
    this.select.selectedIndex = Math.min(chosen, listed.length - 1);
    this.#ask();
  }

  get #plan() {
    return this.#plans[this.select.selectedIndex];
  }

  /** The action that the controls fill in. A move may come before it. */
  get #action() {
    return this.#plan.actions[this.#plan.actions.length - 1];
  }

  get verb() {
    return this.#plan && verbOf(this.#scene, this.#action);
  }

  /** @returns {Action[]} */
  read() {
    return [...this.#plan.actions.slice(0, -1), { ...this.#action, ...readAll(this.#controls) }];
  }

  #ask() {
    const { view, system } = this.#scene, { who, legal = [] } = this.#orders;
    const action = this.#action, { fields = [], required = "" } = this.verb ?? {};
    const actor = /** @type {Combatant} */ (view.combatants.find((c) => c.name === who));
    const further = legal.filter((offer) => offer.several && offer.action.power === action.power && offer.action.target !== action.target);
    const places = fields.includes("aspect");
    /** @type {Record<string, () => Control<unknown> | false>} */
    const controls = {
      skill: () => !actor.unit && skill(system, actor, required === "skill"),
      difficulty: () => difficulty(system, fields.includes("unseen") ? "Difficulty to notice" : "Difficulty"),
      aspect: () => text("The aspect that it places"),
      target: () => places && oneOf("On", view.combatants.map((c) => c.name), "The scene"),
      also: () => further.length > 0 && someOf("Further targets", [...new Set(further.flatMap((offer) => offer.action.target ?? []))]),
      unseen: () => flag("Unseen"),
      feet: () => !actor.at && ["move", "sprint"].includes(action.verb) && number("Feet"),
    };
    this.#controls = Object.fromEntries(fields.flatMap((key) => {
      const control = !(key in action) && controls[key]?.();
      return control ? [[key, control]] : [];
    }));
    // What is asked only of an unseen attack waits for that to be ticked.
    const { unseen, difficulty: toNotice } = this.#controls;
    if (unseen && toNotice) {
      this.#controls.difficulty = { element: toNotice.element, read: () => unseen.read() && toNotice.read() };
      (unseen.element.onchange = () => (toNotice.element.hidden = !unseen.read()))();
    }
    fill(this.details, ...elementsOf(this.#controls));
    this.#changed();
  }
}
