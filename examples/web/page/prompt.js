// Draws a question, which wants a choice or a roll of real dice.
/** @import { Command, Question, Roll } from "./protocol.js" */
import { make } from "./dom.js";
import { capital, signed } from "./words.js";

/** The most numbers that get a button each. */
const maxButtons = 21;

/**
 * The control to start from has the class "first".
 * @param {Question} q
 * @param {(command: Command) => void} send
 * @param {HTMLElement} hint a button
 */
export function drawQuestion(q, send, hint) {
  const answer = (/** @type {string} */ choice) => send({ type: "answer", question: q.id, choice });
  const cancel = make("button", { type: "button", className: "link", title: "Take back the command that asks this", onclick: () => send({ type: "cancel" }) }, "Cancel");
  const buttons = (q.choices ?? []).map(({ id, text }) =>
    make("button", { type: "button", className: id === q.default ? "primary first" : "", onclick: () => answer(id) }, capital(text)));
  return [
    make("p", { id: "prompt-text" }, q.prompt),
    ...(q.rolls ?? []).map((roll, i) => make("p", { className: "muted" }, describe(roll, !q.dice || i > 0))),
    ...(q.dice ? realDice(q.dice, answer, cancel) : [make("div", { className: "row" }, ...buttons, hint, cancel)]),
    q.refused && make("details", { className: "muted" }, make("summary", {}, "What is not allowed, and why"),
      ...q.refused.map(({ id, text }) => make("p", {}, `${capital(id)}: ${text}`))),
  ];
}

/**
 * @param {Roll} roll
 * @param {boolean} rolled whether its dice have fallen
 */
function describe({ who, kind, natural, parts = [], total }, rolled) {
  const terms = parts.map(({ name, amount }) => `${name} ${signed(amount)}`);
  return rolled
    ? `${who}'s ${kind}: ${[`dice ${signed(natural)}`, ...terms].join(", ")} = ${signed(total)}`
    : `Fray adds ${terms.join(", ") || "nothing"}.`;
}

/**
 * Takes faces or a total, typed or clicked. The last face that is clicked answers.
 * @param {NonNullable<Question["dice"]>} dice
 * @param {(choice: string) => void} answer
 * @param {HTMLElement} cancel
 */
function realDice({ count, sides }, answer, cancel) {
  const fudge = sides === 0;
  const [low, high] = fudge ? [-count, count] : [count, count * sides];
  const numbers = high - low < maxButtons ? Array.from({ length: high - low + 1 }, (_, i) => low + i) : [];
  const typed = make("input", {
    id: "dice", className: "first", required: true, autocomplete: "off", spellcheck: false,
    ariaLabel: fudge ? "The faces, or their total" : "The number rolled", placeholder: fudge ? "Faces or total" : "Number",
    // A phone's keyboard would cover the buttons.
    inputMode: numbers.length > 0 && matchMedia("(pointer: coarse)").matches ? "none" : "text",
  });
  const face = (/** @type {string} */ sign, /** @type {string} */ name) => make("button", {
    type: "button", ariaLabel: `A ${name} face`, onclick() {
      const faces = typed.value.replace(/\s/g, "");
      typed.value = (/^[-+0]*$/.test(faces) && faces.length < count ? faces : "") + sign;
      if (typed.value.length === count) answer([...typed.value].join(" ")); // "+0" could be a total
    },
  }, sign.replace("-", "−"));
  const form = make("form", { className: "row" }, typed,
    fudge && make("span", { className: "keys" }, face("+", "plus"), face("0", "blank"), face("-", "minus")),
    make("button", { className: "primary" }, "Enter"),
    make("button", { type: "button", onclick: () => answer("default") }, "Fray rolls"), cancel);
  form.onsubmit = (event) => {
    event.preventDefault();
    answer(typed.value);
  };
  return [form, numbers.length > 0 && make("div", { className: "keys totals" }, make("span", { className: "muted" }, fudge ? "Total" : "Number"),
    ...numbers.map((n) => make("button", { type: "button", ariaLabel: `A total of ${n}`, onclick: () => answer(String(n)) }, fudge && n !== 0 ? signed(n) : String(n))))];
}
