import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

const evil = "<img src=x onerror=alert(1)>";
const yard = `system: fate
combatants:
  - {name: Asha, side: us, at: [0, 0], speed: 25, skills: {Melee: Superb}, weapon: sword}
  - {name: Rook, side: them, at: [30, 10], speed: 0}
  - {name: "${evil}", side: them, at: [100, -20], speed: 0}
`;

async function begin(v, encounter = yard, who = "Asha") {
  await v.write(v.encounter, encounter);
  await v.newFight("1");
  await v.seat(who);
}

const token = (v, name) => v.page.locator("#field .token").filter({ hasText: `${name} at ` });
const places = (v) => v.page.locator("#field svg").getAttribute("aria-label");
const chosen = (v) => v.text("#action :checked");

async function center(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.evaluate((e) => e.getBoundingClientRect().toJSON());
  return { x: x + width / 2, y: y + height / 2, width };
}

export default function field() {
  pageTest("a click on a point moves there, and the map is to scale", async (v) => {
    assert.ok(await v.page.locator("#field").isHidden());
    await begin(v);
    await v.page.locator("#field").scrollIntoViewIfNeeded();
    const asha = await center(token(v, "Asha").locator("circle")), rook = await center(token(v, "Rook").locator("circle"));
    const foot = (rook.x - asha.x) / 30;
    assert.equal(Math.round((rook.y - asha.y) / foot), 10);
    assert.equal(Math.round((await center(v.page.locator("rect.move"))).width / foot), 50);
    assert.equal(Math.round((await center(v.page.locator("rect.reach"))).width / foot), 10);

    await v.page.mouse.click(asha.x + 16 * foot, asha.y - 19 * foot);
    assert.equal(await chosen(v), "Move to 15,-20");
    await v.press("Declare");
    await v.press("Next round");
    assert.equal(await places(v), `The field: Asha at 15,-20; Rook at 30,10; ${evil} at 100,-20`);
    await v.open();
    assert.match(await places(v), /Asha at 15,-20/);
  });

  pageTest("a click on a foe moves toward it, and in Fate an attack goes with the move", async (v) => {
    await begin(v);
    await token(v, evil).locator("circle").click();
    await v.page.locator("#action").selectOption(`Move toward ${evil} and attack ${evil}`);
    await v.press("Declare");
    assert.match(await v.text("#fight-error"), /100 ft away/);

    await token(v, "Rook").locator("circle").click();
    await v.page.locator("#action").selectOption("Move toward Rook and attack Rook");
    await v.press("Declare");
    await v.press("Next round");
    assert.match((await v.narration()).join("\n"), /Asha +moves 25 ft toward Rook.*Asha +attacks Rook/s);
  });

  pageTest("a move is made by keyboard alone", async (v) => {
    await begin(v);
    await v.page.locator("#action").focus();
    await v.key("Shift+Tab");
    assert.equal(await v.focused(), "Where to go");
    for (const key of ["Home", "ArrowDown", "Tab", "-", "2", "0", "Tab", "5"]) await v.key(key);
    assert.equal(await chosen(v), "Move to -20,5");
    await v.key("Enter");
    assert.equal(await v.focused(), "Next round");
    await v.key("Enter");
    assert.match(await places(v), /Asha at -20,5/);
  });

  pageTest("at 320 px the archers' field fits, no name covers another, and the fallen stay on it", async (v) => {
    await v.pick("archers.yaml");
    await v.newFight("1");
    await v.seat("Hale");
    await v.page.getByLabel("Where to go").selectOption("To a point");
    assert.equal(await v.page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.ok((await v.page.locator(".masthead").boundingBox()).height < 60, "the masthead takes more than a line");
    const labels = await v.page.locator(".token text").evaluateAll((all) => all.map((e) => e.getBoundingClientRect().toJSON()));
    assert.equal(labels.length, 7);
    const covers = (a, b) => a !== b && a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 12;
    assert.deepEqual(labels.filter((a) => a.left < 0 || a.right > 320 || labels.some((b) => covers(a, b))), []);

    await v.seat("Hale");
    await v.press("Play on");
    const fallen = await v.page.locator(".card.out .status").filter({ hasText: "Down" }).count();
    assert.ok(fallen > 0);
    assert.equal(await v.page.locator(".token.out").filter({ hasText: ", down" }).count(), fallen);
  }, { viewport: { width: 320, height: 740 }, colorScheme: "dark" });
}
