/** @import { Engine } from "./engine.js" */
/** @import { Setup } from "./protocol.js" */
import { drawChart } from "./chart.js";
import { fill, find, say } from "./dom.js";
import { Halted } from "./engine.js";
import { count, reason } from "./words.js";

/** Works out the odds of the setup. Its one button starts the work and stops it. */
export class OddsPanel {
  #engine; #setup; #seed;
  #button = find("#chart-odds", HTMLButtonElement);
  #progress = find("#progress", HTMLProgressElement);
  #status = find("#odds-status", HTMLElement);
  #error = find("#odds-error", HTMLElement);
  #chart = find("#chart", HTMLElement);
  /** @type {{ setup: string, caption: string } | undefined} */
  #shown;
  /** The setup of the latest work, and when it began. */
  #asked = { setup: "", time: 0 };

  /**
   * @param {Engine} engine its own
   * @param {() => Setup} setup
   * @param {() => string} seed
   */
  constructor(engine, setup, seed) {
    this.#engine = engine;
    this.#setup = setup;
    this.#seed = seed;
    // The second click of a double click must not undo the first.
    this.#button.onclick = (event) => {
      const hasty = event.detail > 0 && !this.#progress.hidden && performance.now() - this.#asked.time < 400;
      if (hasty || event.detail > 1) event.preventDefault();
    };
    find("#odds-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      if (this.#progress.hidden) this.#work();
      else engine.stop();
    };
  }

  /** Says so if the chart is of another setup, and drops an error that is. */
  setupChanged() {
    if (this.#asked.setup !== JSON.stringify(this.#setup())) say(this.#error, "");
    if (!this.#shown) return;
    const outdated = this.#shown.setup !== JSON.stringify(this.#setup());
    say(this.#status, this.#shown.caption + (outdated ? " The setup has changed since." : ""));
  }

  async #work() {
    const setup = this.#setup();
    const seed = this.#seed();
    const trials = Number(find("#trials", HTMLSelectElement).value);
    this.#asked = { setup: JSON.stringify(setup), time: performance.now() };
    this.#shown = undefined;
    fill(this.#chart);
    say(this.#error, "");
    say(this.#status, "Trying for exact odds…");
    say(this.#button, "Stop");
    this.#progress.removeAttribute("value");
    this.#progress.hidden = false;
    try {
      const chart = await this.#engine.call("odds", { ...setup, seed, trials }, (done, total) => {
        say(this.#status, `Too large for quick exact odds. Simulating ${count(total, "trial")}…`);
        this.#progress.value = done / total;
      });
      const caption = chart.trials === 0
        ? `Exact odds of ${setup.encounter.name}.`
        : `Simulated odds of ${setup.encounter.name}: ${count(chart.trials, "trial")} from seed ${seed}, with 95% intervals.`;
      this.#shown = { setup: this.#asked.setup, caption };
      fill(this.#chart, ...drawChart(chart));
      this.setupChanged();
    } catch (error) {
      say(this.#status, "");
      say(error instanceof Halted ? this.#status : this.#error, reason(error));
    }
    this.#progress.hidden = true;
    say(this.#button, "Chart the odds");
    if (document.activeElement === this.#button) find("#odds", HTMLElement).scrollIntoView({ block: "nearest" });
  }
}
