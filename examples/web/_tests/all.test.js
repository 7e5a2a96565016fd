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

describe("the page", () => {
  before(start);
  after(stop);
  describe("loading", loading);
  describe("editing", editing);
  describe("fighting", fighting);
  describe("table", table);
  describe("field", field);
  describe("keeping", keeping);
  describe("files", files);
  describe("odds", odds);
  describe("access", access);
});
