// Fetches what the page runs on.
/** @import { Examples } from "./protocol.js" */
import { find } from "./dom.js";

/** @returns {Promise<Examples>} */
export const loadExamples = async () => (await get("examples.json")).json();

/** Fetches Fray with a bar of progress, unpacks it and compiles it. */
export async function loadModule() {
  const bar = find("#loading", HTMLProgressElement);
  bar.hidden = false;
  try {
    const response = await get("fray.wasm.gz");
    // If the host names an encoding, the length is not that of what the page reads.
    const total = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
    let done = 0;
    const counter = new TransformStream({
      transform(chunk, next) {
        done += chunk.length;
        if (total > 0) bar.value = done / total;
        next.enqueue(chunk);
      },
    });
    return await WebAssembly.compile(await unpack(await new Response(response.body?.pipeThrough(counter)).blob()));
  } finally {
    bar.hidden = true;
  }
}

/**
 * Some hosts have the browser unpack a .gz file, so its first bytes decide.
 * @param {Blob} blob
 */
async function unpack(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return blob.arrayBuffer();
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {string} name */
async function get(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return response;
}
