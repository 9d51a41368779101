// Fields that hold one key of the setting, under that key's name.

import { adopt, changed, domainOf, setting } from "./address.js";

/** Those marked `data-edit` and `data-own` are looked after elsewhere. */
const PLAIN = /** @type {NodeListOf<HTMLInputElement>} */ (
  document.querySelectorAll(":is(input, textarea, #choices select)[name]:not([data-edit], [data-own])")
);
/** An empty text is still a graph or a grid. */
const KEPT_EMPTY = ["dot", "csv", "maze"];
/** Fields that only one kind of text has a use for, each with the key of that text. */
const NEEDS = { dot: "dot", csv: "csv", directed: "csv" };

/** @param {string} name */
export function fieldsNamed(name) {
  const isInUse = (/** @type {Element} */ field) => !field.closest(`[data-for]:not([data-for=${domainOf()}])`);
  return [...document.getElementsByName(name)].filter((field) => field.localName !== "details" && isInUse(field));
}

/** @type {Map<string, [string | null, string]>} For a key, a value and the library's clearer wording of it. */
const wordings = new Map();

/**
 * Shows the present value of a key in other words, once it is no longer being typed.
 * @param {string} name
 * @param {string} text
 */
export function reword(name, text) {
  wordings.set(name, [setting.get(name), text]);
  showFields();
}

/** @param {string} name */
export function wordingOf(name) {
  const [written, reworded] = wordings.get(name) ?? [];
  return (written === setting.get(name) ? reworded : setting.get(name)) ?? "";
}

export function showFields() {
  for (const [name, key] of Object.entries(NEEDS)) {
    for (const field of document.getElementsByName(name)) field.parentElement?.toggleAttribute("hidden", !setting.has(key));
  }
  for (const field of PLAIN) {
    // A large maze takes seconds to lay out as text, so that waits until it is asked for.
    if (field.name === "maze" && field.closest("details:not([open])")) continue;
    const value = field === document.activeElement ? (setting.get(field.name) ?? "") : wordingOf(field.name);
    if (field.type === "checkbox") field.checked = value.toLowerCase() === field.value;
    else if (field.value !== value) field.value = value;
  }
}

export function listenToFields() {
  document.addEventListener("toggle", showFields, { capture: true });
  for (const field of document.querySelectorAll("input:not([type]), textarea")) {
    Object.assign(field, { spellcheck: false, autocomplete: "off", autocapitalize: "off" });
  }
  for (const field of PLAIN) {
    field.addEventListener("blur", () => wordings.has(field.name) && showFields());
    field.addEventListener("input", () => {
      const isBox = field.type === "checkbox";
      const isSet = isBox ? field.checked : field.value !== "" || KEPT_EMPTY.includes(field.name);
      adopt(changed({ [field.name]: isSet ? field.value : null }), isBox ? undefined : field);
    });
  }
}
