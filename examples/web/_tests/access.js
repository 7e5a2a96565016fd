import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

async function tabTo(v, label, key = "Tab") {
  for (let i = 0; i < 60; i++) {
    await v.key(key);
    if (await v.focused() === label) return;
  }
  assert.fail(`${key} never reached ${label}`);
}

/** Runs in the page, and returns the texts whose contrast is below WCAG's 4.5 to 1. */
function faintTexts() {
  const luminance = (color) => color.match(/[\d.]+/g).slice(0, 3)
    .map((c) => (c / 255 <= 0.04045 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const background = (element) => {
    const color = getComputedStyle(element).backgroundColor;
    return color === "rgba(0, 0, 0, 0)" ? background(element.parentElement) : color;
  };
  return [...document.querySelectorAll('body :not([aria-disabled="true"])')]
    .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n instanceof Text && n.data.trim()))
    .filter((e) => {
      const both = [getComputedStyle(e).color, background(e)].map(luminance);
      return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05) < 4.5;
    })
    .map((e) => e.textContent);
}

export default function access() {
  pageTest("a whole fight is played by keyboard, and the focus is never lost", async (v) => {
    await tabTo(v, "Pick an encounter");
    await v.page.keyboard.type("riv");
    await v.card("Maud").waitFor();
    await tabTo(v, "Seed");
    await v.page.keyboard.type("4");
    await v.key("Enter");
    await tabTo(v, "A person plays Maud");
    await v.key("Space");
    assert.equal(await v.focused(), "A person plays Maud");
    await tabTo(v, "Next turn", "Shift+Tab");

    const met = new Set();
    for (let presses = 0; !/^(Won|Drawn)/.test(await v.text("#standing")); presses++) {
      assert.ok(presses < 100, "the fight does not end");
      const kind = await v.page.evaluate(() => (document.activeElement.id || document.activeElement.closest("#prompt")?.id));
      met.add(kind);
      await v.key("Enter");
    }
    assert.deepEqual([...met].sort(), ["action", "prompt", "step"]);
    assert.match(await v.text('#latest[aria-live="polite"]'), /Victory for/);

    await tabTo(v, "Undo");
    await v.key("Enter");
    assert.equal(await v.focused(), "Undo");
    await tabTo(v, "Chart the odds");
    await v.key("Enter");
    assert.equal(await v.focused(), "Stop");
    await v.key("Enter");
    assert.equal(await v.focused(), "Chart the odds");
  });

  pageTest("at 320 px the heading is whole, and what is asked and what came of it are in view", async (v) => {
    const inView = (selector) => v.page.locator(selector).last().evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= document.querySelector(".masthead").offsetHeight && bottom <= innerHeight;
    });
    assert.ok(await v.page.locator("h1").evaluate((h1) => h1.offsetHeight < 1.5 * parseFloat(getComputedStyle(h1).lineHeight)));
    await v.pick("duel.yaml");
    await v.newFight("1");
    await v.seat("Ilse");
    await v.press("Declare");
    for (let presses = 0; !/^(Won|Drawn)/.test(await v.text("#standing")); presses++) {
      assert.ok(presses < 100, "the fight does not end");
      await v.page.locator(await v.text("#prompt") ? "#prompt .primary" : "#step").focus();
      await v.key("Enter");
      if (await v.text("#prompt")) assert.ok(await inView("#prompt-text"), `the prompt, after ${presses} presses`);
    }
    assert.ok(await inView("#journal p:not(:empty)"), "the result");
    await v.page.getByLabel("Trials").selectOption("1000");
    await v.chart();
    assert.ok(await inView(".outcome:first-child"), "the odds");
    assert.equal(await v.page.evaluate(() => document.documentElement.scrollWidth), 320);
  }, { viewport: { width: 320, height: 568 } });

  pageTest("at 360 px nothing spills, every control has a name, and text is legible in light and dark", async (v) => {
    await v.pick("perfect-blow.lua");
    await v.pick("battle.yaml");
    await v.write(v.encounter, (await v.encounter.inputValue()).replace("Reavers", "R".repeat(60)));
    await v.newFight("18446744073709551557");
    await v.press("Next round");
    await v.seat("Town Levy");
    await v.page.getByLabel("Trials").selectOption("1000");
    await v.chart();

    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      await v.page.emulateMedia({ colorScheme });
      assert.deepEqual(await v.page.evaluate(faintTexts), []);
      backgrounds.add(await v.page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    assert.equal(backgrounds.size, 2);
    assert.equal(await v.page.evaluate(() => document.documentElement.scrollWidth), 360);
    const outline = await v.page.locator("body").ariaSnapshot();
    assert.match(outline, /- combobox "What will Town Levy do/);
    assert.doesNotMatch(outline, /- (button|checkbox|combobox|textbox|link|img)(?! ")/);
  }, { viewport: { width: 360, height: 740 } });
}
