/** @import { Entries } from "./journal.js" */
/** @import { Scene, Setup, View } from "./protocol.js" */
/** @import { Fight, Shelf } from "./shelf.js" */
import { find, make, redraw, say } from "./dom.js";
import { download, stem } from "./files.js";
import { stamp } from "./shelf.js";
import { keep, keepChoice, recall, recallChoice } from "./store.js";

/** The commands whose work a new fight takes over. */
const arranging = ["assign", "set_dice"];

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const noNarration = () => ({ done: [], undone: [] });

/** Keeps the fight at the table, and all that were played before it. */
export class SavesPanel {
  #shelf; #setup; #open;
  /** @type {Fight | undefined} The one at the table. */
  #current;

  /**
   * @param {Shelf} shelf
   * @param {() => Setup} setup
   * @param {(fight: Fight) => Promise<void>} open brings a fight to the table
   */
  constructor(shelf, setup, open) {
    this.#shelf = shelf;
    this.#setup = setup;
    this.#open = open;
    part("download-save").onclick = () => this.#current && downloadSave(this.#current);
    addEventListener("focus", () => this.#list()); // another tab may have played
  }

  /** Whether the fight at the table holds more than its setup, seed and seats. */
  get played() {
    return this.#current?.played ?? false;
  }

  /** Goes on with this tab's fight or, in a new tab, with the latest. */
  async resume() {
    const earlier = await this.#adopt();
    const fights = await this.#shelf.all();
    const fight = earlier ?? fights.find(({ id }) => id === recallChoice("fight-id")) ?? fights[0];
    if (fight) await this.#open(fight);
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
   * Is told of each fight that comes to the table. The one that leaves stays on the shelf if it was played.
   * @param {Fight} fight
   * @param {View} view
   */
  begin(fight, view) {
    const left = this.#current;
    if (left?.played) {
      redraw(part("put-aside"), `Your last fight, ${title(left)}, is under Saved fights. `,
        make("button", { type: "button", className: "link", onclick: () => this.#bring(left) }, "Go back to it"));
    } else {
      if (left) this.#shelf.swap(undefined, left);
      if (fight.played) redraw(part("put-aside"));
    }
    say(part("party-note"), "");
    // One from the shelf keeps its id, which another tab may know it by.
    this.#keep({ ...fight, standing: standing(view) }, undefined);
    if (left?.played || fight.played) this.#list();
  }

  /**
   * Is told of each command.
   * @param {string} command its type
   * @param {Scene} scene
   * @param {Entries} journal
   */
  record(command, { save, view }, journal) {
    const before = this.#current;
    if (!before) return;
    const plays = !arranging.includes(command);
    if (plays) redraw(part("put-aside"));
    this.#keep({ ...before, ...stamp(), played: before.played || plays, standing: standing(view), kept: { ...before.kept, save, journal } }, before);
  }

  /**
   * @param {Fight} fight
   * @param {Fight | undefined} replaced
   */
  #keep(fight, replaced) {
    this.#current = fight;
    this.#shelf.swap(fight, replaced);
    keepChoice("fight-id", fight.id);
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
    await this.#open(fight);
    part("fight").focus();
    part("fight").scrollIntoView();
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
