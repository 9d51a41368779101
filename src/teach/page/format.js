// Numbers and names as a person would write them.

/** @import { Run } from "./data.js" */
import { gridRows, map } from "./data.js";

/** The estimate that stands for "no goal can be reached". */
const INFINITE = 2 ** 62;
const [FULL, SHORT, SMALL] = [{ maximumFractionDigits: 6 }, { maximumFractionDigits: 3 }, { maximumSignificantDigits: 4 }].map(
  (digits) => new Intl.NumberFormat("en", digits),
);

export const SIDES = ["forward", "backward"];

/**
 * More than six decimals are cut to three, or to four significant digits.
 * @param {number} value
 */
export function number(value) {
  // Most numbers are small costs, and the formatter is slow.
  if (Number.isInteger(value) && value < 1000) return String(value);
  return (Number(value.toFixed(6)) === value ? FULL : value < 1 ? SMALL : SHORT).format(value);
}

/**
 * A cost or an estimate, which is recorded as a whole number of the map's units.
 * @param {number | null} value
 */
export function costText(value) {
  if (value === null) return "–";
  return value >= INFINITE ? "∞" : number(value / (map.unit ?? 1));
}

/**
 * A round's bound, which is a depth for iterative deepening and else a cost.
 * @param {Run} run
 * @param {number} bound
 */
export function boundText(run, bound) {
  return run.algorithm === "iddfs" ? number(bound) : costText(bound);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {{state: number}} item */
export function nameOf({ state }) {
  return map.labels[state];
}

/**
 * The first few of a list. A cell's name has a comma of its own, so cells are parted by semicolons.
 * @param {string[]} texts
 */
export function listed(texts) {
  const most = 4;
  const rest = texts.length > most ? ` and ${number(texts.length - most)} more` : "";
  return texts.slice(0, most).join(gridRows ? "; " : ", ") + rest;
}
