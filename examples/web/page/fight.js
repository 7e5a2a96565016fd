/** @import { Engine } from "./engine.js" */
/** @import { Entries } from "./journal.js" */
/** @import { Command, Scene, Setup, View } from "./protocol.js" */
import { drawCards } from "./cards.js";
import { find, make, redraw, say } from "./dom.js";
import { Halted } from "./engine.js";
import { FieldMap } from "./field.js";
import { Journal } from "./journal.js";
import { drawPrompt } from "./prompt.js";
import { keep, recall } from "./store.js";
import { capital, count, reason } from "./words.js";

/** @typedef {{ setup: string, seed: string, save: string, journal: Entries }} Kept What a reload finds. */

/** The most characters of a fight that are stored, so that edits always have room. */
const maxKept = 1_500_000;

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const randomSeed = () => String(Math.floor(Math.random() * 1e6));

/** Runs the fight. The fight lives in the worker, and its latest save here. */
export class FightPanel {
  #engine; #setup;
  #journal = new Journal(part("journal"), part("latest"));
  #field = new FieldMap(part("field"));
  #seed = find("#seed", HTMLInputElement);
  /** @type {Scene | undefined} */
  #scene;
  #began = { setup: "", seed: "" };
  /** Whether the worker has lost the fight, and must open the save. */
  #lost = false;
  #queue = Promise.resolve();

  /**
   * @param {Engine} engine its own
   * @param {() => Setup} setup
   */
  constructor(engine, setup) {
    this.#engine = engine;
    this.#setup = setup;
    this.#seed.value = randomSeed();
    part("new-fight").onsubmit = (event) => {
      event.preventDefault();
      this.#run(() => this.#start());
    };
    part("shuffle").onclick = () => {
      this.#seed.value = randomSeed();
      this.#run(() => this.#start());
    };
    for (const type of /** @type {const} */ (["step", "advance", "undo", "redo"])) {
      part(type).onclick = () => this.#run(async () => {
        if (part(type).ariaDisabled === "true") return;
        await this.#do({ type });
      });
    }
    this.#drawControls();
  }

  /** The seed as it is typed. It stays text, since a number would lose digits. */
  get seed() {
    return this.#seed.value.trim();
  }

  /** Goes on with the fight from before a reload, if there was one. */
  resume() {
    return this.#run(async () => {
      const text = recall("fight");
      if (text === null) return;
      try {
        /** @type {Kept} */
        const { setup, seed, save, journal } = JSON.parse(text);
        const scene = await this.#engine.call("open", { save });
        this.#seed.value = seed;
        this.#began = { setup, seed };
        this.#journal.reset(journal);
        this.#show(scene);
      } catch (error) {
        say(part("page-status"), `The last fight could not be opened: ${reason(error)}`);
      }
    });
  }

  /**
   * A fight that has not begun follows the editors. One that has is left alone.
   * @param {boolean} sound whether the setup has no errors
   */
  setupChanged(sound) {
    this.#run(async () => {
      const view = this.#scene?.view;
      const begun = view && (view.round > 0 || view.question || view.can_redo);
      if (sound && !begun && this.#outdated) await this.#start();
      part("outdated").hidden = !this.#scene || !this.#outdated;
    });
  }

  get #outdated() {
    return this.#began.setup !== JSON.stringify(this.#setup());
  }

  async #start() {
    const setup = this.#setup();
    const seed = this.seed;
    const people = (this.#scene?.view.combatants ?? []).filter((c) => c.player).map((c) => c.name);
    const scene = await this.#engine.call("start", { ...setup, seed, people });
    this.#lost = false;
    this.#began = { setup: JSON.stringify(setup), seed };
    this.#journal.reset({ done: scene.text === "" ? [] : [scene.text], undone: [] }); // what the rules print as they load
    part("outdated").hidden = true;
    this.#show(scene);
  }

  /** @param {Command} command */
  async #do(command) {
    if (this.#lost && this.#scene) {
      await this.#engine.call("open", { save: this.#scene.save });
      this.#lost = false;
    }
    const scene = await this.#engine.call("do", { command: JSON.stringify(command) });
    this.#journal.record(command.type, scene.text);
    this.#show(scene);
  }

  /**
   * Runs tasks one at a time, shows their errors, and offers to stop a slow one.
   * @param {() => Promise<void>} task
   */
  #run(task) {
    return (this.#queue = this.#queue.then(async () => {
      const stop = make("button", { type: "button", onclick: () => this.#engine.stop() }, "Stop");
      const slow = setTimeout(() => redraw(part("working"), make("span", { className: "muted" }, "Working…"), stop), 600);
      part("fight").dataset.state = "working";
      try {
        await task();
      } catch (error) {
        this.#lost ||= error instanceof Halted;
        say(part("fight-error"), reason(error) + (error instanceof Halted && this.#scene ? " The fight is as it was." : ""));
        if (this.#scene) this.#drawSeats(this.#scene.view); // a box that was refused goes back
      }
      clearTimeout(slow);
      if (document.activeElement === stop) part("step").focus();
      redraw(part("working"));
      part("fight").dataset.state = "idle";
    }));
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.#scene = scene;
    /** @type {Kept} */
    const kept = { ...this.#began, save: scene.save, journal: this.#journal.entries };
    const text = JSON.stringify(kept);
    keep("fight", text.length <= maxKept ? text : null);
    say(part("fight-error"), "");
    say(part("standing"), standing(scene.view));
    this.#drawControls();
    this.#drawSeats(scene.view);
    this.#field.show(scene.view);

    // Play moves the focus to what is wanted next. Undo, the seats and the editors keep it.
    const playing = document.activeElement?.closest("#prompt, #step, #advance");
    // A second click must not answer whatever is asked next.
    const send = (/** @type {Command} */ command) => this.#run(async () => {
      if (scene === this.#scene) await this.#do(command);
    });
    redraw(part("prompt"), ...drawPrompt(scene, this.#field, send));
    const first = part("prompt").querySelector(".first");
    if (first instanceof HTMLElement && playing) first.focus();
    else if (playing?.id === "prompt") part("step").focus();
  }

  #drawControls() {
    const view = this.#scene?.view;
    const open = view && !view.over && !view.question && !view.waiting;
    const usable = { step: open, advance: open, undo: view?.can_undo, redo: view?.can_redo };
    for (const [id, on] of Object.entries(usable)) part(id).ariaDisabled = String(!on);
    say(part("step"), view?.turns ? "Next turn" : "Next round");
  }

  /**
   * Draws the cards, and the switches of the house rules.
   * @param {View} view
   */
  #drawSeats(view) {
    const send = (/** @type {Command} */ command) => this.#run(() => this.#do(command));
    redraw(part("cards"), ...drawCards(view, (who, byPerson) => send({ type: "assign", who, player: byPerson ? "a person" : "" })));
    redraw(part("switches"), ...(view.rules ?? []).filter((rule) => !rule.script).map(({ name, on }, i) => make("label", {},
      make("input", { type: "checkbox", id: `switch-${i}`, checked: on, onchange: () => send({ type: "switch_rule", name, on: !on }) }),
      `Play under ${name}`)));
  }
}

/** @param {View} view */
function standing({ system, round, outcome }) {
  if (outcome) return `${outcome.winner ? `Won by ${outcome.winner}` : "Drawn"} in ${count(outcome.rounds, "round")}`;
  return `${capital(system)}, ${round === 0 ? "not yet begun" : `round ${round}`}`;
}
