// The library's messages, beside the field that they are about.

import { byId, html } from "./dom.js";
import { fieldsNamed } from "./fields.js";

/**
 * @typedef {object} Failure
 * @property {"input" | "limit" | "unreachable" | "error"} kind
 * @property {string} cause
 * @property {string} [fix]
 * @property {string} [field] A key of the setting, or a file's name.
 * @property {number} [line]
 * @property {string[]} [excerpt] The text before, at and after the fault.
 */

let serial = 0;

/**
 * A sentence, with what the library writes between backticks as code.
 * @param {string} text
 */
export function sentence(text) {
  const whole = text.replace(/^./, (first) => first.toUpperCase()) + (/[.?!]$/.test(text) ? "" : ".");
  return whole.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/**
 * @param {HTMLElement} list
 * @param {string[]} notes
 */
export function showNotes(list, notes) {
  list.replaceChildren(...notes.map((note) => html("li", {}, ...sentence(note))));
}

/**
 * @param {Failure} failure
 * @returns {HTMLElement}
 */
export function explain({ kind, cause, fix, field, line, excerpt }, namesField = true) {
  const place = [namesField && field && `\`${field}\``, line && `line ${line}`].filter(Boolean).join(", ");
  const start = place || (kind === "limit" ? "limit" : "");
  const headline = html("strong", {}, ...sentence(start ? `${start}: ${cause}` : cause));
  const message = html("div", { class: `message ${kind}`, role: "alert" }, headline, " ");
  const [before, at, after] = excerpt ?? [];
  if (before || after) message.append(html("pre", {}, before, html("mark", {}, at), after));
  if (fix) message.append(...sentence(fix));
  return message;
}

/**
 * Opens whatever hides a part of the setting, and scrolls to it.
 * @param {Element} part
 */
export function reveal(part) {
  if (part.closest("#settings")) byId("unfold").ariaPressed = "true";
  part.closest("details:not(.menu)")?.setAttribute("open", "");
  part.scrollIntoView({ block: "nearest" });
}

/**
 * Says why a change was not made, after the control that asked for it. The next click or key takes it back.
 * @param {Failure} failure
 * @param {Element} control
 */
export function refuse(failure, control) {
  const message = explain({ ...failure, cause: `not changed: ${failure.cause}`, excerpt: undefined }, false);
  document.querySelector(".refusal.message")?.remove();
  message.classList.add("refusal");
  control.after(message);
  reveal(message);
  for (const type of ["click", "input", "hashchange"]) addEventListener(type, () => message.remove(), { capture: true, once: true });
}

/**
 * Shows a failure beside its field, if the page has that. The result takes the message back.
 * @param {Failure} failure
 */
export function blameField(failure) {
  const [field] = fieldsNamed(failure.field ?? "");
  if (!field) return undefined;
  const message = Object.assign(explain(failure, false), { id: `message-${++serial}` });
  const label = field.closest("label.row");
  if (label) label.after(message);
  else field.closest(".field")?.append(message);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", message.id);
  reveal(message);
  return () => {
    message.remove();
    if (field.getAttribute("aria-describedby") !== message.id) return;
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  };
}
