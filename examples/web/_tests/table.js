import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

const evil = "<img src=x onerror=alert(1)>";
const yard = `system: fate
combatants:
  - {name: Al, side: a, skills: {Melee: Good, Athletics: Fair}, weapon: sword, aspects: [Bold], fate_points: 3}
  - {name: Bo, side: b, skills: {Melee: Good}, weapon: sword, aspects: [Sly], fate_points: 3}
  - {name: Cy, side: b}`;
const ford = `system: majestic
options: {initiative: static, maneuvers: none}
combatants:
  - {name: Sefa, side: a, initiative: 3, skills: {Bow: 2}, weapons: [bow, dagger]}
  - {name: Orc, side: b, constitution: 9, skills: {Sword: 2}, weapon: sword}`;

async function begin(v, encounter, ...people) {
  await v.write(v.encounter, encounter);
  await v.newFight("1");
  for (const who of people) await v.seat(who);
}

const told = async (v) => (await v.narration()).join("\n");
const choose = (v, label, option) => v.page.getByLabel(label, { exact: true }).selectOption(option);
const action = (v, option) => v.page.locator("#action").selectOption(option);
const boxes = (v, who, row) => v.card(who).getByRole("listitem").filter({ hasText: row }).first().locator(".slot:not(.armor)");
const marks = (v, who, row) => boxes(v, who, row).evaluateAll((all) => all.map((slot) => (slot.matches(".marked") ? "x" : "-")).join(""));

async function dice(v, mode) {
  await choose(v, "Who rolls the dice", mode);
  await v.idle();
}

async function roll(v, text) {
  await v.page.locator("#dice").fill(text);
  await v.key("Enter");
}

/** Gives a GM's command from a card, or with no name for the scene. */
async function change(v, who, command, values = {}) {
  await v.press(who ? `Change ${who}` : "Scene…");
  await choose(v, "Command", command);
  for (const [label, value] of Object.entries(values)) {
    const control = v.page.locator("#gm").getByLabel(label, { exact: true });
    if (typeof value === "boolean") await control.setChecked(value);
    else if (await control.evaluate((e) => e.matches("select"))) await control.selectOption(value);
    else await control.fill(value);
  }
  await v.press("Apply");
}

/** Clicks twice on one spot, 150 ms apart by the events' own clock. The page has answered the first before the second comes. */
async function doubleClick(v, locator) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  const mouse = await v.page.context().newCDPSession(v.page);
  const now = Date.now() / 1000;
  for (const timestamp of [now, now + 0.15]) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      await mouse.send("Input.dispatchMouseEvent", { type, timestamp, x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1 });
    }
    await v.idle();
  }
  await v.page.waitForTimeout(450);
}

/** Plays to the end by keyboard, with what is preselected, and returns how many rolls it typed. */
async function playOut(v) {
  let rolls = 0;
  await v.page.locator("#prompt .first, #step[aria-disabled=false]").focus();
  for (let presses = 0; !/^(Won|Drawn)/.test(await v.text("#standing")); presses++) {
    assert.ok(presses < 400, "the fight does not end");
    const count = (await v.text("#prompt")).match(/rolls (\d)dF/)?.[1];
    if (count) await v.page.keyboard.type(["+++-".slice(0, count), "-1", "0", count, "2"][rolls++ % 5]);
    await v.key("Enter");
    assert.equal(await v.text("#fight-error"), "");
  }
  return rolls;
}

export default function table() {
  pageTest("a double click on Declare, an answer, a box or Act is one decision", async (v) => {
    await begin(v, yard, "Al", "Bo");
    await change(v, "Al", "Give a standing answer", { Answer: "Invoke: always ask" });
    await doubleClick(v, v.button("Declare"));
    assert.equal(await v.text("#prompt-text"), "What will Bo do?");

    await v.press("Declare");
    await v.press("Next round");
    await doubleClick(v, v.button("+1 for a fate point"));
    assert.match(await v.card("Al").textContent(), /2 fate points/);
    assert.match(await v.card("Bo").textContent(), /3 fate points/);

    await v.press("Cancel");
    await doubleClick(v, boxes(v, "Cy", "Hurt").first());
    assert.equal(await marks(v, "Cy", "Hurt"), "x--");

    await begin(v, ford, "Sefa");
    if (await v.button("Play on").isEnabled()) await v.press("Play on");
    await action(v, "Do something else");
    await doubleClick(v, v.button("Act"));
    assert.equal(await v.text("#prompt-text"), "Sefa's turn: 1 action left.");
  });

  pageTest("Pass is preselected after a shot, and a card says what each condition does", async (v) => {
    await begin(v, ford, "Sefa");
    if (await v.button("Play on").isEnabled()) await v.press("Play on");
    assert.equal(await v.text("#action :checked"), "Attack Orc");
    await v.press("Act");
    assert.equal(await v.text("#action :checked"), "Pass");

    for (const Condition of ["prone", "dented", "dropped"]) await change(v, "Orc", "Impose a condition", { Condition });
    const chips = await v.card("Orc").locator(".chips li").allTextContents();
    for (const chip of ["prone: -2 to attack and defend, and cannot move", "sword dented (damage -1)", "sword on the ground (2 actions to fetch)"]) {
      assert.ok(chips.includes(chip), `${chip} is not among ${chips}`);
    }
    await change(v, "Orc", "Remove…", { What: "prone" });
    assert.doesNotMatch(await v.card("Orc").textContent(), /prone/);
  });

  pageTest("the GM sets initiative, changes a skill and calls an opposed test, and a person delays", async (v) => {
    await begin(v, ford, "Sefa");
    await change(v, "Orc", "Change a skill or gear", { "Key of its entry": "skills.Sword", Value: "5" });
    await change(v, "Orc", "Roll against another", { Skill: "Sword", "Their skill, if another": "Bow" });
    assert.match(await told(v), /Orc .*Sword \+5.*\n.*Sefa .*Bow \+2/);
    if (await v.button("Play on").isEnabled()) await v.press("Play on");
    await action(v, { label: (await v.page.locator("#action option").allTextContents()).find((text) => text.startsWith("Delay")) });
    await v.press("Act");
    assert.equal(await v.card("Orc").locator(".status").textContent(), "To act");
    await change(v, "Orc", "Set initiative", { Initiative: "-7" });
    assert.match(await told(v), /Orc.*-7/);
  });

  pageTest("an area power takes several targets, and an aimed one does not ask for them", async (v) => {
    await v.writeRules(`rules.power{ name = "Storm", cost = { essence = 3 }, delivery = "area", skill = "Sorcery" }
rules.power{ name = "Dart", delivery = "aimed", skill = "Sorcery" }`);
    await begin(v, yard.replace("aspects: [Bold], fate_points: 3", "powers: [Storm, Dart], resources: {essence: 5}"), "Al");
    await action(v, "Use Dart on Bo");
    assert.equal(await v.page.getByRole("group", { name: "Further targets" }).count(), 0);
    await action(v, "Use Storm on Bo");
    await v.page.getByRole("group", { name: "Further targets" }).getByLabel("Cy").check();
    await v.press("Declare");
    assert.match(await v.card("Al").textContent(), /Declared: use Storm on Bo.*Cy/);
    await v.press("Next round");
    assert.match(await v.card("Al").textContent(), /essence: 2/i);
  });

  pageTest("a declaration holds several actions, a test with a follow-up, and an unseen attack", async (v) => {
    await begin(v, yard, "Al");
    await action(v, "Test a skill");
    await v.page.getByLabel("Skill", { exact: true }).fill("Athletics");
    await choose(v, "Difficulty", "Good (+2)");
    await choose(v, "On", "Bo");
    await v.page.getByLabel("The aspect that it places").fill(evil);
    await v.press("Add an action");
    await choose(v, "Action 2", "Move");
    await choose(v, "When", "Then, if it goes well");
    await v.press("Add an action");
    await choose(v, "Action 3", "Attack Cy");
    await v.page.getByLabel("Unseen").check();
    await choose(v, "Difficulty to notice", "Great (+3)");
    await v.press("Declare");
    const declared = await v.card("Al").locator(".plan").textContent();
    assert.match(declared, /^Declared: test Athletics .*Good.* Bo.*then move.*, attack Cy.*unseen.*Great/);
    assert.ok(declared.includes(evil));

    await v.press("Orders for Al");
    await action(v, "Flee");
    assert.ok(await v.button("Add an action").isHidden());
    await v.press("Declare");
    assert.equal(await v.card("Al").locator(".plan").textContent(), "Declared: flee");
  });

  pageTest("an order that is half filled in outlasts the GM's commands, until it is given", async (v) => {
    await begin(v, yard, "Al");
    await action(v, "Test a skill");
    await v.page.getByLabel("Skill", { exact: true }).fill("Athletics");
    await v.press("Add an action");
    await choose(v, "Action 2", "Move");
    await choose(v, "When", "Then, if it goes well");
    await v.press("Add an action");
    await choose(v, "Action 3", "Attack Cy");
    await v.page.getByLabel("Unseen").check();
    await choose(v, "Difficulty to notice", "Great (+3)");
    await change(v, "Bo", "Leave the fight");
    await dice(v, "All dice are real");
    await change(v, "Cy", "Roll a test", { Skill: "Melee" });
    await v.press("Fray rolls");

    await v.press("Orders for Cy");
    await action(v, "Flee");
    await v.click(boxes(v, "Al", "Hurt").first());
    await v.press("Declare");
    assert.equal(await v.card("Cy").locator(".plan").textContent(), "Declared: flee");
    await v.press("Declare");
    assert.match(await v.card("Al").locator(".plan").textContent(), /^Declared: test Athletics.*then move.*, attack Cy.*unseen.*Great/);
    await v.press("Orders for Al");
    assert.equal(await v.page.locator("#prompt select").first().inputValue(), "Attack Cy");
  });

  pageTest("real dice are clicked or typed, as faces or a total, and a bad roll is refused", async (v) => {
    await begin(v, yard.replaceAll(/, aspects.*}/g, "}"), "Al");
    await dice(v, "Players roll real dice");
    const test = (who) => change(v, who, "Roll a test", { Skill: "Melee" });
    await test("Bo");
    assert.equal(await v.text("#prompt-text"), "What will Al do?");

    await test("Al");
    for (const face of ["plus", "plus", "minus", "plus"]) await v.button(`A ${face} face`).click();
    await v.idle();
    assert.match(await told(v), /Al .*\[\+ ?\+ ?- ?\+\].*\+4/);
    await v.page.waitForTimeout(450);
    await test("Al");
    await roll(v, "9");
    assert.match(await v.text("#fight-error"), /9/);
    await v.press("A total of -3");
    assert.match((await v.narration()).slice(-2).join("\n"), /-3.*Melee \+2.*-1/);

    await dice(v, "All dice are real");
    await test("Bo");
    await v.press("Fray rolls");
    assert.equal(await v.text("#prompt-text"), "What will Al do?");
    await v.newFight("2");
    assert.equal(await v.text("#dice-mode :checked"), "All dice are real");
  });

  pageTest("the ambush and a Majestic fight are played to their ends with real dice, by keyboard", async (v) => {
    for (const [encounter, ...people] of [["ambush.yaml", "Maren", "Jin", "Tamsin"], ["rivals.yaml", "Maud"]]) {
      await v.pick(encounter);
      await v.newFight("3");
      await dice(v, "Players roll real dice");
      for (const who of people) await v.seat(who);
      assert.ok(await playOut(v) > 2);
    }
  });

  pageTest("the GM wounds and heals by the boxes, and gives the other commands from the cards", async (v) => {
    await begin(v, yard);
    await v.click(boxes(v, "Al", "Hurt").last());
    await change(v, "Al", "Wound", { Wound: "Hurt" });
    assert.equal(await marks(v, "Al", "Hurt"), "xx-");
    await v.click(boxes(v, "Al", "Hurt").first());
    assert.equal(await marks(v, "Al", "Hurt"), "x--");

    for (const [command, values, shown] of [
      ["Modify the next roll", { By: "2", For: evil, On: "Attacks" }, `${evil} +2 on attack rolls for the next roll`],
      ["Add a lasting modifier", { By: "-1", For: "smoke", "Rounds, if not the scene": "3" }, "smoke -1 for 3 rounds"],
      ["Put in a situation", { Situation: "surrounded" }, "surrounded"],
      ["Place an aspect", { Aspect: "Muddy" }, "Muddy"],
      ["Compel an aspect", { Aspect: "Bold" }, "4 fate points"],
      ["Set fate points", { "Fate points": "7" }, "7 fate points"],
      ["Set a resource", { Resource: "Rage", Amount: "2" }, "Rage: 2"],
      ["Wound", { Wound: "Injured" }, "bleeding 1"],
    ]) {
      await change(v, "Al", command, values);
      assert.ok((await v.card("Al").textContent()).includes(shown), `${command}: ${await v.card("Al").textContent()}`);
      assert.equal(await v.focused(), "Change Al");
    }
    await change(v, "Al", "Treat a bleeding wound");
    await change(v, "", "End the scene");
    assert.doesNotMatch(await v.card("Al").textContent(), /bleeding|Muddy|smoke/);
    await change(v, "Cy", "Leave the fight", { How: "escaped" });
    assert.equal(await v.card("Cy").locator(".status").textContent(), "Escaped");

    const entry = "An entry, as in an encounter";
    await change(v, "", "Bring in a newcomer", { [entry]: "name: Di\nwepon: sword" });
    assert.match(await v.text("#gm .error"), /wepon/);
    assert.equal(await v.page.getByLabel(entry).inputValue(), "name: Di\nwepon: sword");
    await v.page.getByLabel(entry).fill("name: Di\nside: a");
    await v.press("Apply");
    assert.equal(await v.card("Di").count(), 1);

    await v.pick("battle.yaml");
    await v.newFight("1");
    await v.click(boxes(v, "Reavers", "Stress").nth(2));
    assert.equal(await marks(v, "Reavers", "Stress"), "--x-");
    await v.click(boxes(v, "Reavers", "Stress").nth(2));
    await v.press("Apply");
    assert.equal(await marks(v, "Reavers", "Stress"), "----");
    await change(v, "Reavers", "Take a consequence", { Lowering: "morale" });
    assert.match(await v.card("Reavers").textContent(), /Morale \+0/);
  });

  pageTest("the cards show the tactics' plans; after a victory a healer heals, and some rest", async (v) => {
    await begin(v, `system: fate
combatants:
  - {name: Al, side: a, skills: {First Aid: 9}}
  - {name: Ed, side: b, wounds: {Injured: 1, Taken out: 1}}
  - {name: Di, side: a, wounds: {Injured: 1}}
  - {name: Bo, side: b}`, "Al");
    assert.equal(await v.card("Bo").locator(".plan").textContent(), "Plan: attack Al");
    assert.equal(await v.card("Al").locator(".plan").count(), 0);
    await v.press("Orders for Bo");
    await action(v, "Surrender");
    for (const button of ["Declare", "Declare", "Next round"]) await v.press(button);
    assert.match(await v.text("#standing"), /^Won by a/);
    assert.match(await v.card("Di").textContent(), /bleeding/);
    await v.press("Orders for Al");
    assert.deepEqual([await v.text("#action option:first-child"), await v.text("#action :checked")], ["Give first aid to Ed", "Give first aid to Di"]);
    await v.press("Act");
    assert.doesNotMatch(await v.card("Di").textContent(), /bleeding/);

    await change(v, "", "Rest", { Di: false, Of: "Days in bed" });
    assert.equal(await marks(v, "Di", "Injured"), "x-");
    await change(v, "", "Rest", { Al: false, Bo: false });
    assert.match(await v.card("Di").textContent(), /1 of \d periods toward healing Injured/);
    await change(v, "", "Write a note", { Note: evil });
    assert.ok((await told(v)).includes(evil));
  });

  pageTest("after the ambush and days of rest, the party joins the side of a battle that the GM chooses", async (v) => {
    const tracks = () => Promise.all(["Maren", "Jin", "Tamsin"].flatMap((who) => ["Hurt", "Injured"].map((row) => marks(v, who, row))));
    await v.newFight("3");
    await v.press("Play on");
    assert.match(await v.text("#standing"), /^Won by travelers/);
    await v.seat("Jin");
    const wounded = await tracks();
    await change(v, "", "Rest", { "How many": "3", Of: "Days in bed" });
    const rested = await tracks();
    assert.notDeepEqual(rested, wounded);

    await v.pick("battle.yaml");
    await v.page.getByRole("link", { name: "Next scene" }).click();
    assert.equal(await v.focused(), "Next scene");
    await v.press("Take them on to battle.yaml");
    assert.match(await v.text("#next-scene .error"), /^Choose the side/);
    await choose(v, "Side", "Joining town");
    await v.press("Take them on to battle.yaml");
    await v.card("Reavers").waitFor();
    assert.deepEqual(await v.page.locator(".side h3").allTextContents(), ["town", "raiders"]);
    assert.equal(await v.page.locator(".side").first().getByRole("article", { name: "Jin" }).count(), 1);
    assert.deepEqual(await tracks(), rested);
    assert.equal(await v.text("#prompt-text"), "What will Jin do?");
  });

  pageTest("a person is asked about invoking only when it matters, unless told otherwise", async (v) => {
    await begin(v, yard.replace("Athletics: Fair", "Athletics: 20"), "Al");
    const asked = async () => {
      await change(v, "Al", "Roll a test", { Skill: "Athletics", Difficulty: "Abysmal (−4)" });
      return await v.button("+1 for a fate point").count() > 0;
    };
    assert.equal(await asked(), false);
    await v.newFight("2");
    assert.equal(await asked(), false);
    await change(v, "Al", "Give a standing answer", { Answer: "Invoke: always ask" });
    assert.equal(await asked(), true);
  });

  pageTest("odds from here and hints leave the table's dice alone, and can be stopped", async (v) => {
    await begin(v, "{system: fate, combatants: [{name: Al, side: a, weapon: sword}, {name: Bo, side: b, weapon: sword}]}", "Al");
    const round = async () => {
      await v.press("Declare");
      await v.press("Next round");
      return told(v);
    };
    const plain = await round();
    await v.press("Undo");
    await v.press("Undo");
    await v.press("Odds from here");
    const [a, b] = await v.page.locator("#advice b").allTextContents();
    assert.equal(a, b);
    assert.match(await v.text("#advice"), /exact.*Win for a/);
    await v.press("Hint");
    assert.match(await v.text("#advice"), /^Al's best choices.*Attack Bo/);
    assert.equal(await round(), plain);
    assert.equal(await v.text("#advice"), "");

    await v.writeRules('rules.modifier("Slow", function() for i = 1, 100000 do end return 0 end)');
    await begin(v, yard);
    await v.button("Odds from here").click();
    await v.press("Stop");
    assert.equal(await v.text("#fight-error"), "Stopped. The fight is as it was.");
    await v.press("Orders for Cy");
    assert.equal(await v.text("#prompt-text"), "What will Cy do?");
  });

  pageTest("at 320 px an order, a roll and every GM's command fit, and each control has a name", async (v) => {
    const fits = async (part) => {
      assert.equal(await v.page.evaluate(() => document.documentElement.scrollWidth), 320);
      assert.ok(await v.page.locator(part).evaluate((e) => e.scrollWidth <= e.clientWidth));
      assert.doesNotMatch(await v.page.locator(part).ariaSnapshot(), /- (button|checkbox|combobox|textbox|spinbutton)(?! ")/);
    };
    await begin(v, yard.replace("Cy", "C".repeat(60)), "Al");
    await action(v, "Test a skill");
    await v.press("Add an action");
    await fits("#prompt");
    for (const opener of ["Change Al", "Scene…"]) {
      await v.button(opener).focus();
      await v.key("Enter");
      for (let left = await v.page.getByLabel("Command").locator("option").count(); left > 0; left--) {
        await fits("#gm");
        await v.key("ArrowDown");
      }
      await v.key("Escape");
      assert.equal(await v.focused(), opener);
    }
    await dice(v, "All dice are real");
    await change(v, "Al", "Roll a test", { Skill: "Melee" });
    await fits("#prompt");
  }, { viewport: { width: 320, height: 640 } });
}
