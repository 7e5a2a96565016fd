/** @import { FromWorker, Methods, ToWorker } from "./protocol.js" */

/** The error of a call whose worker was stopped or crashed, with all that it held. */
export class Halted extends Error {}

/**
 * @typedef {object} Pending
 * @property {(reply: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {((done: number, total: number) => void) | undefined} progress
 */

/** An Engine is Fray in a Web Worker, which starts when it is needed. */
export class Engine {
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Pending[]} */
  #calls = [];

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @template {keyof Methods} Method
   * @param {Method} method
   * @param {Methods[Method]["request"]} request
   * @param {Pending["progress"]} [progress]
   * @returns {Promise<Methods[Method]["result"]>}
   */
  async call(method, request, progress) {
    /** @type {ToWorker} */
    const message = { module: this.#module, method, request: JSON.stringify(request) };
    (this.#worker ??= this.#start()).postMessage(message);
    const reply = JSON.parse(await new Promise((resolve, reject) => this.#calls.push({ resolve, reject, progress })));
    if ("error" in reply) throw new Error(reply.error);
    return reply.result;
  }

  /** Ends the worker, whatever it is doing. Calls that wait fail with Halted. */
  stop(why = "Stopped.") {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#calls.splice(0)) call.reject(new Halted(why));
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if (worker !== this.#worker) return;
      if ("reply" in data) this.#calls.shift()?.resolve(data.reply);
      else this.#calls[0]?.progress?.(data.done, data.total);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.stop(`Fray could not go on: ${event.message ?? "its worker did not load"}.`);
    };
    return worker;
  }
}
