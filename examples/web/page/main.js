// Loads Fray and joins the panels. The setup, the fight and the odds each have a
// worker, so that none waits for another, and stopping one loses nothing of the others.
import { find, say } from "./dom.js";
import { Engine } from "./engine.js";
import { FightPanel } from "./fight.js";
import { offerToOpen } from "./files.js";
import { loadExamples, loadModule } from "./load.js";
import { NextScene } from "./next.js";
import { OddsPanel } from "./odds.js";
import { SavesPanel } from "./saves.js";
import { SetupPanel } from "./setup.js";
import { Shelf } from "./shelf.js";
import { reason } from "./words.js";

async function load() {
  const [module, examples, shelf] = await Promise.all([loadModule(), loadExamples(), Shelf.open()]);
  say(status, "");
  const checker = new Engine(module);
  const setup = new SetupPanel(checker, examples, (sound) => {
    fight.setupChanged(sound);
    odds.setupChanged();
    nextScene.draw();
  });
  /** @type {SavesPanel} */
  const saves = new SavesPanel(shelf, () => setup.value, (saved) => fight.open(saved));
  /** @type {FightPanel} */
  const fight = new FightPanel(new Engine(module), () => setup.value, saves, () => nextScene.draw());
  /** @type {NextScene} */
  const nextScene = new NextScene(checker, setup, () => fight.scene, saves);
  /** @type {OddsPanel} */
  const odds = new OddsPanel(new Engine(module), () => setup.value, () => fight.seed);
  for (const id of ["encounter", "rules", "saves"]) {
    offerToOpen(id, checker, (name, { kind, text }) => (kind === "save" ? saves.open(name, text) : setup.open(kind, { name, source: text })));
  }
  for (const id of ["fight-error", "odds-error"]) setup.linkPlaces(find(`#${id}`, HTMLElement));
  find("main", HTMLElement).hidden = false;
  await saves.resume();
  await setup.check();
}

const status = find("#page-status", HTMLElement);
say(status, "Loading Fray…");
load().catch((error) => say(status, `Fray did not load: ${reason(error)}`));
