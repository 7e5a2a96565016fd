/** @import { Engine } from "./engine.js" */
/** @import { Entries } from "./journal.js" */
/** @import { Command, Scene, Setup, View } from "./protocol.js" */
import { find, make, redraw, say } from "./dom.js";
import { Halted } from "./engine.js";
import { Journal } from "./journal.js";
import { keep, recall } from "./store.js";
import { Table } from "./table.js";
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
  #table = new Table({
    run: (task) => this.#run(task),
    give: (command) => this.#do(command),
    ask: async (method, request) => {
      await this.#reopen();
      return this.#engine.call(method, request);
    },
  });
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
    const scene = await this.#engine.call("start", { ...setup, seed, people, dice: this.#scene?.view.dice ?? "rolled" });
    this.#lost = false;
    this.#began = { setup: JSON.stringify(setup), seed };
    this.#journal.reset({ done: scene.text === "" ? [] : [scene.text], undone: [] }); // what the rules print as they load
    part("outdated").hidden = true;
    this.#show(scene);
  }

  /** Gives the fight back to a worker that has lost it. */
  async #reopen() {
    if (this.#lost && this.#scene) {
      await this.#engine.call("open", { save: this.#scene.save });
      this.#lost = false;
    }
  }

  /** @param {Command} command */
  async #do(command) {
    await this.#reopen();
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
        this.#table.drawSeats();
        part("fight-error").scrollIntoView({ block: "nearest" });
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
    this.#table.show(scene);
  }

  #drawControls() {
    const view = this.#scene?.view;
    const open = view && !view.over && !view.question && !view.waiting;
    const usable = { step: open, advance: open, undo: view?.can_undo, redo: view?.can_redo };
    for (const [id, on] of Object.entries(usable)) part(id).ariaDisabled = String(!on);
    say(part("step"), view?.turns ? "Next turn" : "Next round");
  }
}

/** @param {View} view */
function standing({ system, round, outcome }) {
  if (outcome) return `${outcome.winner ? `Won by ${outcome.winner}` : "Drawn"} in ${count(outcome.rounds, "round")}`;
  return `${capital(system)}, ${round === 0 ? "not yet begun" : `round ${round}`}`;
}
