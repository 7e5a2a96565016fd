// Draws the combatants, side by side, each with its track.
/** @import { Combatant, View } from "./protocol.js" */
import { make } from "./dom.js";
import { capital, count, signed } from "./words.js";

/**
 * @param {View} view
 * @param {(who: string, byPerson: boolean) => void} seat hands a combatant over
 */
export function drawCards(view, seat) {
  /** @type {Map<string, HTMLElement[]>} */
  const sides = new Map();
  view.combatants.forEach((c, i) => {
    const cards = sides.get(c.side) ?? [];
    cards.push(card(c, view, seatBox(c, i, seat)));
    sides.set(c.side, cards);
  });
  return [
    ...[...sides].map(([side, cards]) => make("div", { className: "side" }, make("h3", {}, side), make("div", {}, ...cards))),
    view.aspects && make("p", { className: "muted" }, `On the scene: ${view.aspects.map((aspect) => aspect.name).join("; ")}`),
  ];
}

/**
 * @param {Combatant} c
 * @param {View} view
 * @param {HTMLElement} seat
 */
function card(c, view, seat) {
  const out = c.status !== "standing";
  const current = c.name === view.current;
  const status = out ? capital(c.status) : current ? "To act" : "";
  return make("article", { className: `card ${out ? "out" : current ? "current" : ""}`, ariaLabel: c.name },
    make("header", {}, make("h4", {}, c.name), status && make("span", { className: "status" }, status)),
    (c.weapon || c.armor) && make("p", { className: "muted" }, [c.weapon, c.armor].filter(Boolean).join(", ")),
    make("ul", { className: "track" }, ...rows(c)),
    make("ul", { className: "chips" }, ...chips(c)),
    seat);
}

/** @param {Combatant} c */
function rows({ track = [], stress }) {
  const drawn = track.filter((r) => r.slots > 0 || r.extra).map(({ name, slots, marked, extra = 0, absorbed = 0 }) =>
    row(name, `${marked} of ${slots} marked${extra > 0 ? `, and ${absorbed} of ${extra} on armor` : ""}`,
      [...boxes(extra, (n) => n <= absorbed, "armor"), ...boxes(slots, (n) => n <= marked)]));
  if (stress) {
    const marked = stress.marked ?? [];
    drawn.push(row("Stress", `${count(stress.slots, "slot")}; marked: ${marked.join(", ") || "none"}`,
      boxes(stress.slots, (n) => marked.includes(n))));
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
 * @param {(slot: number) => boolean} isMarked slots count from 1
 */
function boxes(length, isMarked, kind = "") {
  return Array.from({ length }, (_, i) => make("span", { className: `slot ${kind} ${isMarked(i + 1) ? "marked" : ""}` }));
}

/** @param {Combatant} c */
function chips(c) {
  const chip = (/** @type {string} */ text, className = "") => make("li", { className }, text);
  return [
    c.at && chip(`at ${c.at.join(",")}`),
    c.penalty !== 0 && chip(`${signed(c.penalty)} to rolls`, "harm"),
    !!c.next_action_penalty && chip(`${signed(c.next_action_penalty)} to next action`, "harm"),
    !!c.bleeding && chip(`bleeding ${c.bleeding}`, "harm"),
    ...[c.ratings, c.situations, c.effects].flatMap((parts = []) =>
      parts.map(({ name, amount }) => chip(amount === 0 && parts !== c.ratings ? name : `${name} ${signed(amount)}`))),
    ...(c.aspects ?? []).map((aspect) => chip(aspect.name, "aspect")),
    !!c.fate_points && chip(count(c.fate_points, "fate point")),
    ...Object.entries({ ...c.resources, ...c.vars }).map(([name, value]) => chip(`${name}: ${value}`)),
  ];
}

/**
 * @param {Combatant} c
 * @param {number} index
 * @param {(who: string, byPerson: boolean) => void} seat
 */
function seatBox(c, index, seat) {
  const box = make("input", { type: "checkbox", id: `seat-${index}`, checked: !!c.player, ariaLabel: `A person plays ${c.name}` });
  box.onchange = () => seat(c.name, box.checked);
  return make("label", { className: "seat" }, box, "A person plays");
}
