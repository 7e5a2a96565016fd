// Makes the labeled controls that fill in an action or a GM's command.
/** @import { Combatant, System } from "./protocol.js" */
import { make } from "./dom.js";
import { signed } from "./words.js";

/**
 * @template Value
 * @typedef {{ element: HTMLElement, read: () => Value }} Control
 */

/**
 * @param {string} label
 * @param {HTMLElement[]} inputs
 */
const labeled = (label, ...inputs) => make("label", { className: "control" }, make("span", {}, label), ...inputs);

let lists = 0;

/**
 * Reads as undefined while it is blank.
 * @param {string} label
 * @param {{ required?: boolean, value?: string, placeholder?: string, suggest?: string[] }} options
 * @returns {Control<string | undefined>}
 */
export function text(label, { suggest = [], ...properties } = {}) {
  const input = make("input", { autocomplete: "off", ariaLabel: label, ...properties });
  const list = make("datalist", { id: `list-${lists++}` }, ...[...new Set(suggest)].map((value) => make("option", { value })));
  if (suggest.length > 0) input.setAttribute("list", list.id);
  return { element: labeled(label, input, list), read: () => input.value.trim() || undefined };
}

/**
 * @param {string} label
 * @param {string} placeholder
 * @returns {Control<string>}
 */
export function lines(label, placeholder) {
  const area = make("textarea", { rows: 5, placeholder, required: true, spellcheck: false, autocapitalize: "off", ariaLabel: label });
  return { element: labeled(label, area), read: () => area.value };
}

/**
 * @param {string} label
 * @param {number} [value] without one, it may be left blank
 * @returns {Control<number | undefined>}
 */
export function number(label, value) {
  const input = make("input", { type: "number", value: String(value ?? ""), required: value !== undefined });
  return { element: labeled(label, input), read: () => (input.value === "" ? undefined : input.valueAsNumber) };
}

/**
 * @template Value
 * @param {string} label
 * @param {[text: string, value: Value][]} options
 * @param {Value} [chosen]
 * @returns {Control<Value>}
 */
export function choice(label, options, chosen) {
  const list = make("select", { ariaLabel: label }, ...options.map(([words, value]) => make("option", { selected: value === chosen }, words)));
  return { element: labeled(label, list), read: () => options[list.selectedIndex][1] };
}

/**
 * Is a choice among names.
 * @param {string} label
 * @param {string[]} names
 * @param {string} [none] the words for choosing none of them, if one may
 */
export function oneOf(label, names, none) {
  /** @type {[string, string | undefined][]} */
  const options = names.map((name) => [name, name]);
  return choice(label, none ? [[none, undefined], ...options] : options);
}

/**
 * @param {string} label
 * @returns {Control<true | undefined>}
 */
export function flag(label, checked = false) {
  const box = make("input", { type: "checkbox", checked });
  return { element: make("label", { className: "flag" }, box, label), read: () => box.checked || undefined };
}

/**
 * @param {string} label
 * @param {string[]} names
 * @returns {Control<string[]>}
 */
export function someOf(label, names, checked = false) {
  const flags = names.map((name) => flag(name, checked));
  return {
    element: make("fieldset", { className: "row some" }, make("legend", {}, label), ...flags.map(({ element }) => element)),
    read: () => names.filter((_, i) => flags[i].read()),
  };
}

/**
 * Offers the words of the system's ladder, if it has one.
 * @param {System} system
 * @returns {Control<number | undefined>}
 */
export function difficulty({ rungs }, label = "Difficulty") {
  if (!rungs) return number(label);
  return choice(label, rungs.words.map((word, i) => [`${word} (${signed(rungs.from + i)})`, rungs.from + i || undefined]), undefined);
}

/**
 * @param {System} system
 * @param {Combatant} c
 */
export const skill = (system, c, required = true) =>
  text("Skill", { required, suggest: [...(c.skills ?? c.ratings ?? []).map(({ name }) => name), ...(system.skills ?? [])] });

/**
 * Returns what some controls hold, by their keys, without those that are blank.
 * @template {Record<string, Control<unknown>>} Controls
 * @param {Controls} controls
 */
export function readAll(controls) {
  const entries = Object.entries(controls).map(([key, control]) => [key, control.read()]);
  return /** @type {{ [Key in keyof Controls]: ReturnType<Controls[Key]["read"]> }} */ (
    Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

/** @param {Record<string, Control<unknown>>} controls */
export const elementsOf = (controls) => Object.values(controls).map(({ element }) => element);

/** @typedef {[name: string, value: string | boolean][]} Entered What was typed, picked or ticked, in order. */

/** @param {Element} element */
const inputsOf = (element) => [...element.querySelectorAll("input, select")].map((found) => {
  const input = /** @type {HTMLInputElement} */ (found);
  return { input, name: input.ariaLabel || input.id || input.closest("label")?.textContent || "" };
});

/**
 * @param {Element} element
 * @returns {Entered}
 */
export const entered = (element) => inputsOf(element).map(({ input, name }) => [name, input.type === "checkbox" ? input.checked : input.value]);

/**
 * Fills in the controls of the same names as a person would, so one may bring up the next.
 * What is no longer offered is passed over.
 * @param {Element} element
 * @param {Entered} values
 */
export function enter(element, values) {
  for (const [wanted, value] of values) {
    const input = inputsOf(element).find(({ name }) => name === wanted)?.input;
    if (!input || input instanceof HTMLSelectElement && ![...input.options].some((option) => option.value === value)) continue;
    Object.assign(input, typeof value === "boolean" ? { checked: value } : { value });
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
