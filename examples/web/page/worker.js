// Runs Fray off the page's thread. Calls are answered in the order they came.
import "./wasm_exec.js";

/** @type {Promise<void> | undefined} */
let started;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject)).catch(reportError);
}

/** @param {import("./protocol.js").FromWorker} message */
const send = (message) => postMessage(message);

addEventListener("message", async (/** @type {MessageEvent<import("./protocol.js").ToWorker>} */ { data }) => {
  try {
    await (started ??= start(data.module));
    let reported = 0;
    const reply = frayCall(data.method, data.request, (done, total) => {
      if (performance.now() - reported < 100) return;
      reported = performance.now();
      send({ done, total });
    });
    if (typeof reply !== "string") throw new Error("it ran out of memory or met a bug");
    send({ reply });
  } catch (error) {
    reportError(error); // Go cannot go on, so the page replaces this worker
  }
});
