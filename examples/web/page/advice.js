// Draws the odds from here, and hints.
/** @import { Forecast, Hint, View } from "./protocol.js" */
import { make } from "./dom.js";
import { capital, count, percent } from "./words.js";

/** The most choices of a hint that are shown. */
const maxChoices = 6;

/**
 * @param {string} caption
 * @param {{ name: string, p: number, remark: string }[]} chances
 */
const draw = (caption, chances) => [
  make("p", { className: "muted" }, caption),
  make("ul", {}, ...chances.map(({ name, p, remark }) => make("li", {},
    make("b", {}, percent(p)), make("span", {}, capital(name), make("span", { className: "muted" }, remark && ` (${remark})`))))),
];

/** @param {Forecast} forecast */
export function drawForecast({ exact, trials = 0, win, draw: drawn, interval = {} }) {
  const sides = Object.entries(win).map(([side, p]) =>
    ({ name: `Win for ${side}`, p, remark: Object.hasOwn(interval, side) ? `${percent(interval[side].low)} to ${percent(interval[side].high)}` : "" }));
  return draw(`From here, if the tactics play on: ${exact ? "exact" : `${count(trials, "trial")}, with 95% intervals`}.`,
    drawn > 0 ? [...sides, { name: "Draw", p: drawn, remark: "" }] : sides);
}

/**
 * @param {Hint} hint
 * @param {View} view
 */
export function drawHint({ who, side, exact, trials = 0, choices, texts }, { question }) {
  return draw(`${who}'s best choices, by the chance of a win for ${side}: ${exact ? "exact" : `${count(trials, "trial")} each`}.`,
    choices.slice(0, maxChoices).map(({ choice, win, tied }, i) =>
      ({ name: question?.choices?.find(({ id }) => id === choice)?.text ?? texts[i], p: win, remark: tied ? "too close to call" : "" })));
}
