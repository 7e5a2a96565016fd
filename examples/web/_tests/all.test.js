// One process runs every test, so that they share a server and a browser.
import { after, before, describe } from "node:test";
import access from "./access.js";
import editing from "./editing.js";
import files from "./files.js";
import field from "./field.js";
import fighting from "./fighting.js";
import { start, stop } from "./harness.js";
import keeping from "./keeping.js";
import loading from "./loading.js";
import odds from "./odds.js";
import table from "./table.js";

describe("the page", { concurrency: 2 }, () => {
  before(start);
  after(stop);
  for (const group of [table, keeping, files, fighting, editing, field, odds, access, loading]) describe(group.name, { concurrency: 1 }, group);
});
