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
    fight.setupChanged(sound && !saves.played);
    odds.setupChanged();
    nextScene.draw();
  });
  /** @type {FightPanel} */
  const fight = new FightPanel(new Engine(module, (call) => {
    saves.heard(call);
    nextScene.draw();
    if (call.method === "do") setTimeout(showResult); // once it is drawn
  }), () => setup.value);
  /** @type {SavesPanel} */
  const saves = new SavesPanel(shelf, () => setup.value, async () => {
    await fight.resume();
    fight.setupChanged(false);
  });
  /** @type {NextScene} */
  const nextScene = new NextScene(checker, () => setup.value, saves);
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

/** On a small screen, brings the narration into view after a button of play. A prompt takes the focus, and so shows itself. */
function showResult() {
  if (document.activeElement?.closest("#step, #advance")) find("#journal", HTMLElement).scrollIntoView({ block: "nearest" });
}

const status = find("#page-status", HTMLElement);
say(status, "Loading Fray…");
load().catch((error) => say(status, `Fray did not load: ${reason(error)}`));
