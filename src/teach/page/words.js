// The sentences that go with each step, and the quiz's answers.

/** @import { Fate, Run, SearchNode, Step } from "./data.js" */
/** @import { Moment } from "./moment.js" */
import { map, searchEnd } from "./data.js";
import { candidates, isFair } from "./moment.js";

/** The estimate that stands for "no goal can be reached". */
const INFINITE = 2 ** 62;
export const SIDES = ["forward", "backward"];

/** @type {[Fate, string][]} */
const EFFECTS = [
  ["added", "Added"],
  ["updated", "Now reached from here:"],
  ["reopened", "Reopened at a lower cost:"],
  ["cut", "Past the bound:"],
];

/** @param {number | null} value */
export function number(value) {
  if (value === null) return "–";
  return value >= INFINITE ? "∞" : value.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {{state: number}[]} items */
function named(items) {
  const names = items.slice(0, 3).map(({ state }) => map.labels[state]);
  return names.join(", ") + (items.length > 3 ? ` and ${items.length - 3} more` : "");
}

/**
 * The value that decides a node's turn.
 * @param {Run} run
 * @param {SearchNode} node
 */
function merit(run, { depth, g, h, f, joined }) {
  const sum = `f = ${number(g)} + ${number(h)} = ${number(f)}`;
  const newest = joined === 0 ? "there from the beginning" : `added in step ${number(joined)}`;
  const byOrder = { depth: `depth ${depth}`, g: `g = ${number(g)}`, h: `h = ${number(h)}` };
  return { ...byOrder, f: sum, bound: sum, newest }[run.method.order];
}

/**
 * Why a step's node has its turn.
 * @param {Run} run
 * @param {Step} step
 */
function reason(run, { node, round }) {
  const where = run.algorithm === "bidirectional" ? ` on the ${SIDES[node.side]} side` : "";
  const value = merit(run, node);
  if (run.method.order === "newest") return `it is the newest, ${value}`;
  if (run.method.order === "bound") return `${value} is within the bound of ${number(round?.bound ?? 0)}`;
  return `${value} is the least${where}`;
}

/** @param {Moment} moment */
export function whatHappened({ run, last, finished, frontier }) {
  if (finished) return run.verdict;
  if (!last) return `The search begins with ${named(frontier)} in the frontier.`;
  const effects = EFFECTS.flatMap(([fate, words]) => {
    const affected = last.neighbours.filter((neighbour) => neighbour.fate === fate);
    return affected.length > 0 ? [`${words} ${named(affected)}.`] : [];
  });
  const way = last.node.side === 1 ? " backwards" : "";
  return `Expanded ${named([last.node])}${way}. ${effects.join(" ") || "Nothing new."}`;
}

/**
 * @param {Moment} moment
 * @param {number} time
 */
export function whatIsNext(moment, time) {
  const { run, next, frontier, finished, walked } = moment;
  if (finished) {
    const moves = run.path.length - 1;
    if (moves < 1) return "";
    if (time < searchEnd) return "The solution is played once every search has ended.";
    return walked === 0
      ? `Step on to play the solution: ${counted(moves, "move")}.`
      : `Move ${walked} of ${moves}.`;
  }
  if (!next) return whyItEnds(run);
  const name = named([next.node]);
  if (frontier.length === 0 && next.round) {
    const { number: round, bound } = next.round;
    return `The frontier is empty, so round ${round} begins again at ${name} with the bound raised to ${number(bound)}.`;
  }
  if (frontier.length === 1 && run.method.order !== "bound")
    return `${name} is next: no other state is waiting.`;
  const tied = frontier.filter((node) => node !== next.node && isFair(run, next, node));
  return `${name} is next: ${reason(run, next)}.${tied.length > 0 ? ` It is tied with ${named(tied)}.` : ""}`;
}

/** @param {Run} run */
function whyItEnds(run) {
  if (!run.solved) return `The search ends here. ${run.verdict}`;
  const goal = map.labels[run.path[run.path.length - 1]];
  if (run.method.takesGoal) return `${goal} is next, and it is the goal: the search ends.`;
  if (run.algorithm !== "bidirectional") return `The goal ${goal} has been reached: the search ends.`;
  return "The two sides have met, and no better way can be left: the search ends.";
}

/**
 * @param {Run} run
 * @param {Step} next
 */
export function question(run, next) {
  const side = run.algorithm === "bidirectional" ? `It is the ${SIDES[next.node.side]} side's turn. ` : "";
  return `${side}Which state is expanded next? Pick it in the graph or the table.`;
}

/**
 * Marks a student's pick for the next step.
 * @param {Moment} moment
 * @param {Step} next
 * @param {number} state
 */
export function mark(moment, next, state) {
  const { run } = moment;
  const name = map.labels[state];
  const waiting = candidates(moment).filter((node) => node.state === state);
  if (state === next.node.state) {
    const why = moment.frontier.length === 0 ? "a new round begins" : reason(run, next);
    return { right: true, text: `✓ ${name} is right: ${why}.` };
  }
  if (waiting.some((node) => isFair(run, next, node))) {
    return {
      right: true,
      text: `✓ ${name} is right too. It ties with ${named([next.node])}, which this run took.`,
    };
  }
  const node = waiting.find(({ side }) => side === next.node.side);
  if (node)
    return { right: false, text: `✗ Not ${name} (${merit(run, node)}): another state goes before it.` };
  return {
    right: false,
    text: `✗ ${name} is not waiting${waiting.length > 0 ? " on this side" : " in the frontier"}.`,
  };
}
