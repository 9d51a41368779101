// The least cost, and the moves of a solution. A solution may be longer than any list, so the page
// holds a window of it and asks for another when it leaves that.

/** @import { Shape } from "./puzzle.js" */
import { byId, html } from "./dom.js";
import { markState } from "./drawing.js";
import { Lane } from "./lane.js";
import { showNotes } from "./message.js";
import { showRoute } from "./painter.js";
import { Towers } from "./towers.js";

/** @typedef {{ cost: string, length: string, words: string, states: string[], moves: string[] }} Moves */

const MAX_SLIDER_STEPS = 10_000n;
/** How many moves are listed on each side of the current one. */
const AROUND = 2n;

export const solving = new Lane(byId("answer"));
const seeking = new Lane(byId("walk"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const field = /** @type {HTMLInputElement} */ (byId("position"));
const pace = /** @type {HTMLSelectElement} */ (byId("pace"));

/** @type {Towers | undefined} */
let towers;
/** @type {{ after: bigint, states: string[], moves: string[] }} */
let held = { after: 0n, states: [], moves: [] };
let [position, length] = [0n, 0n];
let timer = 0;

/** @type {(a: bigint, b: bigint) => bigint} */
const least = (a, b) => (a < b ? a : b);
/** @type {(a: bigint, b: bigint) => bigint} */
const most = (a, b) => (a > b ? a : b);

export function dropSolution() {
  pause();
  solving.stop();
  seeking.stop();
  towers = undefined;
}

/** @param {Shape | null} shape None if there are too many disks to draw. */
export function solvePuzzle(shape) {
  solving.ask({ moves: { after: "0" } }, (/** @type {Moves} */ answer) => {
    showParts(answer.words, shape !== null, answer.words.includes(answer.cost) ? undefined : answer.cost);
    if (!shape) return;
    towers = new Towers(byId("towers"), shape);
    [held, length] = [{ ...answer, after: 0n }, BigInt(answer.length)];
    slider.max = String(least(length, MAX_SLIDER_STEPS));
    seek(0n);
  });
}

export function solveMap() {
  solving.ask("route", (route) => {
    showParts(route.words, false, undefined);
    showNotes(byId("notes"), route.notes);
    showRoute(route.path);
    const steps = /** @type {string[]} */ (route.solution).slice(0, 1000);
    byId("moves").replaceChildren(...steps.map((step) => html("li", {}, step.replace(" -> ", " → "))));
  });
}

/**
 * @param {string} words
 * @param {boolean} hasTowers
 * @param {string | undefined} digits The cost, if it is too long for the headline.
 */
function showParts(words, hasTowers, digits) {
  const grouped = words.replace(/\b\d{7,}/g, (number) => BigInt(number).toLocaleString("en"));
  byId("headline").textContent = grouped.replace(/ x 10\^(\d+)/g, (_, power) => ` × 10${superscript(power)}`);
  for (const id of ["towers", "transport"]) byId(id).toggleAttribute("hidden", !hasTowers);
  byId("moves").replaceChildren();
  byId("digits").hidden = digits === undefined;
  /** @type {HTMLTextAreaElement} */ (byId("digits").lastElementChild).value = digits ?? "";
}

/** @param {string} digits */
function superscript(digits) {
  return [...digits].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
}

/** @param {bigint} target */
function seek(target, flight = 0) {
  if (!towers) return;
  position = least(most(target, 0n), length);
  slider.value = String((position * BigInt(slider.max)) / most(length, 1n));
  slider.ariaValueText = `${abridged(position)} of ${abridged(length)}`;
  if (field !== document.activeElement) field.value = String(position);
  const [first, last] = [most(position - AROUND - 1n, 0n), least(position + 2n * AROUND, length)];
  if (first >= held.after && last <= held.after + BigInt(held.moves.length)) {
    seeking.stop();
    return showPosition(flight);
  }
  const after = most(position - 50n, 0n);
  seeking.ask({ moves: { after: String(after) } }, (/** @type {Moves} */ answer) => {
    held = { ...answer, after };
    showPosition(flight);
  });
}

/** @param {number} flight */
function showPosition(flight) {
  const state = held.states[Number(position - held.after)];
  towers?.show(state, flight);
  byId("towers").ariaLabel = `The state ${state}`;
  markState(Number(position));
  const rows = [];
  const first = most(position - AROUND, 0n);
  for (let number = first; number <= least(first + 2n * AROUND, length); number++) {
    const move = held.moves[Number(number - held.after) - 1]?.replace(/(\d+):(.)(.)/, "Disk $1 from $2 to $3");
    const row = html("li", {}, html("span", {}, abridged(number)), html("span", {}, move ?? "The start"));
    if (number === position) row.ariaCurrent = "step";
    rows.push(row);
  }
  byId("moves").replaceChildren(...rows);
}

/** @param {bigint} number */
function abridged(number) {
  const digits = String(number);
  return digits.length > 10 ? `…${digits.slice(-8)}` : digits;
}

const flight = () => (Number(pace.value) < 100 ? 0 : 0.8 * Number(pace.value));

function run() {
  if (position >= length) return pause();
  if (!seeking.isBusy) seek(position + 1n, flight());
  timer = setTimeout(run, Number(pace.value));
}

export function pause() {
  clearTimeout(timer);
  byId("run").ariaPressed = "false";
}

/** @type {(id: string, type: string, action: () => void) => void} */
const pausingOn = (id, type, action) =>
  byId(id).addEventListener(type, () => {
    pause();
    action();
  });

pausingOn("back", "click", () => seek(position - 1n, flight()));
pausingOn("forward", "click", () => seek(position + 1n, flight()));
pausingOn("slider", "input", () => seek((length * BigInt(slider.value)) / most(BigInt(slider.max), 1n)));
pausingOn("position", "input", () => /^\d+$/.test(field.value) && seek(BigInt(field.value)));
field.addEventListener("blur", () => (field.value = String(position)));
byId("run").addEventListener("click", () => {
  if (byId("run").ariaPressed === "true") return pause();
  byId("run").ariaPressed = "true";
  if (position === length) seek(0n);
  timer = setTimeout(run, 100);
});
