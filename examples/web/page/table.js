/** @import { Draft } from "./orders.js" */
/** @import { Action, Combatant, Command, Methods, Orders, Scene } from "./protocol.js" */
import { drawForecast, drawHint } from "./advice.js";
import { drawCards } from "./cards.js";
import { decided } from "./clicks.js";
import { fill, find, make, redraw } from "./dom.js";
import { FieldMap } from "./field.js";
import { askGM } from "./gm.js";
import { drawOrders } from "./orders.js";
import { drawQuestion } from "./prompt.js";

/**
 * @typedef {object} Host What runs the fight.
 * @property {(task: () => Promise<void>) => Promise<void>} run gives a task its turn, and shows its error
 * @property {(command: Command) => Promise<void>} give
 * @property {<Method extends keyof Methods>(method: Method, request: Methods[Method]["request"]) => Promise<Methods[Method]["result"]>} ask
 */

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const modes = /** @type {const} */ (["rolled", "players", "real"]);

/** Shows a fight, and turns what people do there into commands. */
export class Table {
  #host;
  #field = new FieldMap(part("field"));
  #dice = find("#dice-mode", HTMLSelectElement);
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Map<string, Action | undefined>} */
  #lastActions = new Map();
  /** @type {Map<string, () => Draft | undefined>} The orders that have been opened in this round or turn, and not given. */
  #drafts = new Map();
  /** @type {string | undefined} Whose orders the GM has opened from a card. */
  #opened;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#dice.onchange = () => this.#send({ type: "set_dice", dice: modes[this.#dice.selectedIndex] });
    part("scene").onclick = () => this.#askGM(undefined);
    part("forecast").onclick = () => this.#scene && this.#advise(async () => drawForecast(await host.ask("forecast", {})));
  }

  /**
   * @param {Scene} scene
   * @param {Command} [command] that led to it, unless the fight is another
   */
  show(scene, command) {
    const before = this.#scene?.view, { round, current, question } = scene.view;
    if (!command || before?.round !== round || before.current !== current) this.#drafts.clear();
    if (command?.type === "order") this.#drafts.delete(command.who);
    this.#scene = scene;
    this.drawSeats();
    fill(part("advice"));
    // Play moves the focus to what is wanted next. Undo, the seats and the editors keep it.
    const playing = document.activeElement?.closest("#prompt, #step, #advance");
    this.#drawPrompt(scene, scene.orders);
    if (playing && !this.#focusPrompt() && playing.id === "prompt") part("step").focus();
    const who = this.#opened;
    if (who === undefined || !this.#drafts.get(who)?.()) this.#opened = undefined;
    else if (!question) this.#reopen(who);
  }

  /**
   * Brings back orders that were opened from a card and half filled in, if they can still be given.
   * @param {string} who
   */
  #reopen(who) {
    this.#host.run(async () => {
      const orders = await this.#host.ask("orders", { who }).catch(() => undefined);
      if (this.#scene && orders?.legal && who === this.#opened) this.#drawPrompt(this.#scene, orders);
    });
  }

  /** Draws the cards and the switches as the fight has them, so that one that was refused goes back. */
  drawSeats() {
    const scene = this.#scene;
    if (!scene) return;
    this.#dice.selectedIndex = modes.indexOf(scene.view.dice);
    redraw(part("cards"), ...drawCards(scene, {
      send: (command) => this.#send(command),
      decide: (command) => this.#decide(scene, command),
      change: (c, type) => this.#askGM(c, type),
      order: (who) => this.#order(who),
    }));
    redraw(part("switches"), ...(scene.view.rules ?? []).filter((rule) => !rule.script).map(({ name, on }, i) => make("label", {},
      make("input", { type: "checkbox", id: `switch-${i}`, checked: on, onchange: () => this.#send({ type: "switch_rule", name, on: !on }) }),
      `Play under ${name}`)));
  }

  /** @param {Command} command */
  #send(command) {
    this.#host.run(() => this.#host.give(command));
  }

  /**
   * Sends a command, unless the fight has moved on from the scene that it was meant for.
   * @param {Scene} scene
   * @param {Command} command
   */
  #decide(scene, command) {
    decided();
    this.#host.run(async () => {
      if (scene !== this.#scene) return;
      await this.#host.give(command);
      if (this.#scene.view.question) this.#focusPrompt(); // a box on a card can raise one
    });
  }

  /**
   * @param {Combatant | undefined} c
   * @param {string} [type]
   */
  async #askGM(c, type) {
    const before = this.#scene;
    if (!before) return;
    await askGM(before, c, (command) => new Promise((resolve, reject) => {
      decided();
      this.#host.run(() => this.#host.give(command).then(resolve, reject));
    }), type);
    if (this.#scene?.view.question?.id !== before.view.question?.id) this.#focusPrompt();
  }

  /**
   * Asks for the orders of one who is not waited for.
   * @param {string} who
   */
  #order(who) {
    this.#host.run(async () => {
      const orders = await this.#host.ask("orders", { who });
      if (!orders.legal) throw new Error(`${who} can do nothing now.`);
      this.#opened = who;
      if (this.#scene) this.#drawPrompt(this.#scene, orders);
      this.#focusPrompt();
    });
  }

  /**
   * @param {Scene} scene
   * @param {Orders | undefined} orders
   */
  #drawPrompt(scene, orders) {
    const { view } = scene;
    const send = (/** @type {Command} */ command) => this.#decide(scene, command);
    const hint = (/** @type {string} */ who) => make("button", {
      type: "button", onclick: () => this.#advise(async () => drawHint(await this.#host.ask("hint", { who }), view)),
    }, "Hint");
    this.#field.show(view, orders?.who);
    if (view.question) return redraw(part("prompt"), ...drawQuestion(view.question, send, hint(view.question.who)));
    if (!orders) return fill(part("prompt"));

    const { who } = orders;
    const back = () => {
      this.#drafts.delete(who);
      this.#drawPrompt(scene, scene.orders);
      if (!this.#focusPrompt()) part("step").focus();
    };
    const { form, draft } = drawOrders(scene, orders, {
      field: this.#field,
      last: this.#lastActions.get(who),
      draft: this.#drafts.get(who)?.(),
      take: (actions) => {
        this.#lastActions.set(who, actions.at(-1));
        send({ type: "order", who, actions });
      },
      buttons: [!view.over && hint(who), orders !== scene.orders && make("button", { type: "button", className: "link", onclick: back }, "Cancel")],
    });
    this.#drafts.set(who, draft);
    redraw(part("prompt"), form);
  }

  /** Reports whether there was anything to focus. */
  #focusPrompt() {
    const first = part("prompt").querySelector(".first");
    if (first instanceof HTMLElement) first.focus();
    return !!first;
  }

  /** @param {() => Promise<HTMLElement[]>} work */
  #advise(work) {
    decided();
    this.#host.run(async () => {
      fill(part("advice"), ...await work());
      part("advice").scrollIntoView({ block: "nearest" });
    });
  }
}
