// The menu of examples. The puzzles are those of the catalogue in `docs/rules.md`.

/** @import { Domain } from "./address.js" */
import { OPENING, adoptProblem, domainOf, setting } from "./address.js";
import { byId, html } from "./dom.js";

/** @typedef {Record<string, string>} Keys */

const classic = { rules: "classic", disks: "4" };
const pairs = { ...classic, disk_size: "(disk + 1) / 2" };
const magnetic = { ...classic, disks: "3", stacking: "magnetic" };
const field = (/** @type {number} */ y) => (y === 7 ? "...S.............G..." : ".".repeat(21));

/** @type {Record<Domain, Record<string, Record<string, Keys>>>} `dot` and `maze` may name a file. */
const EXAMPLES = {
  puzzle: {
    "Three pegs": {
      "The exam's sample": Object.fromEntries(new URLSearchParams(OPENING)),
      "The V": { disks: "3" },
      "Classic": classic,
      "The legend's 64 disks": { ...classic, disks: "64" },
      "Cyclic": { rules: "cyclic", disks: "3", to: "B" },
      "Cyclic with one arc back": { rules: "AB,BC,CA,BA", disks: "3", from: "B", to: "A" },
      "Classic without one arc": { rules: "A-B,B-C,CA", disks: "3" },
    },
    "More pegs": {
      "Classic on four pegs": { ...classic, pegs: "4" },
      "Classic on five pegs": { ...classic, pegs: "5" },
      "Four in a row": { pegs: "4", disks: "3" },
      "The star": { rules: "star", pegs: "4", disks: "3", to: "B" },
      "Cyclic on four pegs": { rules: "cyclic", pegs: "4", disks: "3", to: "C" },
      "A spare peg each": { ...classic, pegs: "4", allow_if: "disk % 2 == 1 && to != C || disk % 2 == 0 && to != B" },
    },
    "Other stackings": {
      "Bottleneck": { ...classic, stacking: "within:2" },
      "Tower of London": { rules: "classic", stacking: "any", capacity: "3,2,1", from: "1 2|3|", to: "3|2 1|" },
      "Magnetic": magnetic,
      "Magnetic with coloured posts": { ...magnetic, allow_if: "(to!=A || face_up) && (to!=C || !face_up)" },
      "A disordered start": { ...classic, stacking: "any", allow_if: "top == 0 || size < top_size", from: "1 3 2 4||" },
      "Pancakes": { ...classic, disks: "3", flip_disks: "true" },
    },
    "Sizes and colours": {
      "Two of each size": pairs,
      "Two of each size, in order": { ...pairs, disk_colour: "disk" },
      "Two towers merge": { ...pairs, from: "AB...", to: "A" },
      "Antwerpen": { ...classic, disks: "6", disk_size: "(disk+2)/3", disk_colour: "disk%3", from: "ABC...", to: "BCA..." },
      "Rainbow": { ...classic, disk_colour: "disk % 3", allow_if: "top == 0 || colour != top_colour" },
    },
    "Other goals and costs": {
      "Any tower": { ...classic, from: "ABC...", to: "A/B/C" },
      "The largest disk only": { to: "__C" },
      "Odd and even apart": { ...classic, to: "BC..." },
      "A move costs the disk's size": { ...classic, move_cost: "size" },
      "Higher costs more": { ...classic, pegs: "4", move_cost: "height + 1" },
    },
  },
  graph: {
    Graphs: {
      "Romania": { dot: "romania.dot", algorithm: "greedy,astar" },
      "An exercise": { dot: "exercise.dot", algorithm: "dijkstra,astar", ties: "name" },
      "An inconsistent heuristic": { dot: "reopen.dot", algorithm: "astar" },
    },
  },
  grid: {
    Grids: {
      "A trap": { maze: "trap.maze", algorithm: "bfs,astar", view: "search" },
      "A marsh": { maze: "marsh.maze", algorithm: "bfs,dijkstra" },
      "An open field": { maze: Array.from({ length: 15 }, (_, y) => field(y)).join("\n") },
    },
  },
};

const menu = /** @type {HTMLSelectElement} */ (byId("examples"));
/** @type {Map<string, URLSearchParams>} The setting of each example, as far as its file is loaded. */
const settings = new Map();

/** @param {Domain} domain */
const examplesOf = (domain) => Object.values(EXAMPLES[domain]).flatMap((group) => Object.entries(group));

/** @param {URLSearchParams} link */
export function problemOf(link) {
  const ofSearch = ["v", "view", "algorithm", "heuristic", "weight", "ties", "repeats", "goal_test", "depth_limit", "beam_width"];
  return JSON.stringify([...link].filter(([key]) => !ofSearch.includes(key)).sort());
}

/**
 * @param {Domain} domain
 * @param {string} [name] By default, the first.
 */
export async function openExample(domain, name) {
  const [own, keys] = examplesOf(domain).find(([own]) => own === name) ?? examplesOf(domain)[0];
  const link = new URLSearchParams(keys);
  menu.ariaBusy = "true";
  for (const key of ["dot", "maze"]) {
    if (keys[key]?.endsWith(`.${key}`)) link.set(key, await (await fetch(keys[key])).text());
  }
  settings.set(own, link);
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
  const shown = examplesOf(domain).find(([name, keys]) => problemOf(settings.get(name) ?? new URLSearchParams(keys)) === problem);
  menu.value = shown?.[0] ?? "";
}

menu.addEventListener("change", () => openExample(domainOf(), menu.value));
