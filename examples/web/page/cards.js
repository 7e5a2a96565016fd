// Draws the combatants, side by side, each with its track.
/** @import { Card, Combatant, Command, Scene, View } from "./protocol.js" */
import { make } from "./dom.js";
import { standingAnswer } from "./gm.js";
import { capital, count, signed } from "./words.js";

/**
 * @typedef {object} Handlers
 * @property {(command: Command) => void} send
 * @property {(command: Command) => void} decide is send for what a double click must not repeat
 * @property {(c: Combatant, type?: string) => void} change asks for a GM's command
 * @property {(who: string) => void} order asks for a combatant's actions
 */

/**
 * @param {Scene} scene
 * @param {Handlers} on
 */
export function drawCards({ view, cards: words }, on) {
  /** @type {Map<string, HTMLElement[]>} */
  const sides = new Map();
  view.combatants.forEach((c, i) => {
    const cards = sides.get(c.side) ?? [];
    cards.push(card(c, words[i], view, rows(c, on), footer(c, i, view, on)));
    sides.set(c.side, cards);
  });
  return [
    view.order && view.round > 0 && !view.over && make("p", { className: "muted" }, `Order of turns: ${view.order.join(", ")}`),
    view.aspects && make("p", { className: "muted" }, `On the scene: ${view.aspects.map((aspect) => aspect.name).join("; ")}`),
    ...[...sides].map(([side, cards]) => make("div", { className: "side" }, make("h3", {}, side), make("div", {}, ...cards))),
  ];
}

/**
 * @param {Combatant} c
 * @param {Card} words
 * @param {View} view
 * @param {HTMLElement[]} track
 * @param {HTMLElement} controls
 */
function card(c, { effects = [], declared, plan, healing }, view, track, controls) {
  const out = c.status !== "standing";
  const current = c.name === (view.current ?? view.waiting?.[0]);
  const status = out ? capital(c.status) : current ? "To act" : "";
  return make("article", { className: `card ${out ? "out" : current ? "current" : ""}`, ariaLabel: c.name },
    make("header", {}, make("h4", {}, c.name), status && make("span", { className: "status" }, status)),
    (c.weapon || c.armor) && make("p", { className: "muted" }, [c.weapon, c.armor].filter(Boolean).join(", ")),
    make("ul", { className: "track" }, ...track),
    make("ul", { className: "chips" }, ...chips(c, healing ? [...effects, healing] : effects)),
    declared ? make("p", { className: "plan" }, `Declared: ${declared}`) : plan && make("p", { className: "plan muted" }, `Plan: ${plan}`),
    controls);
}

/**
 * A click on a box marks it or clears it. The keyboard has the same commands under Change.
 * @param {Combatant} c
 * @param {Handlers} on
 */
function rows(c, on) {
  const { name: who, track = [], stress } = c;
  const drawn = track.filter((r) => r.slots > 0 || r.extra).map(({ name, slots, marked, extra = 0, absorbed = 0 }) =>
    row(name, `${marked} of ${slots} marked${extra > 0 ? `, and ${absorbed} of ${extra} on armor` : ""}`, [
      ...boxes(extra, (n) => ({ className: `slot armor ${n <= absorbed ? "marked" : ""}` })),
      ...boxes(slots, (n) => (n <= marked
        ? { className: "slot marked", title: `Heal: ${name}`, onclick: () => on.decide({ type: "heal", who, wound: name }) }
        : { className: "slot", title: `Wound: ${name}`, onclick: () => on.decide({ type: "wound", who, wound: name }) })),
    ]));
  if (stress) {
    const marked = stress.marked ?? [];
    drawn.push(row("Stress", `${count(stress.slots, "slot")}; marked: ${marked.join(", ") || "none"}`, boxes(stress.slots, (n) => (marked.includes(n)
      ? { className: "slot marked", title: "Clear stress…", onclick: () => on.change(c, "clear_stress") }
      : { className: "slot", title: `Mark ${n} stress`, onclick: () => on.decide({ type: "wound", who, amount: n }) }))));
  }
  return drawn;
}

/**
 * @param {string} name
 * @param {string} inWords
 * @param {HTMLElement[]} slots
 */
function row(name, inWords, slots) {
  return make("li", {}, make("span", {}, name), make("span", { className: "slots", role: "img", ariaLabel: inWords, title: inWords }, ...slots));
}

/**
 * @param {number} length
 * @param {(slot: number) => Partial<HTMLSpanElement>} properties slots count from 1
 */
const boxes = (length, properties) => Array.from({ length }, (_, i) => make("span", properties(i + 1)));

/**
 * @param {Combatant} c
 * @param {string[]} effects in words
 */
function chips(c, effects) {
  const chip = (/** @type {string} */ text, className = "") => make("li", { className }, text);
  return [
    c.at && chip(`at ${c.at.join(",")}`),
    c.penalty !== 0 && chip(`${signed(c.penalty)} to rolls`, "harm"),
    !!c.next_action_penalty && chip(`${signed(c.next_action_penalty)} to next action`, "harm"),
    !!c.bleeding && chip(`bleeding ${c.bleeding}`, "harm"),
    ...[c.ratings, c.situations].flatMap((parts = []) =>
      parts.map(({ name, amount }) => chip(amount === 0 && parts !== c.ratings ? name : `${name} ${signed(amount)}`))),
    ...effects.map((effect) => chip(effect)),
    ...(c.aspects ?? []).map((aspect) => chip(aspect.name, "aspect")),
    !!c.fate_points && chip(count(c.fate_points, "fate point")),
    ...Object.entries({ ...c.resources, ...c.vars }).map(([name, value]) => chip(`${name}: ${value}`)),
    ...Object.entries((c.player && c.always) || {}).map(([topic, answer]) => answer !== "matters" && chip(standingAnswer(topic, answer), "muted")),
  ];
}

/**
 * @param {Combatant} c
 * @param {number} index
 * @param {View} view
 * @param {Handlers} on
 */
function footer(c, index, view, on) {
  const who = c.name;
  const box = make("input", { type: "checkbox", id: `seat-${index}`, checked: !!c.player, ariaLabel: `A person plays ${who}` });
  box.onchange = () => on.send({ type: "assign", who, player: box.checked ? "a person" : "" });
  const mayAct = c.status === "standing" && !view.question && (view.over || !view.turns || view.current === who);
  return make("footer", {},
    make("label", { className: "seat" }, box, "A person plays"),
    make("button", { type: "button", className: "link", id: `change-${index}`, ariaLabel: `Change ${who}`, onclick: () => on.change(c) }, "Change"),
    mayAct && make("button", { type: "button", className: "link", id: `order-${index}`, ariaLabel: `Orders for ${who}`, onclick: () => on.order(who) }, "Orders"));
}
