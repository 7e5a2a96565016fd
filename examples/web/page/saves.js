/** @import { Call } from "./engine.js" */
/** @import { Scene, Setup, View } from "./protocol.js" */
/** @import { Fight, Kept, Shelf } from "./shelf.js" */
import { find, make, redraw, say } from "./dom.js";
import { download, stem } from "./files.js";
import { stamp } from "./shelf.js";
import { entrust, keep, keepChoice, recall, recallChoice } from "./store.js";

/** The commands whose work a new fight takes over. */
const arranging = ["assign", "set_dice"];

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const noNarration = () => ({ done: [], undone: [] });

/**
 * Decides which fight is at the table, and keeps it and all that were played
 * before it. The fight's panel keeps and recalls its fight under the key "fight",
 * which this takes over.
 */
export class SavesPanel {
  #shelf; #setup; #resume;
  #seed = find("#seed", HTMLInputElement);
  /** @type {Fight | undefined} The one at the table. */
  #current;
  /** @type {Fight | undefined} The one that the fight's panel is to open. */
  #wanted;
  /** @type {Fight | undefined} The one on the shelf that the next to be stored replaces. */
  #stored;
  /** @type {Scene | undefined} */
  #scene;

  /**
   * @param {Shelf} shelf
   * @param {() => Setup} setup
   * @param {() => Promise<void>} resume has the fight's panel open what it recalls
   */
  constructor(shelf, setup, resume) {
    this.#shelf = shelf;
    this.#setup = setup;
    this.#resume = resume;
    part("download-save").onclick = () => this.#current && downloadSave(this.#current);
    this.#seed.addEventListener("input", () => {
      if (!this.played && this.#seed.value.trim() !== "") find("#new-fight", HTMLFormElement).requestSubmit();
      else this.#drawSeed();
    });
    addEventListener("focus", () => this.#list()); // another tab may have played
  }

  /** Whether the fight at the table holds more than its setup, seed and seats. */
  get played() {
    return this.#current?.played ?? false;
  }

  /** The latest of the fight at the table. */
  get scene() {
    return this.#scene;
  }

  /** Goes on with this tab's fight or, in a new tab, with the latest. */
  async resume() {
    const earlier = await this.#adopt();
    entrust("fight", { recall: () => (this.#wanted ? JSON.stringify(this.#wanted.kept) : null), keep: (text) => this.#keep(text) });
    const fights = await this.#shelf.all();
    this.#wanted = earlier ?? fights.find(({ id }) => id === recallChoice("fight-id")) ?? fights[0];
    await this.#resume();
    await this.#list();
  }

  /**
   * Brings a sound save to the table.
   * @param {string} name of its file
   * @param {string} save
   */
  open(name, save) {
    const kept = { setup: JSON.stringify(this.#setup()), seed: String(JSON.parse(save).seed), save, journal: noNarration() };
    return this.#bring({ ...stamp(), name, played: true, kept });
  }

  /**
   * Follows what the fight's engine answers.
   * @param {Call} call
   */
  heard(call) {
    if (call.method === "start") {
      const { encounter, seed } = call.request;
      const kept = { setup: JSON.stringify(this.#setup()), seed, save: "", journal: noNarration() };
      this.#replace({ ...stamp(), name: encounter.name, played: false, kept });
    } else if (call.method === "open" && call.request.save === this.#wanted?.kept.save) {
      const { round, can_undo, can_redo } = call.result.view;
      this.#replace({ played: round > 0 || can_undo || can_redo, ...this.#wanted });
      this.#stored = this.#wanted;
      this.#wanted = undefined;
    } else if (call.method === "do" && this.#current && !arranging.includes(JSON.parse(call.request.command).type)) {
      this.#current = { ...this.#current, played: true };
      redraw(part("put-aside"));
    }
    if ("save" in call.result && "view" in call.result) this.#scene = call.result;
  }

  /** Shelves the fight that an earlier version of the page kept in localStorage. */
  async #adopt() {
    const text = recall("fight");
    if (text === null) return undefined;
    /** @type {Fight} */
    const fight = { ...stamp(), name: "fight", kept: { setup: "", seed: "", save: text, journal: noNarration() } };
    try {
      Object.assign(fight.kept, JSON.parse(text));
      fight.name = JSON.parse(fight.kept.setup).encounter.name;
    } catch {
      // Opening it says what is wrong, and it can still be downloaded.
    }
    if (await this.#shelf.swap(fight, undefined)) keep("fight", null);
    return fight;
  }

  /** @param {Fight} fight */
  async #bring(fight) {
    this.#wanted = fight;
    await this.#resume();
    part("fight").focus();
    part("fight").scrollIntoView();
  }

  /**
   * The fight at the table stays on the shelf if it was played.
   * @param {Fight} fight
   */
  #replace(fight) {
    const left = this.#current;
    if (left?.played) {
      redraw(part("put-aside"), `Your last fight, ${title(left)}, is under Saved fights. `,
        make("button", { type: "button", className: "link", onclick: () => this.#bring(left) }, "Go back to it"));
    } else {
      if (this.#stored) this.#shelf.swap(undefined, this.#stored);
      if (fight.played) redraw(part("put-aside"));
    }
    say(part("party-note"), "");
    this.#current = fight;
    this.#stored = undefined;
    if (left?.played || fight.played) setTimeout(() => this.#list()); // once it is stored
  }

  /** @param {string | null} text null if the fight's panel found it too long */
  #keep(text) {
    if (!this.#current || !this.#scene) return;
    /** @type {Kept} */
    const kept = text === null ? { ...this.#current.kept, save: this.#scene.save, journal: noNarration() } : JSON.parse(text);
    say(part("too-long"), text === null ? "This fight is so large that a reload keeps it, but not its narration." : "");
    // One that was only looked at keeps its id, which another tab may know it by.
    const same = this.#stored?.standing !== undefined && JSON.stringify(kept) === JSON.stringify(this.#stored.kept);
    if (!same) {
      this.#current = { ...this.#current, ...stamp(), standing: standing(this.#scene.view), kept };
      this.#shelf.swap(this.#current, this.#stored);
      this.#stored = this.#current;
    }
    keepChoice("fight-id", this.#current.id);
    this.#drawSeed();
  }

  #drawSeed() {
    const seed = this.#current?.kept.seed;
    const other = seed !== undefined && seed !== this.#seed.value.trim() && this.played;
    say(part("other-seed"), other ? `This fight has seed ${seed}. New fight plays the seed that you typed.` : "");
  }

  async #list() {
    const fights = (await this.#shelf.all()).filter(({ id }) => id !== this.#current?.id);
    redraw(part("shelf"), ...fights.map((fight) => {
      const button = (/** @type {string} */ verb, /** @type {() => void} */ onclick) =>
        make("button", { type: "button", className: "link", id: `${verb}-${fight.id}`, ariaLabel: `${verb} ${title(fight)}`, onclick }, verb);
      const when = new Date(fight.time).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
      return make("li", { className: "row" },
        make("span", {}, title(fight), make("span", { className: "muted" }, ` · seed ${fight.kept.seed} · ${when}`)),
        make("div", { className: "row" },
          button("Resume", () => this.#bring(fight)),
          button("Download", () => downloadSave(fight)),
          button("Delete", () => this.#delete(fight))));
    }));
  }

  /** @param {Fight} fight */
  async #delete(fight) {
    if (!confirm(`Delete the fight ${title(fight)} for good?`)) return;
    redraw(part("put-aside"));
    await this.#shelf.swap(undefined, fight);
    await this.#list();
    part("saves").focus({ preventScroll: true });
  }
}

/** @param {Fight} fight */
const title = ({ name, standing: at }) => (at ? `${stem(name)} (${at})` : stem(name));

/** @param {View} view */
function standing({ round, outcome }) {
  if (outcome) return outcome.winner ? `won by ${outcome.winner}` : "drawn";
  return round === 0 ? "not yet begun" : `round ${round}`;
}

/** @param {Fight} fight */
const downloadSave = ({ name, kept }) => download({ name: `${stem(name)}.save.json`, source: kept.save });
