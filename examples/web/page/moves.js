// Asks where a combatant goes on a field, and lists what it can do on the way.
/** @import { Action, Offer, Orders, Scene, View, Way } from "./protocol.js" */
import { make } from "./dom.js";
import { capital } from "./words.js";

/** @typedef {{ actions: Action[], text: string }} Plan */

/** @param {Way} way */
const isGiven = (way) => !!(way.to ?? way.toward ?? way.away_from);

/** @param {Way} way */
const inWords = ({ to, toward, away_from: awayFrom }) => (to ? `to ${to.join(",")}` : toward ? `toward ${toward}` : `away from ${awayFrom}`);

/**
 * Returns the verbs that are offered as moves.
 * @param {Orders} orders
 */
export const moveVerbs = ({ legal = [] }) => [...new Set(legal.filter(({ action }) => isGiven(action)).map(({ action }) => action.verb))];

/**
 * Returns what a combatant can try: with no way, the legal actions that stay put, and the
 * verbs that wait for a skill. Whether an attack reaches after a move is for the table to say.
 * @param {Scene} scene
 * @param {Orders} orders
 * @param {Way | undefined} way
 * @returns {Plan[]}
 */
export function plans({ view, system: { verbs } }, orders, way) {
  const legal = (orders.legal ?? []).filter((offer) => !offer.free && !isGiven(offer.action));
  /** @type {Offer[]} */
  const staying = [...legal, ...verbs.filter(({ required }) => required === "skill").map(({ word }) => ({ action: { verb: word }, text: `${word} a skill` }))];
  if (!way) return staying.map(({ action, text }) => ({ actions: [action], text }));

  const row = (/** @type {Action} */ action) => verbs.find((verb) => verb.word === action.verb);
  const movers = moveVerbs(orders);
  const moves = movers.map((verb) => ({ actions: [{ verb, ...way }], text: `${verb} ${inWords(way)}` }));
  const others = staying.filter(({ action }) => !movers.includes(action.verb));
  const steps = others.filter(({ action }) => row(action)?.fields?.includes("to"))
    .map(({ action, text }) => ({ actions: [{ ...action, ...way }], text: `${text}, stepping ${inWords(way)}` }));
  const [move] = moves[0].actions;
  if (view.turns || row(move)?.whole_round) return [...moves, ...steps];

  const side = view.combatants.find((c) => c.name === orders.who)?.side;
  /** @type {Offer[]} */
  const attacks = view.combatants
    .filter((c) => c.side !== side && c.status === "standing" && !others.some(({ action }) => action.verb === "attack" && action.target === c.name))
    .map((c) => ({ action: { verb: "attack", target: c.name }, text: `attack ${c.name}` }));
  const after = [...attacks, ...others].filter(({ action }) => !row(action)?.whole_round)
    .map(({ action, text }) => ({ actions: [move, action], text: `${moves[0].text} and ${text}` }));
  return [...moves, ...after, ...steps];
}

/** The controls that say where to go, which a click on the field fills in. */
export class WayControls {
  /** @type {Way[]} */
  #ways;
  #list; #coordinates; #point; #changed;

  /**
   * @param {View} view
   * @param {string} who
   * @param {() => void} changed
   */
  constructor(view, who, changed) {
    const actor = view.combatants.find((c) => c.name === who);
    const others = view.combatants.filter((c) => c !== actor && c.status === "standing");
    this.#ways = [...others.map((c) => ({ toward: c.name })), ...others.map((c) => ({ away_from: c.name }))];
    this.#list = make("select", { id: "way", ariaLabel: "Where to go", onchange: changed },
      ...["stay", "to a point", ...this.#ways.map(inWords)].map((text) => make("option", {}, capital(text))));
    this.#coordinates = ["x", "y"].map((axis, i) =>
      make("input", { type: "number", ariaLabel: `${axis}, in feet`, value: String(actor?.at?.[i]), required: true, oninput: changed }));
    this.#point = make("fieldset", { className: "row" }, ...this.#coordinates);
    this.#changed = changed;
    this.elements = [this.#list, this.#point];
  }

  /**
   * Returns the way that is chosen, and shows the coordinates only if it is a point.
   * @returns {Way | undefined}
   */
  read() {
    const [x, y] = this.#coordinates.map((input) => Number(input.value));
    this.#point.hidden = this.#point.disabled = this.#list.selectedIndex !== 1;
    return this.#point.hidden ? this.#ways[this.#list.selectedIndex - 2] : { to: [x, y] };
  }

  /** @param {Way} way a point, or toward someone */
  choose({ to, toward }) {
    to?.forEach((n, i) => (this.#coordinates[i].value = String(n)));
    this.#list.selectedIndex = to ? 1 : 2 + this.#ways.findIndex((way) => way.toward === toward);
    this.#changed();
  }
}
