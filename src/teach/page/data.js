// The recorded trace, unpacked from the rows that `data.rs` writes. States are numbers.
// The playground loads one trace after another, so what is exported here changes with `load`.

/** @import { Layout } from "./scene.js" */
import { Scene } from "./scene.js";

/**
 * @typedef {object} SearchNode One stay of a state in the frontier.
 * @property {number} state
 * @property {number | null} vertex In its run's tree.
 * @property {number} g
 * @property {number | null} h
 * @property {number | null} f
 * @property {number} side 0 works from the start, 1 from the goal.
 * @property {number | null} parent
 * @property {number} depth
 * @property {number} joined The step that added it.
 * @property {number} left The step that took it out.
 * @property {number} rank Lower goes first, and equal is tied.
 * @property {number} place Its place among all nodes, best first.
 * @property {boolean} dropped Whether it leaves without an expansion, just before the step `left`.
 *
 * @typedef {object} Step
 * @property {SearchNode} node
 * @property {Round | null} round
 * @property {Neighbour[]} neighbours Without those that it left as they were.
 * @property {number} frontier
 * @property {number} generated In all, so far.
 * @property {number} peak
 *
 * @typedef {{state: number, fate: Fate, f: number | null}} Neighbour It has an f if an informed search cut it off.
 * @typedef {{number: number, bound: number, first: number, steps: number}} Round
 * @typedef {typeof FATES[number]} Fate
 * @typedef {"depth" | "g" | "h" | "f" | "deepest" | "bound"} Order
 * @typedef {{text: string, cost: string, task: number | null}} Part
 * @typedef {{text: string, cost: string, chosen: boolean, parts: Part[]}} Route
 * @typedef {{opening: string[], tasks: {text: string, routes: Route[]}[], closing: string[]}} Explanation
 *
 * @typedef {object} Method
 * @property {string} title
 * @property {Order} order
 * @property {string} ties The tied state that goes first.
 * @property {boolean} restarts
 * @property {boolean} cuts
 * @property {boolean} cutsByDepth
 * @property {string} drops Why a node is dropped.
 * @property {boolean} takesGoal
 * @property {string} pseudocode
 * @property {Record<"test" | "take" | "neighbours" | "add" | "stop", number>} lines
 *
 * @typedef {object} About
 * @property {string} algorithm
 * @property {string} name As `compare` lists it.
 * @property {string | null} variant What tells it from other runs of its algorithm.
 * @property {Method} method
 * @property {string} verdict
 * @property {(number | null)[]} estimates
 * @property {Tree | null} tree
 * @property {string} result The verdict in a word or two.
 * @property {boolean} solved
 * @property {number[]} path
 * @property {Explanation | null} explanation
 *
 * @typedef {{scene: Layout, states: number[], vertices: (number | null)[], path: number[], isWhole: boolean, isPreferred: boolean}} Tree
 * @typedef {About & {title: string, treeScene: Scene | null, nodes: SearchNode[], steps: Step[], rounds: Round[], end: number}} Run
 *
 * @typedef {[
 *   [number, number, number | null, number | null],
 *   [number, number | null, number],
 *   [number, number | null, number, number, number],
 * ]} NodeRow
 * @typedef {[number, [number, number] | null, [number, number], [number, number, number?][]]} StepRow
 *
 * @typedef {object} Diagram
 * @property {string[]} labels
 * @property {number[]} goals
 * @property {boolean} whole Whether it has every state, or only those explored.
 * @property {number} unit The recorded cost that is shown as 1.
 *
 * @typedef {object} Data
 * @property {string} title
 * @property {number[] | null} pegs The room on each peg, if the states are towers.
 * @property {[number, number | null][]} [disks] Their sizes and colours, if the rules give any.
 * @property {Diagram} map
 * @property {Layout} scene
 * @property {[number, number, string][]} moves The name of the cheapest move between two states.
 * @property {[About, NodeRow[], StepRow[]][]} runs
 */

const FATES = /** @type {const} */ (["added", "updated", "reopened", "known", "cut"]);

/**
 * @param {NodeRow} row
 * @param {number | null} vertex
 * @returns {SearchNode}
 */
function unpackNode([[state, g, h, f], [side, parent, depth], [joined, left, rank, place, dropped]], vertex) {
  return { state, vertex, g, h, f, side, parent, depth, joined, left: left ?? Infinity, rank, place, dropped: dropped > 0 };
}

/**
 * @param {Data["runs"][number]} rows
 * @returns {Run}
 */
function unpackRun([about, nodeRows, stepRows]) {
  const nodes = nodeRows.map((row, index) => unpackNode(row, about.tree?.vertices[index] ?? null));
  /** @type {Round[]} */
  const rounds = [];
  let [generated, peak] = [0, nodes.filter((node) => node.joined === 0).length];
  const steps = stepRows.map(([node, within, [frontier, count], listed], index) => {
    if (within) {
      rounds[within[0] - 1] ??= { number: within[0], bound: within[1], first: index, steps: 0 };
      rounds[within[0] - 1].steps += 1;
    }
    generated += count;
    peak = Math.max(peak, frontier);
    const neighbours = listed.map(([state, fate, f]) => ({ state, fate: FATES[fate], f: f ?? null }));
    return { node: nodes[node], round: rounds.at(-1) ?? null, neighbours, frontier, generated, peak };
  });
  const title = about.method.title + (about.variant ? ` ${about.variant}` : "");
  const treeScene = about.tree && new Scene(about.tree.scene, about.tree.states);
  // Ending takes a step of its own, after the last expansion.
  return { ...about, title, treeScene, nodes, steps, rounds, end: nodes.length > 0 ? steps.length + 1 : 0 };
}

export let title = "";
/** @type {Data["pegs"]} */
export let pegs;
/** @type {Data["disks"]} */
export let looks;
/** @type {Diagram} */
export let map;
/** @type {Scene} */
export let graphScene;
/** @type {Layout["grid"]} */
export let gridRows;
/** @type {Run[]} */
export let runs;
/** @type {Map<string, string>} */
let moveNames;
/** The timeline has the searches up to `searchEnd`, and then the solution's moves. */
export let [searchEnd, timeEnd] = [0, 0];

/** @type {(() => void)[]} */
const loadListeners = [];

/**
 * For what a module works out once for each trace.
 * @param {() => void} listener
 */
export function onLoad(listener) {
  loadListeners.push(listener);
}

/** @param {string} json */
export function load(json) {
  /** @type {Data} */
  const data = JSON.parse(json);
  ({ title, pegs, disks: looks, map } = data);
  [graphScene, gridRows] = [new Scene(data.scene), data.scene.grid];
  moveNames = new Map(data.moves.map(([from, to, name]) => [`${from} ${to}`, name]));
  runs = data.runs.map(unpackRun);
  searchEnd = Math.max(...runs.map((run) => run.end));
  timeEnd = searchEnd + Math.max(0, ...runs.map((run) => run.path.length - 1));
  for (const listener of loadListeners) listener();
}

/**
 * The name of the cheapest move between two states, if it has one.
 * @param {number} from
 * @param {number} to
 */
export function moveName(from, to) {
  return moveNames.get(`${from} ${to}`) ?? null;
}
