/** @import { Engine } from "./engine.js" */
/** @import { Scene } from "./protocol.js" */
/** @import { SavesPanel } from "./saves.js" */
/** @import { SetupPanel } from "./setup.js" */
import { choice } from "./controls.js";
import { find, make, redraw, say } from "./dom.js";
import { reason } from "./words.js";

/** Offers to take some sides of a played fight on to the encounter in the editor. */
export class NextScene {
  #engine; #setup; #scene; #saves;
  #form = find("#next-scene", HTMLFormElement);
  #error = make("p", { className: "error", role: "alert" });
  #drawn = "";
  /** @type {() => string | undefined} The side that they join: "" is their own. */
  #side = () => "";
  #working = false;

  /**
   * @param {Engine} engine one that holds no fight
   * @param {SetupPanel} setup
   * @param {() => Scene | undefined} scene
   * @param {SavesPanel} saves
   */
  constructor(engine, setup, scene, saves) {
    this.#engine = engine;
    this.#setup = setup;
    this.#scene = scene;
    this.#saves = saves;
    this.#form.onchange = () => say(this.#error, "");
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      if (this.#working) return;
      this.#working = true;
      await this.#go().catch((error) => say(this.#error, reason(error)));
      this.#working = false;
    };
  }

  /**
   * At first the sides that people play are ticked, or else the first side. If they would be
   * a third side in the encounter, the GM must say which they join.
   */
  draw() {
    const combatants = this.#scene()?.view.combatants ?? [];
    const sides = [...new Set(combatants.map((c) => c.side))];
    const played = sides.filter((side) => combatants.some((c) => c.side === side && c.player));
    const going = played.length > 0 ? played : sides.slice(0, 1);
    const { name } = this.#setup.value.encounter, hosts = this.#setup.sides;
    this.#form.hidden = find("#to-next-scene", HTMLElement).hidden = !this.#saves.played;
    say(this.#error, "");
    const drawn = JSON.stringify([sides, going, name, hosts]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const third = hosts.length > 1 && going.some((side) => !hosts.includes(side));
    /** @type {[string, string | undefined][]} */
    const options = [["As they are", ""], ...hosts.map((side) => /** @type {[string, string]} */ ([`Joining ${side}`, side]))];
    const joining = choice("Side", third ? [["Choose…", undefined], ...options] : options);
    this.#side = joining.read;
    redraw(this.#form, make("b", {}, "Next scene"),
      ...sides.map((side) => make("label", {}, make("input", { type: "checkbox", name: "who", value: side, checked: going.includes(side) }), ` ${side}`)),
      joining.element, make("button", { id: "take-on" }, `Take them on to ${name}`), this.#error);
  }

  async #go() {
    const who = new FormData(this.#form).getAll("who").map(String);
    if (who.length === 0) throw new Error("Tick the sides that go along.");
    const setup = this.#setup.value, side = this.#side();
    if (side === undefined) throw new Error("Choose the side that they join. As they are, they would fight every side there.");
    const { text, warning = "" } = await this.#engine.call("next", { ...setup, save: this.#scene()?.save ?? "", who, side });
    await this.#saves.open(setup.encounter.name, text);
    say(find("#party-note", HTMLElement), warning);
  }
}
