// Draws odds as bars: a group for each outcome, a bar for each version.
/** @import { Chance, Chart, Shift, Version } from "./protocol.js" */
import { make } from "./dom.js";
import { percent } from "./words.js";

/** @param {Chart} chart */
export function drawChart({ sides, versions, change, notes = [] }) {
  const lengths = versions.map((v) => `${v.mean_rounds.toFixed(2)} rounds ${v.name.charAt(0).toLowerCase()}${v.name.slice(1)}`);
  return [
    ...sides.map((side) => outcome(`Win for ${side}`, versions, (v) => own(v.win, side) ?? { p: 0 }, change && own(change.win, side))),
    outcome("Draw", versions, (v) => v.draw, change?.draw),
    make("p", {}, `Mean length: ${lengths.join("; ")}.`),
    ...notes.map((note) => make("p", { className: "banner" }, note)),
  ];
}

/**
 * A side may be called "constructor".
 * @template Value
 * @param {Record<string, Value>} bySide
 * @param {string} side
 */
const own = (bySide, side) => (Object.hasOwn(bySide, side) ? bySide[side] : undefined);

/**
 * @param {string} title
 * @param {Version[]} versions
 * @param {(version: Version) => Chance} chanceIn
 * @param {Shift | undefined} shift
 */
function outcome(title, versions, chanceIn, shift) {
  const [before, after] = versions.map(chanceIn);
  return make("div", { className: "outcome" },
    make("h3", {}, title),
    ...versions.map((version) => bar(version.name, chanceIn(version))),
    after && make("p", { className: "muted" }, describeChange(after.p - before.p, shift)));
}

/**
 * @param {number} change
 * @param {Shift | undefined} shift its interval, unless it is exact
 */
function describeChange(change, shift) {
  const points = (/** @type {number} */ p) => `${p < 0 ? "−" : "+"}${Math.abs(100 * p).toFixed(2)}`;
  const text = `Change: ${points(change)} points`;
  if (!shift) return `${text}.`;
  return `${text} (${points(shift.low)} to ${points(shift.high)})${shift.low <= 0 && shift.high >= 0 ? ", which may be luck" : ""}.`;
}

/**
 * @param {string} name
 * @param {Chance} chance
 */
function bar(name, { p, interval }) {
  return make("div", { className: "chance" },
    make("span", {}, name),
    make("div", { className: "scale", ariaHidden: "true" }, span("bar", 0, p), interval && span("interval", interval.low, interval.high)),
    make("span", { className: "figure" },
      make("b", {}, percent(p)),
      interval && make("span", { className: "muted" }, ` ${percent(interval.low)} to ${percent(interval.high)}`)));
}

/**
 * @param {string} className
 * @param {number} from
 * @param {number} to
 */
function span(className, from, to) {
  const element = make("div", { className });
  element.style.left = `${100 * from}%`;
  element.style.width = `${100 * (to - from)}%`;
  return element;
}
