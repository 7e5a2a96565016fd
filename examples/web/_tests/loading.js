import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { gunzipSync } from "node:zlib";
import { pageTest, root } from "./harness.js";

const packedWasm = async (v) => (await v.page.request.get(`${v.page.url()}fray.wasm.gz`)).body();

export default function loading() {
  pageTest("Fray comes packed and without the builder's paths, behind a bar that fills", async (v) => {
    const packed = await packedWasm(v);
    const wasm = gunzipSync(packed);
    assert.ok(packed.length < wasm.length / 3, `${packed.length} bytes of ${wasm.length}`);
    const folders = execFileSync("go", ["env", "GOROOT", "GOMODCACHE"], { cwd: root, encoding: "utf8" }).trim().split("\n");
    for (const path of [root, `${folders[0]}/src`, folders[1]]) assert.ok(!wasm.includes(path), `it holds ${path}`);

    const bar = v.page.getByLabel("Loaded so far");
    assert.equal(await bar.evaluate((element) => element.value), 1);
    assert.ok(await bar.isHidden());
    await v.page.route("**/fray.wasm.gz", async (route) => {
      await bar.waitFor();
      await route.fulfill({ body: wasm }); // as from a host that has the browser unpack it
    });
    await v.open();
    assert.equal(await v.text("#standing"), "Fate, not yet begun");
  });
}
