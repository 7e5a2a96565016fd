import assert from "node:assert/strict";
import { fray, pageTest, written } from "./harness.js";

const duel = `system: fate
combatants:
  - {name: Zoë, side: red, skills: {Melee: Good}, weapon: sword, armor: light plate}
  - {name: Bo, side: blue, skills: {Melee: Good}, weapon: sword, armor: light plate}
`;
const edge = 'rules.modifier("Edge", function(roll)\n  if roll.actor.name == "Zoë" then return 1 end\nend)\n';
const asNotepad = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const lines = (text) => text.split("\n").filter((line) => line && !line.startsWith("Repeat this fight"));

export default function files() {
  pageTest("a fight goes from files to the page, to fray play and back, and ends as fray fight has it", async (v) => {
    const seed = "18446744073709551557";
    await v.upload("Open an encounter", { "edge.lua": asNotepad(edge), "zoe.yaml": asNotepad(duel) });
    const downloads = Object.fromEntries([await v.download("Download the encounter"), await v.download("Download the rules")]);
    assert.deepEqual(downloads, { "zoe.yaml": duel, "edge.lua": edge });
    const whole = lines(fray(["fight", "zoe.yaml", "--rules", "edge.lua", "--seed", seed], downloads));

    await v.newFight(seed);
    await v.press("Next round");
    const [name, save] = await v.download("Download this fight");
    assert.equal(name, "zoe.save.json");
    assert.match(fray(["play", name], { [name]: save }, "step\n"), /Round 2.*Edge \+1/s);

    await v.pick("");
    await v.newFight("1");
    await v.upload("Open a save", { [name]: `\ufeff${written(name)}` });
    assert.equal(await v.text("#standing"), "Fate, round 2");
    assert.equal(await v.page.getByLabel("Seed").inputValue(), seed);
    await v.press("Play on");
    assert.deepEqual(await v.narration(), whole.slice(whole.indexOf("Round 3")));
    for (let i = 0; i < 3; i++) await v.press("Undo");
    assert.equal(await v.text("#standing"), "Fate, not yet begun");
  });

  pageTest("a file that cannot be read changes nothing, and one replaces edits only after a question", async (v) => {
    await v.press("Next round");
    const before = [await v.narration(), await v.encounter.inputValue()];
    await v.upload("Open a save", { "cut.json": '{"format":"fray-save","version":1,"se', "word.yaml": "{\\rtf1 system" });
    assert.match(await v.text("#saves .file-status"), /^cut.json was not opened: .*cut short\nword.yaml was not opened: .*rich text/);
    assert.deepEqual([await v.narration(), await v.encounter.inputValue()], before);

    await v.write(v.encounter, "# mine");
    v.page.once("dialog", (dialog) => dialog.dismiss());
    await v.upload("Open an encounter", { "ambush.yaml": duel });
    assert.equal(await v.encounter.inputValue(), "# mine");
    v.page.once("dialog", (dialog) => dialog.accept());
    await v.upload("Open an encounter", { "ambush.yaml": Buffer.from(duel, "latin1") });
    assert.equal(await v.encounter.inputValue(), duel);
    assert.match(await v.text("#encounter .file-status"), /Windows-1252/);
  });

  pageTest("the party goes on to the encounter in the editor with its wounds and its players, and the old fight is kept", async (v) => {
    const marked = (name) => v.card(name).locator(".slot.marked").count();
    await v.write(v.encounter, duel.replace("side: red,", "side: red, wounds: {Hurt: 2},"));
    await v.seat("Zoë");
    assert.ok(await v.page.locator("#next-scene").isHidden());
    await v.press("Declare");
    await v.pick("orcs.yaml");
    await v.page.getByLabel("Side", { exact: true }).selectOption("As they are");
    await v.button("Take them on to orcs.yaml").click();
    assert.match(await v.page.locator("#next-scene .error:not(:empty)").textContent(), /Zoë/);

    await v.pick("duel.yaml");
    await v.page.getByLabel("Side", { exact: true }).selectOption("As they are");
    await v.button("Take them on to duel.yaml").click();
    await v.card("Ilse").waitFor();
    assert.deepEqual((await v.page.locator(".card h4").allTextContents()).sort(), ["Ilse", "Sir Aldous", "Zoë"]);
    await v.open();
    assert.equal(await marked("Zoë"), 2);
    assert.match(await v.text("#prompt-text"), /Zoë/);
    assert.ok(await v.button("Resume ambush (not yet begun)").isVisible());
  });

  pageTest("an encounter finds the files that it names among the page's", async (v) => {
    await v.upload("Open an encounter", { "listing.yaml": `${duel}rules: [edge.lua]\n` });
    assert.match(await v.text("#encounter-findings"), /^Line 5: .*edge.lua/);
    await v.upload("Open rules", { "edge.lua": edge });
    assert.equal(await v.text("#encounter-findings"), "Fate: 2 combatants, red against blue.");
    await v.press("Next round");
    assert.match((await v.narration()).join("\n"), /Edge \+1/);
  });
}
