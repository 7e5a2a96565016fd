// Starts the real server and one browser, and gives each test a fresh page.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Visitor } from "./visitor.js";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

let scratch, server, browser, origin;

export async function start() {
  scratch = mkdtempSync(join(tmpdir(), "fray-web-test-"));
  execFileSync("go", ["build", "-o", scratch, "./examples/web", "./cmd/fray"], { cwd: root });
  server = spawn(join(scratch, "web"), ["-port", "0"], { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    origin = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
    if (origin) break;
  }
  assert.ok(origin, "the server printed no loopback address");

  const executablePath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH");
  browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}

export async function stop() {
  await browser?.close();
  if (server?.kill()) await once(server, "exit");
  rmSync(scratch, { recursive: true });
}

/** Runs the native fray, in a folder that holds the given files. */
export function fray(args, files = {}, input = "") {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch, name), text);
  return execFileSync(join(scratch, "fray"), args, { cwd: scratch, encoding: "utf8", input });
}

/** Returns a file of the folder in which fray runs. */
export const written = (name) => readFileSync(join(scratch, name), "utf8");

/**
 * Opens the page in a new profile, and hands it to use. It fails if the page
 * throws, logs an error (as a breach of its policy does) or asks another origin
 * for anything.
 */
export async function visit(options, use) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  context.setDefaultTimeout(60_000);
  const requests = [];
  const errors = [];
  context.on("request", (request) => requests.push(request.url()));
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  try {
    const visitor = new Visitor(await context.newPage());
    await visitor.open(origin);
    await use(visitor);
    assert.deepEqual(errors, []);
    assert.ok(requests.includes(`${origin}/wasm_exec.js`), "the requests of workers were not seen");
    assert.deepEqual(requests.filter((url) => new URL(url).origin !== origin), []);
  } finally {
    await context.close();
  }
}

export function pageTest(name, use, options = {}) {
  test(name, { timeout: 180_000 }, () => visit(options, use));
}
