// The menu of examples. The puzzles are those of the catalogue in `docs/rules.md`.

/** @import { Domain } from "./address.js" */
import { OPENING, adoptProblem, domainOf, setting } from "./address.js";
import { byId, html, recall, remember } from "./dom.js";

/** @typedef {Record<string, string>} Keys */

const classic = { rules: "classic", disks: "4" };
const pairs = { ...classic, disk_size: "(disk + 1) / 2" };
const magnetic = { ...classic, disks: "3", stacking: "magnetic" };
const field = (/** @type {number} */ y) => (y === 7 ? "...S.............G..." : ".".repeat(21));

/** @type {Record<Domain, Record<string, Record<string, [string, Keys]>>>} Each with its rule. `dot` and `maze` may name a file. */
const EXAMPLES = {
  puzzle: {
    "Three pegs": {
      "The exam's sample": ["The pegs stand in a V: a disk moves only to a neighbouring peg, and never onto a smaller disk.", Object.fromEntries(new URLSearchParams(OPENING))],
      "The V": ["A disk moves only to a neighbouring peg, so the tower passes through every state.", { disks: "3" }],
      "Classic": ["A disk may go to any peg, but never onto a smaller disk.", classic],
      "The legend's 64 disks": ["The classic rule. The slider jumps to any of the moves.", { ...classic, disks: "64" }],
      "Cyclic": ["Disks go only one way round: A to B, B to C, and C to A.", { rules: "cyclic", disks: "3", to: "B" }],
      "Cyclic with one arc back": ["Disks go one way round, and also from B back to A.", { rules: "AB,BC,CA,BA", disks: "3", from: "B", to: "A" }],
      "Classic without one arc": ["Every move is allowed but A to C.", { rules: "A-B,B-C,CA", disks: "3" }],
    },
    "More pegs": {
      "Classic on four pegs": ["A disk may go to any peg. One more peg saves most of the moves.", { ...classic, pegs: "4" }],
      "Classic on five pegs": ["A disk may go to any of five pegs.", { ...classic, pegs: "5" }],
      "Four in a row": ["A disk moves only to a neighbouring peg.", { pegs: "4", disks: "3" }],
      "The star": ["Every move goes to or from the centre, peg A.", { rules: "star", pegs: "4", disks: "3", to: "B" }],
      "Cyclic on four pegs": ["Disks go only one way round the four pegs.", { rules: "cyclic", pegs: "4", disks: "3", to: "C" }],
      "A spare peg each": ["Odd disks may not use C, and even disks may not use B.", { ...classic, pegs: "4", allow_if: "disk % 2 == 1 && to != C || disk % 2 == 0 && to != B" }],
    },
    "Other stackings": {
      "Bottleneck": ["A disk may also lie on the next smaller one.", { ...classic, stacking: "within:2" }],
      "Tower of London": ["Disks stack in any order, but the pegs hold only 3, 2 and 1.", { rules: "classic", stacking: "any", capacity: "3,2,1", from: "1 2|3|", to: "3|2 1|" }],
      "Magnetic": ["A move turns the disk over, and all disks of a stack must have the same side up, red or blue.", magnetic],
      "Magnetic with coloured posts": ["Magnetic disks. The red post takes them only red side up, and the blue post only blue side up.", { ...magnetic, allow_if: "(to!=A || face_up) && (to!=C || !face_up)" }],
      "A disordered start": ["The start is out of order, but each move must be onto a larger disk.", { ...classic, stacking: "any", allow_if: "top == 0 || size < top_size", from: "1 3 2 4||" }],
      "Pancakes": ["A move turns the disk over, and all must end with the red side up.", { ...classic, disks: "3", flip_disks: "true" }],
    },
    "Sizes and colours": {
      "Two of each size": ["Equal disks may lie on each other, and end in either order.", pairs],
      "Two of each size, in order": ["Equal disks may lie on each other, but each pair must end in its old order.", { ...pairs, disk_colour: "disk" }],
      "Two towers merge": ["Two equal towers become one.", { ...pairs, from: "AB...", to: "A" }],
      "Antwerpen": ["Three equal towers of different colours each move on by one peg.", { ...classic, disks: "6", disk_size: "(disk+2)/3", disk_colour: "disk%3", from: "ABC...", to: "BCA..." }],
      "Rainbow": ["The disks have three colours in turn, and none may land on its own colour.", { ...classic, disk_colour: "disk % 3", allow_if: "top == 0 || colour != top_colour" }],
    },
    "Other goals and costs": {
      "Any tower": ["Gather the disks on any one peg.", { ...classic, from: "ABC...", to: "A/B/C" }],
      "The largest disk only": ["In the V, bring the largest disk to C. The others may end anywhere.", { to: "__C" }],
      "Odd and even apart": ["Odd disks go to B, and even disks to C.", { ...classic, to: "BC..." }],
      "A move costs the disk's size": ["Moving disk 3 costs 3, so the cheapest way is not counted in moves.", { ...classic, move_cost: "size" }],
      "Higher costs more": ["A move costs 1, and 1 more for each disk that it lands on.", { ...classic, pegs: "4", move_cost: "height + 1" }],
    },
  },
  graph: {
    Graphs: {
      "Romania": ["Russell and Norvig's road map. h is the straight line to Bucharest.", { dot: "romania.dot", algorithm: "greedy,astar" }],
      "An exercise": ["Small enough to search by hand. Ties go by name.", { dot: "exercise.dot", algorithm: "dijkstra,astar", ties: "name" }],
      "An inconsistent heuristic": ["h never overestimates, yet A* has to expand a state again.", { dot: "reopen.dot", algorithm: "astar" }],
    },
  },
  grid: {
    Grids: {
      "A trap": ["The straight line to the goal leads into a dead end.", { maze: "trap.maze", algorithm: "bfs,astar", view: "search" }],
      "A marsh": ["A brown cell costs its number to enter, so the shortest way is not the cheapest.", { maze: "marsh.maze", algorithm: "bfs,dijkstra" }],
      "An open field": ["Nothing is in the way yet. Paint some walls.", { maze: Array.from({ length: 15 }, (_, y) => field(y)).join("\n") }],
    },
  },
};

const menu = /** @type {HTMLSelectElement} */ (byId("examples"));
/** @type {Record<string, string>} The problem of each example whose file has been loaded. */
const loaded = recall("sessionStorage", "examples") ?? {};

/** @param {Domain} domain */
const examplesOf = (domain) => Object.values(EXAMPLES[domain]).flatMap((group) => Object.entries(group));

export const SEARCH_KEYS = ["algorithm", "heuristic", "weight", "ties", "repeats", "goal_test", "depth_limit", "beam_width"];
/** @type {WeakMap<URLSearchParams, string>} A setting may be a megabyte, and is never changed in place. */
const problems = new WeakMap();

/** @param {URLSearchParams} link */
export function problemOf(link) {
  const isOfProblem = (/** @type {string[]} */ [key]) => !["v", "view", ...SEARCH_KEYS].includes(key);
  const problem = problems.get(link) ?? JSON.stringify([...link].filter(isOfProblem).sort());
  problems.set(link, problem);
  return problem;
}

/**
 * @param {Domain} domain
 * @param {string} [name] By default, the first.
 */
export async function openExample(domain, name) {
  const [own, [, keys]] = examplesOf(domain).find(([own]) => own === name) ?? examplesOf(domain)[0];
  const link = new URLSearchParams(keys);
  menu.ariaBusy = "true";
  for (const key of ["dot", "maze"]) {
    if (keys[key]?.endsWith(`.${key}`)) link.set(key, await (await fetch(keys[key])).text());
  }
  loaded[own] = problemOf(link);
  remember("sessionStorage", "examples", loaded);
  adoptProblem(link);
  menu.ariaBusy = "false";
}

export function showExamples() {
  const domain = domainOf();
  if (menu.dataset.domain !== domain) {
    const group = (/** @type {[string, object]} */ [label, examples]) =>
      html("optgroup", { label }, ...Object.keys(examples).map((name) => html("option", {}, name)));
    const none = html("option", { value: "", disabled: "" }, "Examples…");
    menu.replaceChildren(none, ...Object.entries(EXAMPLES[domain]).map(group));
    menu.dataset.domain = domain;
  }
  const problem = problemOf(setting);
  const shown = examplesOf(domain).find(([name, [, keys]]) => (loaded[name] ?? problemOf(new URLSearchParams(keys))) === problem);
  menu.value = shown?.[0] ?? "";
  byId("about").textContent = shown?.[1][0] ?? "";
}

menu.addEventListener("change", () => openExample(domainOf(), menu.value));
