import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pageTest, root } from "./harness.js";

const example = (name) => readFileSync(join(root, "examples", name), "utf8");

export default function editing() {
  pageTest("it offers the repository's examples, under a policy that allows no other origin", async (v) => {
    const offered = (id) => v.page.locator(`#${id} option`).allTextContents();
    const files = (dir, suffix) => readdirSync(join(root, "examples", dir)).filter((name) => name.endsWith(suffix)).sort();
    assert.deepEqual(await offered("encounter"), files("encounters", ".yaml"));
    assert.deepEqual(await offered("rules"), ["None", "my-rules.lua", ...files("rules", ".lua")]);
    await v.pick("duel.yaml");
    await v.pick("ward.lua");
    assert.equal(await v.encounter.inputValue(), example("encounters/duel.yaml"));
    assert.equal(await v.rules.inputValue(), example("rules/ward.lua"));
    assert.deepEqual(await v.page.locator(".card h4").allTextContents(), ["Ilse", "Sir Aldous"]);

    const policy = await v.page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
    assert.match(policy, /^default-src 'none'(; [a-z-]+( '(self|none|wasm-unsafe-eval)')+)+$/);
    assert.equal((await v.page.request.get(`${v.page.url()}worker.js`)).headers()["content-security-policy"], policy);
  });

  pageTest("problems show by line in both editors, and lead to their place", async (v) => {
    await v.write(v.encounter, "system: fate\ncombatants:\n  - {name: A, side: a, skills: {Melee: 1}, weapon: swrod}\n  - {name: B, side: b}\n");
    assert.match(await v.text("#encounter-findings"), /Line 3: unknown weapon "swrod"; did you mean "sword"\?/);
    assert.equal(await v.text("#encounter .gutter .fault"), "3\n");
    await v.press("Line 3");
    assert.equal(await v.page.evaluate(() => document.activeElement.value.substr(document.activeElement.selectionStart, 5)), "swrod");
    await v.writeRules("-- a comment\nlocal x = = 1\n");
    assert.match(await v.text("#rules-findings"), /^Line 2: /);
    assert.equal(await v.text("#encounter-findings"), "The combatants are checked once the script loads.");
    await v.press("New fight");
    assert.match(await v.text("#fight-error"), /my-rules.lua:2/);
    await v.writeRules('rules.modifier("Typo", function(roll)\n  return bonsu\nend)\n');
    assert.match(await v.text("#rules-findings"), /^Line 2: .*bonsu/);
  });

  pageTest("a link shows a problem far along its line, and the place of an error in play", async (v) => {
    await v.write(v.encounter, `system: fate\ncombatants: [{name: B, side: b}, {name: A, side: a,${" ".repeat(200)}weapon: swrod}]`);
    await v.press("Line 2");
    const [left, width, all] = await v.encounter.evaluate((text) => [text.scrollLeft, text.clientWidth, text.scrollWidth]);
    assert.ok(all > 3 * width && left + width >= all - 10, `it shows ${width} px from ${left} of ${all}`);

    await v.pick("duel.yaml");
    await v.writeRules(`${"\n".repeat(60)}rules.on("round_end", function()\n  error("no")\nend)`);
    await v.press("Next round");
    await v.pick("ward.lua");
    await v.press("Next round");
    assert.equal(await v.page.locator(".places button").count(), 0);
    await v.pick("my-rules.lua");
    await v.newFight("1");
    await v.press("Next round");
    await v.press("Show line 62 of my-rules.lua");
    assert.equal(await v.page.evaluate(() => document.activeElement.value.substr(document.activeElement.selectionStart, 13)), '  error("no")');
    assert.ok(await v.rules.evaluate((text) => text.scrollTop > text.clientHeight));
  });

  pageTest("a new encounter plays as it is, and the editors stay wide until they are narrowed", async (v) => {
    await v.press("New encounter");
    await v.card("Hero").waitFor();
    await v.write(v.encounter, (await v.encounter.inputValue()).replace("Hero", "Ada"));
    await v.press("New encounter");
    await v.card("Hero").waitFor();
    v.page.once("dialog", (dialog) => dialog.accept());
    await v.press("Delete this encounter");
    await v.pick("my-encounter.yaml");
    assert.equal(await v.page.locator("#encounter option", { hasText: "my-encounter" }).count(), 1);

    const width = async () => (await v.encounter.boundingBox()).width;
    const narrow = await width();
    await v.button("Widen").first().click();
    await v.open();
    assert.match(await v.encounter.inputValue(), /Ada/);
    assert.ok(await width() > 1.7 * narrow);
    await v.button("Narrow").last().click();
    assert.equal(await width(), narrow);
  });

  pageTest("edits outlast another pick and a reload, until the original is restored", async (v) => {
    const edited = example("encounters/ambush.yaml").replace("Maren", "Marian");
    await v.write(v.encounter, edited);
    await v.writeRules("-- mine");
    await v.pick("duel.yaml");
    await v.pick("ward.lua");
    await v.open();
    assert.equal(await v.encounter.inputValue(), example("encounters/duel.yaml"));
    await v.pick("ambush.yaml");
    await v.pick("my-rules.lua");
    assert.equal(await v.encounter.inputValue(), edited);
    assert.equal(await v.rules.inputValue(), "-- mine");

    v.page.once("dialog", (dialog) => dialog.dismiss());
    await v.press("Restore the original encounter");
    assert.equal(await v.encounter.inputValue(), edited);
    v.page.once("dialog", (dialog) => dialog.accept());
    await v.press("Restore the original encounter");
    assert.equal(await v.encounter.inputValue(), example("encounters/ambush.yaml"));
  });

  pageTest("a browser that stores nothing is warned of, and edits still outlast another pick", async (v) => {
    await v.page.evaluate(() => {
      Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
    });
    await v.writeRules("-- mine");
    await v.pick("ward.lua");
    await v.pick("my-rules.lua");
    assert.equal(await v.rules.inputValue(), "-- mine");
    assert.match(await v.text("#page-status"), /a reload may lose your edits/);
  });

  pageTest("a name that holds markup stays text everywhere", async (v) => {
    await v.write(v.encounter, `system: fate
combatants:
  - {name: "<b>Al</b>", side: "<i>red</i>", skills: {Melee: Epic}, weapon: sword, aspects: ["<img src=x>"]}
  - {name: Bo, side: constructor, skills: {Melee: Poor}, weapon: sword}
`);
    await v.press("Next round");
    await v.seat("<b>Al</b>");
    await v.chart();
    for (const part of ["#cards", "#journal"]) assert.match(await v.text(part), /<b>Al<\/b>/);
    for (const part of ["#cards", "#chart", "#encounter-findings"]) assert.match(await v.text(part), /<i>red<\/i>/);
    await v.newFight("1");
    assert.match(await v.text("#prompt"), /<b>Al<\/b>/);
    await v.writeRules('error("<u>no</u>")');
    assert.match(await v.text("#rules-findings"), /<u>no<\/u>/);
    assert.equal(await v.page.locator('main :is(i, u, img), main b:text("Al")').count(), 0);
  });
}
