/** @import { Engine } from "./engine.js" */
/** @import { Scene, Setup } from "./protocol.js" */
/** @import { SavesPanel } from "./saves.js" */
import { find, make, redraw, say } from "./dom.js";
import { reason } from "./words.js";

/** Offers to take some sides of a played fight on to the encounter in the editor. */
export class NextScene {
  #engine; #setup; #scene; #saves;
  #form = find("#next-scene", HTMLFormElement);
  #error = make("p", { className: "error", role: "alert" });
  #drawn = "";
  #working = false;

  /**
   * @param {Engine} engine one that holds no fight
   * @param {() => Setup} setup
   * @param {() => Scene | undefined} scene
   * @param {SavesPanel} saves
   */
  constructor(engine, setup, scene, saves) {
    this.#engine = engine;
    this.#setup = setup;
    this.#scene = scene;
    this.#saves = saves;
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      if (this.#working) return;
      this.#working = true;
      await this.#go().catch((error) => say(this.#error, reason(error)));
      this.#working = false;
    };
  }

  /** At first the sides that people play are ticked, or else the first side. */
  draw() {
    const combatants = this.#scene()?.view.combatants ?? [];
    const sides = [...new Set(combatants.map((c) => c.side))];
    const played = sides.filter((side) => combatants.some((c) => c.side === side && c.player));
    const going = played.length > 0 ? played : sides.slice(0, 1);
    const { name } = this.#setup().encounter;
    this.#form.hidden = !this.#saves.played;
    say(this.#error, "");
    const drawn = JSON.stringify([sides, going, name]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    redraw(this.#form, make("b", {}, "Next scene"),
      ...sides.map((side) => make("label", {}, make("input", { type: "checkbox", name: "who", value: side, checked: going.includes(side) }), ` ${side}`)),
      make("button", { id: "take-on" }, `Take them on to ${name}`), this.#error);
  }

  async #go() {
    const who = new FormData(this.#form).getAll("who").map(String);
    if (who.length === 0) throw new Error("Tick the sides that go along.");
    const setup = this.#setup();
    const { text, warning = "" } = await this.#engine.call("next", { ...setup, save: this.#scene()?.save ?? "", who });
    await this.#saves.open(setup.encounter.name, text);
    say(find("#party-note", HTMLElement), warning);
  }
}
