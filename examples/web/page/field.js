// Draws the field, and says where on it a person has clicked.
/** @import { Combatant, Point, View, Way } from "./protocol.js" */
import { fill, make, shape } from "./dom.js";
import { feet } from "./words.js";

/** @typedef {Combatant & { at: Point }} Placed */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box in pixels */

// In pixels.
const margin = 34, maxHeight = 340, minSquare = 30, radius = 7, lineHeight = 14;
/** A click goes to the nearest multiple of so many feet. */
const snap = 5;

export class FieldMap {
  #element;
  /** @type {View | undefined} */
  #view;
  /** @type {string | undefined} */
  #actor;
  /** @type {Way | undefined} */
  #way;
  /** @type {((way: Way) => void) | undefined} */
  #pick;
  #width = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    new ResizeObserver(() => requestAnimationFrame(() => element.clientWidth !== this.#width && this.#draw())).observe(element);
  }

  /**
   * Shows a fight's field, or nothing if it has none.
   * @param {View} view
   * @param {string | undefined} actor who is being given orders
   */
  show(view, actor) {
    this.#actor = actor ?? view.current;
    this.#view = view;
    this.aim(undefined, undefined);
  }

  /**
   * Marks where the one who is to act means to go.
   * @param {Way | undefined} way
   * @param {((way: Way) => void) | undefined} pick is told of a click on a point or a combatant
   */
  aim(way, pick) {
    this.#way = way;
    this.#pick = pick;
    this.#draw();
  }

  #draw() {
    const view = this.#view, pick = this.#pick;
    const all = view ? present(view) : [];
    this.#element.hidden = all.length === 0;
    this.#width = this.#element.clientWidth;
    if (!view || this.#width === 0) return fill(this.#element);

    const actor = all.find((c) => c.name === this.#actor);
    const frame = new Frame([...all.map((c) => c.at), ...(actor ? corners(actor.at, actor.speed ?? 0) : [])], this.#width);
    const { to, toward, away_from: awayFrom } = this.#way ?? {};
    const goal = to ?? all.find((c) => c.name === (toward ?? awayFrom))?.at;
    const svg = shape("svg", {
      width: frame.width, height: frame.height, role: "img", class: pick ? "open" : "",
      "aria-label": `The field: ${all.map(describe).join("; ")}`,
    }, ...frame.grid(),
    actor && shape("rect", { class: "move", ...frame.square(actor.at, actor.speed ?? 0) }),
    actor && !!actor.reach && shape("rect", { class: "reach", ...frame.square(actor.at, actor.reach) }),
    actor && goal && arrow(frame.pixel(actor.at), frame.pixel(goal), awayFrom !== undefined));
    svg.onclick = (event) => {
      const { left, top } = svg.getBoundingClientRect();
      pick?.({ to: frame.point(event.clientX - left, event.clientY - top) });
    };
    fill(this.#element, svg, caption(frame.step, actor, !!pick));

    const sides = [...new Set(view.combatants.map((c) => c.side))];
    const tokens = spread(all, frame).map(({ c, x, y }) => {
      const label = shape("text", {}, shorten(c.name));
      const out = c.status !== "standing";
      const group = shape("g", { class: `token side-${sides.indexOf(c.side) % 4} ${out ? "out" : ""} ${c === actor ? "current" : ""}` },
        shape("title", {}, describe(c)), shape("circle", { cx: x, cy: y, r: radius }),
        out && shape("path", { d: `M${x - 4} ${y - 4}l8 8m0 -8l-8 8` }), label);
      group.onclick = (event) => {
        if (c === actor || out) return; // a click on the ground
        event.stopPropagation();
        pick?.({ toward: c.name });
      };
      return { group, label, x, y };
    });
    svg.append(...tokens.map((token) => token.group));
    placeLabels(tokens, frame);
  }
}

/** The part of the field that is in sight. X grows to the right, and y downward. */
class Frame {
  #scale; #middle;

  /**
   * @param {Point[]} points that it must hold
   * @param {number} width
   */
  constructor(points, width) {
    const [xs, ys] = [0, 1].map((axis) => points.map((p) => p[axis]).sort((a, b) => a - b));
    const across = xs[xs.length - 1] - xs[0], down = ys[ys.length - 1] - ys[0];
    this.#middle = [xs[0] + across / 2, ys[0] + down / 2];
    this.#scale = Math.min(minSquare / snap, (width - 2 * margin) / across, (maxHeight - 2 * margin) / down);
    this.width = width;
    this.height = Math.round(Math.max(down * this.#scale + 2 * margin, maxHeight / 2));
    const least = minSquare / this.#scale, power = 10 ** Math.floor(Math.log10(least));
    /** The feet from one line of the grid to the next. */
    this.step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  pixel([x, y]) {
    return [this.width / 2 + (x - this.#middle[0]) * this.#scale, this.height / 2 + (y - this.#middle[1]) * this.#scale];
  }

  /**
   * @param {number} x in pixels
   * @param {number} y
   * @returns {Point}
   */
  point(x, y) {
    const [px, py] = [x - this.width / 2, y - this.height / 2].map((d, axis) => Math.round((this.#middle[axis] + d / this.#scale) / snap) * snap);
    return [px, py];
  }

  /**
   * Returns all that is within a distance of a point, which on a battle mat is a square.
   * @param {Point} at
   * @param {number} distance
   * @returns {Box}
   */
  square(at, distance) {
    const [x, y] = this.pixel(corners(at, distance)[0]), side = 2 * distance * this.#scale;
    return { x, y, width: side, height: side };
  }

  /** Returns the lines, with their coordinates along the top and the left. */
  grid() {
    const from = this.point(0, 0), to = this.point(this.width, this.height);
    return [0, 1].flatMap((axis) => {
      const drawn = [];
      const every = axis === 0 && Math.max(-from[0], to[0]) >= 1000 ? 2 * this.step : this.step; // long numbers need room
      for (let n = Math.ceil(from[axis] / this.step) * this.step; n <= to[axis]; n += this.step) {
        const at = this.pixel([n, n])[axis];
        drawn.push(shape("path", { class: "line", d: axis === 0 ? `M${at} 0V${this.height}` : `M0 ${at}H${this.width}` }));
        if (n % every !== 0 || at < 24 || at > [this.width - 24, this.height][axis]) continue;
        drawn.push(shape("text", { class: "axis", x: axis === 0 ? at + 2 : 2, y: axis === 0 ? 10 : at - 2 }, String(n)));
      }
      return drawn;
    });
  }
}

/**
 * Returns those on the field: the fallen first, so that they lie under the rest, and none who has gone.
 * @param {View} view
 */
function present(view) {
  return view.combatants.flatMap((c) => (c.at && c.status !== "escaped" && c.status !== "removed" ? { ...c, at: c.at } : []))
    .sort((a, b) => Number(a.status === "standing") - Number(b.status === "standing"));
}

/**
 * @param {Point} at
 * @param {number} distance
 * @returns {Point[]}
 */
const corners = ([x, y], distance) => [[x - distance, y - distance], [x + distance, y + distance]];

/** @param {Placed} c */
const describe = (c) => `${c.name} at ${c.at.join(",")}${c.status === "standing" ? "" : `, ${c.status}`}`;

/** @param {string} name keeps any number at its end */
function shorten(name) {
  const letters = [...new Intl.Segmenter().segment(name)].map((s) => s.segment);
  return letters.length <= 16 ? name : `${letters.slice(0, 12).join("")}…${name.match(/\d{0,3}$/)?.[0]}`;
}

/**
 * Returns where to draw each combatant. Those on one point stand in a ring around it.
 * @param {Placed[]} all
 * @param {Frame} frame
 */
function spread(all, frame) {
  return all.map((c) => {
    const crowd = all.filter(({ at }) => at[0] === c.at[0] && at[1] === c.at[1]);
    const [x, y] = frame.pixel(c.at), angle = 2 * Math.PI * crowd.indexOf(c) / crowd.length, ring = crowd.length > 1 ? radius + 1 : 0;
    return { c, x: x + ring * Math.sin(angle), y: y - ring * Math.cos(angle) };
  });
}

/**
 * Puts each name beside its token, where it covers nothing, or further off with a line to it. One with no room is left out.
 * @param {{ label: SVGTextElement, x: number, y: number }[]} tokens
 * @param {Frame} frame
 */
function placeLabels(tokens, frame) {
  /** @type {Box[]} */
  const taken = tokens.map(({ x, y }) => ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }));
  const isFree = (/** @type {Box} */ a) => a.x >= 0 && a.y >= 0 && a.x + a.width <= frame.width && a.y + a.height <= frame.height &&
    !taken.some((b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height);
  for (const { label, x, y, width } of tokens.map((token) => ({ ...token, width: token.label.getComputedTextLength() + 4 })).reverse()) {
    const gap = radius + 1, centered = Math.max(0, Math.min(x - width / 2, frame.width - width));
    const box = [
      [x + gap, y - lineHeight / 2], [x - gap - width, y - lineHeight / 2],
      ...[0, 1, 2].flatMap((row) => [[centered, y + gap + row * (lineHeight + 1)], [centered, y - gap - (row + 1) * (lineHeight + 1)]]),
    ].map(([left, top]) => ({ x: left, y: top, width, height: lineHeight })).find(isFree);
    if (!box) {
      label.remove();
      continue;
    }
    taken.push(box);
    const edge = box.y > y ? box.y : box.y + lineHeight;
    if (Math.abs(edge - y) > gap + lineHeight / 2) label.before(shape("path", { class: "leader", d: `M${x} ${y + Math.sign(edge - y) * radius}V${edge}` }));
    label.setAttribute("x", String(box.x + 2));
    label.setAttribute("y", String(box.y + lineHeight - 3));
  }
}

/**
 * @param {Point} from in pixels
 * @param {Point} goal
 * @param {boolean} away makes it a short one in the other direction
 */
function arrow([x, y], goal, away) {
  const dx = goal[0] - x, dy = goal[1] - y, length = away ? margin : Math.hypot(dx, dy);
  const degrees = Math.atan2(dy, dx) * 180 / Math.PI + (away ? 180 : 0);
  return (dx !== 0 || dy !== 0) && shape("path", { class: "aim", d: `M0 0H${length}m-9 -5l9 5l-9 5`, transform: `translate(${x} ${y}) rotate(${degrees})` });
}

/**
 * @param {number} step
 * @param {Placed | undefined} actor
 * @param {boolean} open to clicks
 */
function caption(step, actor, open) {
  return make("p", { className: "row muted" }, make("span", {}, `A square is ${feet(step)}.`),
    actor && make("span", { className: "key move" }, `${actor.name} moves ${feet(actor.speed ?? 0)}`),
    actor && make("span", { className: "key reach" }, `and reaches ${actor.reach ? feet(actor.reach) : "any distance"}.`),
    open && make("span", {}, "Click a point or a combatant to go there."));
}
