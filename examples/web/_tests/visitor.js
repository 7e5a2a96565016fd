import { readFileSync } from "node:fs";

/** Uses the page as a person does, by its labels, and waits for what follows. */
export class Visitor {
  constructor(page) {
    this.page = page;
  }

  async open(url = this.page.url()) {
    await this.page.goto(url);
    await this.#checked();
  }

  /** Opens the page in another tab of the same browser. */
  async otherTab() {
    const other = new Visitor(await this.page.context().newPage());
    await other.open(this.page.url());
    return other;
  }

  /** Presses a button that opens files, and chooses these, given by name. */
  async upload(button, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(button).click()]);
    await chooser.setFiles(Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) })));
    await this.page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
    await this.#checked();
  }

  /** Presses a button that downloads a file, and returns the file's name and text. */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
  }

  /** Waits until the fight has nothing left to do. */
  async idle() {
    await this.page.locator('#fight[data-state="idle"]').waitFor();
  }

  async #checked() {
    await this.page.locator('#setup[data-state="checked"]').waitFor();
    await this.idle();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name) {
    await this.click(this.button(name));
  }

  /** Clicks, and not so soon after a decision that it is the rest of a double click. */
  async click(locator) {
    const decides = await locator.evaluate((e) => e.matches("#prompt *, #gm *, .slot, #forecast"));
    await locator.click();
    await Promise.all([this.idle(), decides && this.page.waitForTimeout(450)]);
  }

  async key(key) {
    await this.page.keyboard.press(key);
    await this.idle();
  }

  get encounter() {
    return this.page.getByLabel("Encounter, in YAML or JSON");
  }

  get rules() {
    return this.page.getByLabel("House rules, in Lua");
  }

  async pick(name) {
    await this.page.getByLabel(name.endsWith(".yaml") ? "Pick an encounter" : "Pick house rules").selectOption({ value: name });
    await this.#checked();
  }

  async write(editor, text) {
    await editor.fill(text);
    await this.#checked();
  }

  async writeRules(text) {
    await this.pick("my-rules.lua");
    await this.write(this.rules, text);
  }

  async newFight(seed) {
    await this.page.getByLabel("Seed").fill(seed);
    await this.press("New fight");
  }

  async seat(name) {
    await this.page.getByLabel(`A person plays ${name}`, { exact: true }).click();
    await this.idle();
  }

  async chart() {
    await this.button("Chart the odds").click();
    await this.button("Chart the odds").waitFor();
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  /** The narration's lines, but for the blank ones. */
  async narration() {
    return (await this.page.locator("#journal p").allTextContents()).filter(Boolean);
  }

  card(name) {
    return this.page.getByRole("article", { name, exact: true });
  }

  /** The label or text of what has the focus. */
  focused() {
    return this.page.evaluate(() => {
      const element = document.activeElement;
      if (element === document.body) return "nothing";
      return element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent;
    });
  }
}
