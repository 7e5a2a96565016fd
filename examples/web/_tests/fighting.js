import assert from "node:assert/strict";
import { join } from "node:path";
import { fray, pageTest, root } from "./harness.js";

const bigSeed = "18446744073709551557"; // a double would round it
const systems = ["ambush.yaml", "orcs.yaml", "battle.yaml"];

// It rolls dice of its own, keeps a var, and changes rolls in every system.
const wild = `rules.on("rolled", "Wild", function(roll)
  roll.actor.vars.rolls = (roll.actor.vars.rolls or 0) + 1
  if roll.actor.vars.rolls % 2 == 0 then roll:add("Wild", math.random(3) - 1) end
end)`;

function native(encounter, seed, rules) {
  const args = ["fight", join(root, "examples/encounters", encounter), "--seed", seed];
  const text = rules ? fray([...args, "--rules", "my-rules.lua"], { "my-rules.lua": rules }) : fray(args);
  return text.split("\n").filter((line) => line && !line.startsWith("Repeat this fight"));
}

const state = async (v) => [await v.narration(), await v.page.locator("#cards").ariaSnapshot(), await v.text("#prompt")];

export default function fighting() {
  pageTest("a seed gives the fight that fray fight does, in each system, with Lua and without", async (v) => {
    for (const [seed, rules] of [["0"], [bigSeed, wild]]) {
      if (rules) await v.writeRules(rules);
      for (const encounter of systems) {
        await v.pick(encounter);
        await v.newFight(seed);
        await v.press(encounter === "orcs.yaml" ? "Next turn" : "Next round");
        await v.press("Play on");
        const lines = await v.narration();
        assert.deepEqual(lines, native(encounter, seed, rules), `${encounter}, seed ${seed}`);
        assert.equal(lines.some((line) => line.includes("Wild +")), !!rules);
        assert.match(await v.text("#standing"), /^(Won by|Drawn)/);
      }
    }
    await v.newFight("18446744073709551616");
    assert.match(await v.text("#fight-error"), /seed/);
  });

  pageTest("the tracks show the wounds, armor slots and stress that there are", async (v) => {
    const row = (name, title) => v.card(name).getByRole("listitem").filter({ hasText: title }).first();
    const marks = (name, title) => row(name, title).locator(".slot").evaluateAll((slots) =>
      slots.map((slot) => (slot.matches(".marked") ? "x" : slot.matches(".armor") ? "a" : "-")).join(""));

    await v.write(v.encounter, `system: fate
combatants:
  - {name: Al, side: a, wounds: {Hurt: 2}, armor: {name: coat, bonus: 1, slots: {Clipped: 2}}}
  - {name: Bo, side: b}`);
    assert.equal(await marks("Al", "Hurt"), "xx-");
    assert.equal(await row("Al", "Hurt").getByRole("img").getAttribute("aria-label"), "2 of 3 marked");
    assert.equal(await marks("Bo", "Hurt"), "---");
    assert.match(await marks("Al", "Clipped"), /^aa-+$/);

    await v.pick("rivals.yaml");
    assert.equal(await v.page.locator(".marked").count(), 0);
    await v.newFight("1");
    await v.press("Play on");
    assert.ok(await v.page.locator(".card.out .marked").count() > 0);

    await v.pick("battle.yaml");
    await v.newFight("1");
    assert.equal(await marks("Bridge Pikes", "Stress"), "----");
    await v.press("Play on");
    assert.match(await marks("Bridge Pikes", "Stress"), /x/);
  });

  pageTest("undo takes back narration and tracks, and redo or the same dice bring them back", async (v) => {
    await v.newFight("3");
    const states = [await state(v)];
    for (let i = 0; i < 2; i++) {
      await v.press("Next round");
      states.push(await state(v));
    }
    assert.notDeepEqual(states[1], states[2]);
    for (const [button, i] of [["Undo", 1], ["Undo", 0], ["Redo", 1], ["Next round", 2]]) {
      await v.press(button);
      assert.deepEqual(await state(v), states[i], `${button} to round ${i}`);
    }
    assert.ok(await v.button("Redo").isDisabled());

    await v.press("Play on");
    const end = await state(v);
    while (await v.button("Undo").isEnabled()) await v.press("Undo");
    assert.deepEqual(await state(v), states[0]);
    while (await v.button("Redo").isEnabled()) await v.press("Redo");
    assert.deepEqual(await state(v), end);
  });

  pageTest("a person's action is the one that is played, in each system", async (v) => {
    for (const [encounter, who, action, verb, told] of [
      ["ambush.yaml", "Tamsin", "Attack Bandit 3", "Declare", /Tamsin +attacks Bandit 3/],
      ["orcs.yaml", "Sefa", "Attack Ogre", "Act", /Sefa +attacks Ogre/],
      ["battle.yaml", "Town Levy", "Maneuver", "Declare", /Dug in/],
    ]) {
      await v.pick(encounter);
      await v.newFight("1");
      await v.seat(who);
      if (verb === "Act" && await v.button("Play on").isEnabled()) await v.press("Play on");
      const offers = await v.page.locator("#action option").allTextContents();
      await v.page.locator("#action").selectOption({ index: offers.findIndex((text) => text.startsWith(action)) });
      if (action === "Maneuver") await v.page.getByLabel("The aspect that it places").fill("Dug in");
      await v.press(verb);
      if (verb === "Declare") await v.press("Next round");
      assert.match((await v.narration()).join("\n"), told);
    }
  });

  pageTest("a house's actions are offered, its question is asked, and its newcomer gets a card", async (v) => {
    await v.writeRules(`rules.action{ name = "shove", target = "foe" }
rules.action{ name = "whistle", free = true, effect = function(use)
  use.actor.fight:join{ name = use.actor:ask("Who comes?", { "Wolf", "Hawk" }), side = use.actor.side }
end }`);
    await v.write(v.encounter, "{system: fate, combatants: [{name: Al, side: a}, {name: Bo, side: b}]}");
    await v.seat("Al");
    await v.page.locator("#action").selectOption("Shove Bo");
    await v.page.getByLabel("Whistle").check();
    await v.press("Declare");
    await v.press("Next round");
    await v.press("Hawk");
    assert.match((await v.narration()).join("\n"), /Al +takes the action "shove" on Bo/);
    assert.equal(await v.card("Hawk").count(), 1);
  });

  pageTest("a question waits through a reload, and an answer can be undone and given otherwise", async (v) => {
    await v.write(v.encounter, `system: majestic
options: {initiative: static, maneuvers: none}
combatants:
  - {name: Al, side: a, initiative: 3, skills: {Sword: 2}, weapon: sword}
  - {name: Bo, side: b, skills: {Sword: 2}, weapon: sword}`);
    await v.newFight("1");
    await v.seat("Bo");
    await v.press("Next turn"); // finds the order
    const before = await state(v);
    await v.press("Next turn");
    const asked = await state(v);
    await v.open();
    assert.deepEqual(await state(v), asked);

    for (const [choice, told, untold] of [[/^Dodge/, /Bo +dodges/, /Bo +parries/], [/^Parry/, /Bo +parries/, /Bo +dodges/]]) {
      await v.click(v.page.locator("#prompt").getByRole("button", { name: choice }));
      const text = (await v.narration()).join("\n");
      assert.match(text, told);
      assert.doesNotMatch(text, untold);
      await v.press("Undo");
      assert.deepEqual(await state(v), asked);
    }
    await v.press("Undo");
    assert.deepEqual(await state(v), before);
  });

  pageTest("an edit leaves a fight that has begun alone, and says so; a damaged stored fight gives way to a new one", async (v) => {
    await v.press("Next round");
    const before = await state(v);
    await v.pick("duel.yaml");
    assert.deepEqual(await state(v), before);
    assert.ok(await v.page.getByText("The setup has changed. New fight").isVisible());

    await v.page.evaluate(() => localStorage.setItem("fray/fight", JSON.stringify({ save: "{" })));
    await v.open();
    assert.match(await v.text("#page-status"), /^The last fight could not be opened/);
    assert.equal(await v.text("#standing"), "Fate, not yet begun");
  });

  pageTest("a runaway script is an error at its line, and the fight goes on without it", async (v) => {
    await v.writeRules("\nwhile true do end");
    assert.match(await v.text("#rules-findings"), /^Line 2: .*steps/);
    for (const runaway of [
      "while true do end",
      "local function f() return 1 + f() end f()",
      'local function f() string.gsub("x", "x", f) end f()',
      'local s = "x" while true do s = s .. s end',
    ]) {
      await v.writeRules(`rules.on("round_end", function()\n  ${runaway}\nend)`);
      await v.newFight("3");
      await v.press("Next round");
      assert.match(await v.text("#fight-error"), /my-rules.lua:2: /, runaway);
    }
    await v.page.getByLabel("Play under my-rules.lua").click();
    await v.idle();
    await v.press("Next round");
    assert.equal(await v.text("#standing"), "Fate, round 1");
  });

  pageTest("a script that is slow within its limits can be stopped, and the fight is as it was", async (v) => {
    await v.write(v.encounter, `system: fate
options: {max_rounds: 10000}
combatants: [{name: Al, side: a}, {name: Bo, side: b}]`);
    await v.writeRules(`rules.modifier("Slow", function(roll)
  if roll.round > 2 then for i = 1, 400000 do end end
  return -20
end)`);
    await v.press("Next round");
    const before = await state(v);
    await v.button("Play on").click();
    await v.press("Stop");
    assert.equal(await v.text("#fight-error"), "Stopped. The fight is as it was.");
    assert.deepEqual(await state(v), before);
    await v.press("Next round");
    assert.equal(await v.text("#standing"), "Fate, round 2");
  });
}
