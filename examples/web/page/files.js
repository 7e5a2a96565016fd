// Moves files between the page and a person's disk.
/** @import { Engine } from "./engine.js" */
/** @import { Opened, Source } from "./protocol.js" */
import { find, make, say } from "./dom.js";
import { reason } from "./words.js";

/** The size of the largest save. */
const maxBytes = 128 << 20;

/**
 * Returns a file's name without its ending.
 * @param {string} name
 */
export const stem = (name) => name.replace(/(?<=.)(\.save)?\.[^.]*$/, "");

/** @param {Source} file */
export function download({ name, source }) {
  const href = URL.createObjectURL(new Blob([source], { type: "application/octet-stream" })); // or a browser may add .txt
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Has a section's Open button take files of any kind, and say what is wrong with them.
 * @param {string} id of the section
 * @param {Engine} engine
 * @param {(name: string, file: Opened) => void | Promise<void>} take
 */
export function offerToOpen(id, engine, take) {
  const chooser = find(`#${id} input[type="file"]`, HTMLInputElement);
  const status = find(`#${id} .file-status`, HTMLElement);
  find(`#${id} .open`, HTMLButtonElement).onclick = () => chooser.click();
  chooser.onchange = async () => {
    // Scripts come last, as an encounter among the files may list them.
    const files = [...chooser.files ?? []].sort((a, b) => +/\.lua$/i.test(a.name) - +/\.lua$/i.test(b.name));
    const notes = [];
    chooser.value = ""; // so that the same file can be chosen again
    say(status, "");
    status.ariaBusy = "true";
    for (const file of files) {
      try {
        const opened = await engine.call("read", { name: file.name, data: await base64(file) });
        await take(file.name, opened);
        if (opened.warning) notes.push(`${file.name}: ${opened.warning}`);
      } catch (error) {
        notes.push(`${file.name} was not opened: ${reason(error)}`);
      }
    }
    say(status, notes.join("\n"));
    status.ariaBusy = "false";
  };
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  if (file.size > maxBytes) throw new Error(`the file is larger than the limit of ${maxBytes >> 20} MiB`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
