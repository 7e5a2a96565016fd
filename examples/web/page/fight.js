/** @import { Engine } from "./engine.js" */
/** @import { Command, Scene, Setup, View } from "./protocol.js" */
/** @import { SavesPanel } from "./saves.js" */
/** @import { Fight } from "./shelf.js" */
import { find, make, redraw, say } from "./dom.js";
import { Halted } from "./engine.js";
import { Journal } from "./journal.js";
import { stamp } from "./shelf.js";
import { Table } from "./table.js";
import { capital, count, reason } from "./words.js";

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const randomSeed = () => String(Math.floor(Math.random() * 1e6));

/** Runs the fight. The fight lives in the worker, and its latest save here. */
export class FightPanel {
  #engine; #setup; #saves; #shown;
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
   * @param {SavesPanel} saves
   * @param {() => void} shown is told each time that the fight changes
   */
  constructor(engine, setup, saves, shown) {
    this.#engine = engine;
    this.#setup = setup;
    this.#saves = saves;
    this.#shown = shown;
    this.#seed.value = randomSeed();
    this.#seed.oninput = () => this.#run(async () => {
      if (!saves.played && this.seed !== "") await this.#start();
      this.#drawNotes();
    });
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
        // A small screen may not show the narration. A prompt takes the focus, and so shows itself.
        if (document.activeElement?.closest("#step, #advance")) part("journal").scrollIntoView({ block: "nearest" });
      });
    }
    this.#drawControls();
  }

  /** The seed as it is typed. It stays text, since a number would lose digits. */
  get seed() {
    return this.#seed.value.trim();
  }

  get scene() {
    return this.#scene;
  }

  /**
   * Brings a saved fight to the table.
   * @param {Fight} fight
   */
  open(fight) {
    return this.#run(async () => {
      const scene = await this.#engine.call("open", { save: fight.kept.save }).catch((error) => {
        say(part("page-status"), `The last fight could not be opened: ${reason(error)}`);
        this.#lost ||= error instanceof Halted;
      });
      if (!scene) return;
      const { round, can_undo, can_redo } = scene.view;
      this.#seed.value = fight.kept.seed;
      this.#begin({ played: round > 0 || can_undo || can_redo, ...fight }, scene);
    });
  }

  /**
   * A fight that has not been played follows the editors. One that has is left alone.
   * @param {boolean} sound whether the setup has no errors
   */
  setupChanged(sound) {
    this.#run(async () => {
      if (sound && !this.#saves.played && this.#outdated) await this.#start();
      this.#drawNotes();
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
    const journal = { done: scene.text === "" ? [] : [scene.text], undone: [] }; // what the rules print as they load
    this.#begin({ ...stamp(), name: setup.encounter.name, played: false, kept: { setup: JSON.stringify(setup), seed, save: scene.save, journal } }, scene);
  }

  /**
   * @param {Fight} fight the one that the worker has just taken up
   * @param {Scene} scene
   */
  #begin(fight, scene) {
    const { setup, seed, journal } = fight.kept;
    this.#lost = false;
    this.#began = { setup, seed };
    this.#journal.reset(journal);
    this.#saves.begin(fight, scene.view);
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
    this.#saves.record(command.type, scene, this.#journal.entries);
    this.#show(scene, command);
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

  /**
   * @param {Scene} scene
   * @param {Command} [command] that led to it, unless the fight is another
   */
  #show(scene, command) {
    this.#scene = scene;
    say(part("fight-error"), "");
    say(part("standing"), standing(scene.view));
    this.#drawControls();
    this.#drawNotes();
    this.#table.show(scene, command);
    this.#shown();
  }

  /** Says where the editors and the seed differ from the fight. */
  #drawNotes() {
    const { seed } = this.#began;
    part("outdated").hidden = !this.#scene || !this.#outdated;
    say(part("other-seed"), this.#saves.played && seed !== this.seed ? `This fight has seed ${seed}. New fight plays the seed that you typed.` : "");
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
