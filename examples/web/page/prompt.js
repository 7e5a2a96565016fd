// Draws what the fight wants from a person: an answer, or an action.
/** @import { FieldMap } from "./field.js" */
/** @import { Plan } from "./moves.js" */
/** @import { Action, Command, Question, Roll, Scene } from "./protocol.js" */
import { fill, make } from "./dom.js";
import { moveVerbs, plans, WayControls } from "./moves.js";
import { capital, count, signed } from "./words.js";

/**
 * Returns nothing if the fight wants nothing. The control to start from has
 * the class "first".
 * @param {Scene} scene
 * @param {FieldMap} field
 * @param {(command: Command) => void} send
 */
export function drawPrompt(scene, field, send) {
  const { view } = scene;
  if (view.question) return question(view.question, send);
  const who = view.waiting?.[0];
  if (who === undefined) return [];
  if (!view.turns) {
    return [orders(`What will ${who} do?`, "Declare", scene, field, (actions) => send({ type: "declare", who, actions }))];
  }
  return [orders(`${who}'s turn: ${count(view.actions_left ?? 0, "action")} left.`, "Act", scene, field, (actions) => send({ type: "act", who, actions }))];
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
 * Offers one action from a list, and a box to tick for each free one. On a
 * field it also asks where to go, and the list follows the answer.
 * @param {string} title
 * @param {string} verb of the button
 * @param {Scene} scene
 * @param {FieldMap} field
 * @param {(actions: Action[]) => void} take
 */
function orders(title, verb, scene, field, take) {
  const free = (scene.legal ?? []).filter((offer) => offer.free).map((offer) => ({ ...offer, box: make("input", { type: "checkbox" }) }));
  const list = make("select", { id: "action", className: "first" });
  const aspect = make("input", { ariaLabel: "The aspect that it places", placeholder: "Aspect to place", autocomplete: "off" });
  const where = moveVerbs(scene).length > 0 ? new WayControls(scene, relist) : undefined;
  /** @type {Plan[]} */
  let listed = [];
  let moving = false;
  const chosen = () => listed[list.selectedIndex].actions;
  const showAspect = () => (aspect.hidden = chosen()[0].verb !== "maneuver");
  const attack = () => listed.findIndex((plan) => plan.actions[0].verb === "attack");

  function relist() {
    const way = where?.read();
    const kept = moving ? list.selectedIndex : 0; // the same plan, by another way
    listed = plans(scene, way);
    moving = !!way;
    fill(list, ...listed.map((plan) => make("option", {}, capital(plan.text))));
    list.selectedIndex = moving ? kept : Math.max(0, attack());
    showAspect();
    if (where) field.aim(way, (clicked) => where.choose(clicked));
  }
  list.onchange = showAspect;
  relist();
  const approach = scene.legal?.find(({ action }) => action.toward);
  if (approach && attack() < 0) where?.choose(approach.action);

  const form = make("form", { className: "row" },
    make("label", { id: "prompt-text", htmlFor: "action" }, title), ...(where?.elements ?? []), list, aspect,
    ...free.map(({ box, text }) => make("label", {}, box, ` ${capital(text)}`)), make("button", { className: "primary" }, verb));
  form.onsubmit = (event) => {
    event.preventDefault();
    const ticked = free.filter(({ box }) => box.checked).map(({ action }) => action);
    take([...ticked, ...chosen().map((action) => (aspect.hidden ? action : { ...action, aspect: aspect.value.trim() }))]);
  };
  return form;
}
