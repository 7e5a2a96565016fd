// Draws what the fight wants from a person: an answer, or an action.
/** @import { Command, Offer, Question, Roll, Scene } from "./protocol.js" */
import { make } from "./dom.js";
import { capital, count, signed } from "./words.js";

/**
 * Returns nothing if the fight wants nothing. The control to start from has
 * the class "first".
 * @param {Scene} scene
 * @param {(command: Command) => void} send
 */
export function drawPrompt({ view, legal = [] }, send) {
  if (view.question) return question(view.question, send);
  const who = view.waiting?.[0];
  if (who === undefined) return [];
  if (!view.turns) {
    return [orders(`What will ${who} do?`, "Declare", legal, (actions) => send({ type: "declare", who, actions }))];
  }
  return [orders(`${who}'s turn: ${count(view.actions_left ?? 0, "action")} left.`, "Act", legal, (actions) => send({ type: "act", who, actions }))];
}

/**
 * @param {Question} q
 * @param {(command: Command) => void} send
 */
function question(q, send) {
  const buttons = (q.choices ?? []).map(({ id, text }) => make("button", {
    type: "button",
    className: id === q.default ? "primary first" : "",
    onclick: () => send({ type: "answer", question: q.id, choice: id }),
  }, capital(text)));
  return [
    make("p", { id: "prompt-text" }, q.prompt),
    ...(q.rolls ?? []).map((roll) => make("p", { className: "muted" }, describe(roll))),
    make("div", { className: "row" }, ...buttons),
    q.refused && make("details", { className: "muted" }, make("summary", {}, "What is not allowed, and why"),
      ...q.refused.map(({ id, text }) => make("p", {}, `${capital(id)}: ${text}`))),
  ];
}

/** @param {Roll} roll */
function describe({ who, kind, natural, parts = [], total }) {
  const terms = [{ name: "dice", amount: natural }, ...parts].map(({ name, amount }) => `${name} ${signed(amount)}`);
  return `${who}'s ${kind}: ${terms.join(", ")} = ${signed(total)}`;
}

/**
 * Offers one action from a list, and a box to tick for each free one.
 * @param {string} title
 * @param {string} verb of the button
 * @param {Offer[]} offers
 * @param {(actions: Offer["action"][]) => void} take
 */
function orders(title, verb, offers, take) {
  const legal = offers.filter((offer) => !offer.free);
  const free = offers.filter((offer) => offer.free).map((offer) => ({ ...offer, box: make("input", { type: "checkbox" }) }));
  const list = make("select", { id: "action", className: "first" }, ...legal.map((offer) => make("option", {}, capital(offer.text))));
  const aspect = make("input", { ariaLabel: "The aspect that it places", placeholder: "Aspect to place", autocomplete: "off" });
  const chosen = () => legal[list.selectedIndex].action;
  list.selectedIndex = Math.max(0, legal.findIndex((offer) => offer.action.verb === "attack"));
  list.onchange = () => (aspect.hidden = chosen().verb !== "maneuver");
  aspect.hidden = chosen().verb !== "maneuver";

  const form = make("form", { className: "row" },
    make("label", { id: "prompt-text", htmlFor: "action" }, title), list, aspect,
    ...free.map(({ box, text }) => make("label", {}, box, ` ${capital(text)}`)), make("button", { className: "primary" }, verb));
  form.onsubmit = (event) => {
    event.preventDefault();
    const ticked = free.filter(({ box }) => box.checked).map(({ action }) => action);
    take([...ticked, aspect.hidden ? chosen() : { ...chosen(), aspect: aspect.value.trim() }]);
  };
  return form;
}
