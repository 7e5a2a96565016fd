import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fray, pageTest, root, written } from "./harness.js";

const state = async (v) => [await v.text("#standing"), await v.narration(), await v.text("#cards"), await v.page.getByLabel("Seed").inputValue()];
const ambush = (seed) => fray(["fight", join(root, "examples/encounters/ambush.yaml"), "--seed", seed])
  .split("\n").filter((line) => line && !line.startsWith("Repeat this fight"));

/** Presses a button that brings another fight to the table. */
async function bring(v, button) {
  await v.button(button).click();
  await v.page.locator("#fight:focus").waitFor();
  await v.idle();
}

export default function keeping() {
  pageTest("Random, New fight and Enter in Seed each leave a way back, which outlasts a reload", async (v) => {
    await v.newFight("3");
    await v.press("Next round");
    const played = await state(v);
    for (const leave of [() => v.press("Random"), () => v.press("New fight"), () => v.page.getByLabel("Seed").press("Enter")]) {
      await leave();
      await v.idle();
      assert.equal(await v.text("#standing"), "Fate, not yet begun");
      await bring(v, "Go back to it");
      assert.deepEqual(await state(v), played);
    }
    await v.press("Random");
    await v.press("Random");
    await v.open();
    assert.equal(await v.page.locator("#shelf li").count(), 1);
    v.page.once("dialog", (dialog) => dialog.dismiss());
    await v.press("Delete ambush (round 1)");
    await bring(v, "Resume ambush (round 1)");
    assert.deepEqual(await state(v), played);
    await v.press("Undo");
    assert.equal(await v.text("#standing"), "Fate, not yet begun");

    await v.press("New fight");
    v.page.once("dialog", (dialog) => dialog.accept());
    await v.press("Delete ambush (not yet begun)");
    await v.page.locator("#shelf li").waitFor({ state: "detached" });
    await v.open();
    assert.equal(await v.page.locator("#shelf li").count(), 0);
  });

  pageTest("an edit follows seats into a new fight, but leaves the first round's declarations alone", async (v) => {
    await v.seat("Maren");
    await v.seat("Jin");
    await v.write(v.encounter, (await v.encounter.inputValue()).replace("Tamsin", "Tam"));
    assert.equal(await v.card("Tam").count(), 1);
    await v.press("Declare");
    await v.open();
    await v.pick("duel.yaml");
    assert.match(await v.text("#prompt-text"), /Jin/);
    assert.ok(await v.page.locator("#outdated").isVisible());
  });

  pageTest("a typed seed is the one that Play on plays, unless the page says that the fight has another", async (v) => {
    await v.page.getByLabel("Seed").fill("3");
    await v.press("Play on");
    assert.deepEqual(await v.narration(), ambush("3"));
    assert.equal(await v.text("#other-seed"), "");
    await v.page.getByLabel("Seed").fill("4");
    assert.match(await v.text("#other-seed"), /^This fight has seed 3\./);
    assert.deepEqual(await v.narration(), ambush("3"));
    await v.press("New fight");
    assert.equal(await v.text("#other-seed"), "");
  });

  pageTest("two tabs lose none of each other's edits and fights", async (first) => {
    const second = await first.otherTab();
    await first.write(first.encounter, `# first\n${await first.encounter.inputValue()}`);
    await second.page.waitForFunction(() => document.querySelector("#encounter textarea").value.startsWith("# first"));
    await second.encounter.press("Control+End");
    await second.encounter.pressSequentially("#x");
    await first.page.waitForFunction(() => /^# first.*#x$/s.test(document.querySelector("#encounter textarea").value));

    await first.open();
    await first.newFight("3");
    await first.press("Next round");
    const ofFirst = await state(first);
    await second.pick("duel.yaml");
    await second.newFight("1");
    await second.press("Play on");
    const ofSecond = await state(second);
    await first.open();
    await second.open();
    assert.deepEqual([await state(first), await state(second)], [ofFirst, ofSecond]);
    assert.match(await first.encounter.inputValue(), /^# first.*#x$/s);

    // Both go on from one fight, each in its own way.
    await bring(second, "Resume ambush (round 1)");
    await first.press("Next round");
    await second.press("Undo");
    await first.open();
    await second.open();
    assert.deepEqual([await first.text("#standing"), await second.text("#standing")], ["Fate, round 2", "Fate, not yet begun"]);
    assert.equal(await first.page.locator("#shelf li").count(), 2);
  });

  pageTest("a fight of over 1.5 MB outlasts a reload, with its narration", async (v) => {
    const notes = "x".repeat(1_600_000);
    fray(["play", "big.yaml", "--seed", "1", "--players", "none"],
      { "big.yaml": `system: fate\ncombatants: [{name: Al, side: a, meta: ${notes}}, {name: Bo, side: b}]` }, "step\n");
    await v.upload("Open a save", { "big.save.json": written("big.save.json") });
    await v.press("Next round");
    const told = await v.narration();
    assert.equal(told[0], "Round 2");
    await v.open();
    assert.deepEqual([await v.text("#standing"), await v.narration()], ["Fate, round 2", told]);
    assert.ok((await v.download("Download this fight"))[1].includes(notes));
  });

  pageTest("a browser that stores no fight says so, keeps the way back, and asks before the page is left", async (v) => {
    await v.page.addInitScript(() => {
      IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); };
    });
    await v.open();
    await v.newFight("3");
    await v.press("Next round");
    assert.match(await v.text("#page-status"), /a reload may lose/);
    await v.press("Random");
    await bring(v, "Resume ambush (round 1)");
    assert.equal(await v.text("#standing"), "Fate, round 1");
    const [dialog] = await Promise.all([v.page.waitForEvent("dialog"), v.page.close({ runBeforeUnload: true })]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
  });

  // The file is the localStorage of the first release's page, after edits, three rounds and an undo.
  pageTest("what the first release stored opens whole, and stays", async (v) => {
    const stored = JSON.parse(readFileSync(new URL("released-storage.json", import.meta.url), "utf8"));
    const { done, undone } = JSON.parse(stored["fray/fight"]).journal;
    const lines = (entries) => entries.join("").split("\n").filter(Boolean);
    await v.page.evaluate((items) => {
      sessionStorage.clear();
      Object.assign(localStorage, items);
    }, stored);
    for (let visits = 0; visits < 2; visits++) {
      await v.open();
      assert.equal(await v.encounter.inputValue(), stored["fray/encounter/ambush.yaml"]);
      assert.equal(await v.rules.inputValue(), stored["fray/rules/my-rules.lua"]);
      assert.deepEqual(await v.narration(), lines(done));
      assert.equal(await v.page.getByLabel("Seed").inputValue(), "3");
      assert.equal(await v.text("#standing"), "Fate, round 2");
      assert.ok(await v.page.locator("#outdated").isHidden());
      assert.equal(await v.text("#page-status"), "");
    }
    await v.press("Next round");
    assert.deepEqual(await v.narration(), lines([...done, ...undone]));
    await v.pick("duel.yaml");
    assert.equal(await v.encounter.inputValue(), stored["fray/encounter/duel.yaml"]);
  });
}
