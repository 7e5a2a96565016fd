// Loads Fray and joins the three panels. Each has a worker of its own, so that
// none waits for another, and stopping one loses nothing of the others.
import { find, say } from "./dom.js";
import { Engine } from "./engine.js";
import { FightPanel } from "./fight.js";
import { loadExamples, loadModule } from "./load.js";
import { OddsPanel } from "./odds.js";
import { SetupPanel } from "./setup.js";
import { reason } from "./words.js";

async function load() {
  const [module, examples] = await Promise.all([loadModule(), loadExamples()]);
  say(status, "");
  const setup = new SetupPanel(new Engine(module), examples, (sound) => {
    fight.setupChanged(sound);
    odds.setupChanged();
  });
  /** @type {FightPanel} */
  const fight = new FightPanel(new Engine(module), () => setup.value);
  /** @type {OddsPanel} */
  const odds = new OddsPanel(new Engine(module), () => setup.value, () => fight.seed);
  find("main", HTMLElement).hidden = false;
  await Promise.all([fight.resume(), setup.check()]);
}

const status = find("#page-status", HTMLElement);
say(status, "Loading Fray…");
load().catch((error) => say(status, `Fray did not load: ${reason(error)}`));
