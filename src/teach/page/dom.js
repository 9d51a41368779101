// Making and finding elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A button that looks like text.
 * @param {string} text
 * @param {() => void} action
 */
export function link(text, action) {
  const button = html("button", { class: "link" }, text);
  button.addEventListener("click", action);
  return button;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** The smallest type that is ever drawn, in pixels. */
export const LEGIBLE = 12;

const rootStyle = getComputedStyle(document.documentElement);
const measurer = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));

/** The size of the page's text, in pixels. */
export function rem() {
  return parseFloat(rootStyle.fontSize);
}

/**
 * A canvas font in the figures' family.
 * @param {string} font Its weight and size.
 */
export function fontOf(font) {
  return `${font} ${rootStyle.getPropertyValue("--figure")}`;
}

/**
 * @param {string} text
 * @param {string} font
 */
export function textWidth(text, font) {
  measurer.font = fontOf(font);
  return measurer.measureText(text).width;
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value
 */
export function remember(storage, key, value) {
  try {
    window[storage].setItem(`hanoi-${key}`, JSON.stringify(value));
  } catch {
    // A notebook's frame has no storage, and the page works without.
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`hanoi-${key}`) ?? "null");
  } catch {
    return null;
  }
}
