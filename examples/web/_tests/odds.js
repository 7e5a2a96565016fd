import assert from "node:assert/strict";
import { join } from "node:path";
import { fray, pageTest, root } from "./harness.js";

const percent = (p) => `${(100 * p).toFixed(1)}%`;
const figures = (v, side) => v.page.locator(".outcome", { hasText: `Win for ${side}` }).locator(".figure").allTextContents();

export default function odds() {
  pageTest("a duel has exact odds with and without the rules, as fray odds gives them", async (v) => {
    const duel = `system: fate
combatants:
  - {name: Al, side: red, skills: {Melee: Good}, weapon: sword}
  - {name: Bo, side: blue, skills: {Melee: Fair}, weapon: sword}`;
    const rules = 'rules.modifier("Edge", function(roll) if roll.actor.name == "Bo" then return 1 end end)';
    await v.write(v.encounter, duel);
    await v.writeRules(rules);
    await v.chart();
    assert.match(await v.text("#odds-status"), /^Exact odds/);
    const book = JSON.parse(fray(["odds", "duel.yaml", "--json"], { "duel.yaml": duel }));
    const house = JSON.parse(fray(["odds", "duel.yaml", "--json", "--rules", "edge.lua"], { "edge.lua": rules }));
    assert.deepEqual(await figures(v, "red"), [percent(book.win.red), percent(house.win.red)]);
    const share = await v.page.locator(".bar").first().evaluate((bar) => bar.offsetWidth / bar.parentElement.offsetWidth);
    assert.ok(Math.abs(share - book.win.red) < 0.01, `the bar fills ${share}`);
    await v.pick("");
    assert.match(await v.text("#odds-status"), /The setup has changed/);
  });

  pageTest("a skirmish is simulated with intervals, as fray compare gives them", async (v) => {
    await v.pick("perfect-blow.lua");
    await v.newFight("5");
    await v.page.getByLabel("Trials").selectOption("1000");
    await v.chart();
    assert.match(await v.text("#odds-status"), /^Simulated odds of ambush.yaml: 1,000 trials from seed 5/);
    const { cases } = JSON.parse(fray(["compare", join(root, "examples/encounters/ambush.yaml"),
      "--rules", join(root, "examples/rules/perfect-blow.lua"), "-n", "1000", "--seed", "5", "--json"]));
    assert.deepEqual(await figures(v, "bandits"), cases.map(({ win, interval: { bandits } }) =>
      `${percent(win.bandits)} ${percent(bandits.low)} to ${percent(bandits.high)}`));
  });

  pageTest("long work shows progress, leaves the fight free, and stops", async (v) => {
    await v.page.getByLabel("Trials").selectOption("1000000");
    await v.button("Chart the odds").click();
    await v.page.waitForFunction(() => document.querySelector("progress").value > 0);
    await v.press("Next round");
    assert.equal(await v.text("#standing"), "Fate, round 1");
    assert.match(await v.text("#odds-status"), /Simulating 1,000,000 trials/);
    await v.press("Stop");
    assert.equal(await v.text("#odds-status"), "Stopped.");
    await v.page.getByLabel("Trials").selectOption("1000");
    await v.chart();
    assert.equal((await figures(v, "bandits")).length, 1);
  });

  pageTest("an encounter that needs its rules is charted with them alone, and a faulty rule is named", async (v) => {
    await v.pick("minion.lua");
    await v.write(v.encounter, "system: fate\ncombatants: [{name: Al, side: a, track: minion}, {name: Bo, side: b, track: minion}]");
    await v.chart();
    assert.equal((await figures(v, "a")).length, 1);
    assert.match(await v.text("#chart"), /cannot be played without its house rules/);
    await v.pick("duel.yaml");
    await v.writeRules('rules.on("round_end", function()\n  while true do end\nend)');
    await v.chart();
    assert.match(await v.text("#odds-error"), /my-rules.lua:2: /);
    assert.ok(await v.button("Show line 2 of my-rules.lua").isVisible());
    await v.write(v.rules, 'rules.on("round_end", function() end)');
    assert.equal(await v.text("#odds-error"), "");
    assert.ok(await v.button("Show line 2 of my-rules.lua").isHidden());
  });

  pageTest("a script that defines a power is charted with and without it, as fray compare gives them", async (v) => {
    const mage = `system: fate
combatants:
  - {name: Al, side: red, skills: {Sorcery: Superb}, powers: [Frost Dart], resources: {essence: 3}}
  - {name: Bo, side: blue, count: 2, skills: {Melee: Poor}}`;
    const magic = `rules.power{ name = "Frost Dart", cost = { essence = 1 }, delivery = "aimed", skill = "Sorcery" }
rules.modifier("Edge", function(roll) if roll.actor.name == "Al" then return 1 end end)`;
    await v.writeRules(magic);
    await v.write(v.encounter, mage);
    await v.newFight("5");
    await v.page.getByLabel("Trials").selectOption("1000");
    await v.chart();
    const { cases } = JSON.parse(fray(["compare", "mage.yaml", "--rules", "magic.lua", "-n", "1000", "--seed", "5", "--json"],
      { "mage.yaml": mage, "magic.lua": magic }));
    assert.notEqual(cases[0].win.red, cases[1].win.red);
    assert.deepEqual((await figures(v, "red")).map((text) => text.split(" ")[0]), cases.map(({ win }) => percent(win.red)));
    assert.match(await v.text("#chart"), /nobody uses the power "Frost Dart"/);
  });

  pageTest("a double click on Chart starts the work, and one on Stop stops it", async (v) => {
    const doubleClick = async () => {
      await v.page.locator("#chart-odds").hover();
      for (const clickCount of [1, 2]) {
        await v.page.mouse.down({ clickCount });
        await v.page.mouse.up({ clickCount });
        await v.page.waitForTimeout(150);
      }
    };
    await v.page.getByLabel("Trials").selectOption("1000000");
    await doubleClick();
    assert.equal(await v.text("#chart-odds"), "Stop");
    await v.page.waitForTimeout(500);
    await doubleClick();
    assert.equal(await v.text("#odds-status"), "Stopped.");
  });
}
