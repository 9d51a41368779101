// The sentences that go with each step.

/** @import { Fate, Neighbour, Run, SearchNode, Step } from "./data.js" */
/** @import { Meeting } from "./meeting.js" */
/** @import { Moment } from "./moment.js" */
import { map, moveName, searchEnd } from "./data.js";
import { SIDES, boundText, costText, counted, listed, nameOf, number } from "./format.js";
import { isDropped, isTied } from "./moment.js";

/** @type {[Fate, string][]} */
const EFFECTS = [
  ["added", "Added"],
  ["updated", "Now reached from here:"],
  ["reopened", "Reopened at a lower cost:"],
  ["cut", "Past the bound:"],
];

/** @param {SearchNode} node */
function sumOf({ g, h, f }) {
  return `f = ${costText(g)} + ${costText(h)} = ${costText(f)}`;
}

/**
 * The value that decides a node's turn.
 * @param {Run} run
 * @param {SearchNode} node
 */
export function priority(run, node) {
  const { depth, g, h } = node;
  const sum = sumOf(node);
  const deepest = run.algorithm === "idastar" ? `depth ${depth}, ${sum}` : `depth ${depth}`;
  const byOrder = { depth: `depth ${depth}`, g: `g = ${costText(g)}`, h: `h = ${costText(h)}` };
  return { ...byOrder, f: sum, bound: sum, deepest }[run.method.order];
}

/**
 * Why a step's node has its turn.
 * @param {Run} run
 * @param {Step} step
 */
export function reason(run, { node, round }) {
  const where = run.algorithm === "bidirectional" ? ` on the ${SIDES[node.side]} side` : "";
  const value = priority(run, node);
  if (run.algorithm === "idastar" && node.joined > 0)
    return `of the states added in step ${number(node.joined)}, its ${sumOf(node)} is the least`;
  if (run.method.order === "deepest") return `${value} is the greatest`;
  if (run.method.order === "bound") return `${value} is within the bound of ${costText(round?.bound ?? 0)}`;
  return `${value} is the least${where}`;
}

/**
 * A neighbour with the name of its move, and its f if it was cut off.
 * @param {SearchNode} node
 * @param {Neighbour} neighbour
 */
function neighbourText(node, neighbour) {
  const move = node.side === 0 ? moveName(node.state, neighbour.state) : moveName(neighbour.state, node.state);
  const notes = [move, neighbour.f !== null && `f = ${costText(neighbour.f)}`].filter(Boolean);
  return nameOf(neighbour) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
}

/** @param {Moment} moment */
export function whatHappened({ run, last, finished, frontier }) {
  if (finished) return run.verdict;
  if (!last) return `The search begins with ${listed(frontier.map(nameOf))} in the frontier.`;
  const effects = EFFECTS.flatMap(([fate, words]) => {
    const affected = last.neighbours.filter((neighbour) => neighbour.fate === fate);
    const texts = affected.map((neighbour) => neighbourText(last.node, neighbour));
    return texts.length > 0 ? [`${words} ${listed(texts)}.`] : [];
  });
  const way = last.node.side === 1 ? " backwards" : "";
  return `Expanded ${nameOf(last.node)}${way}. ${effects.join(" ") || "Nothing new."}`;
}

/** @param {Moment} moment */
export function whatIsNext(moment) {
  if (moment.finished) return aboutSolution(moment);
  const dropped = moment.frontier.filter((node) => isDropped(moment, node)).map(nameOf);
  const first = dropped.length > 0 ? `Dropped (${moment.run.method.drops}): ${listed(dropped)}. ` : "";
  return first + whoseTurn(moment);
}

/** @param {Moment} moment */
function whoseTurn(moment) {
  const { run, next } = moment;
  const frontier = moment.frontier.filter((node) => !isDropped(moment, node));
  if (!next) return whyItEnds(moment);
  const name = nameOf(next.node);
  if (frontier.length === 0 && next.round) {
    const [round, bound] = [next.round.number, boundText(run, next.round.bound)];
    return `The frontier is empty, so round ${round} begins again at ${name} with the bound raised to ${bound}.`;
  }
  if (frontier.length === 1 && run.method.order !== "bound")
    return `${name} is next: no other state is waiting.`;
  const tied = frontier.filter((node) => node !== next.node && isTied(run, next, node)).map(nameOf);
  const tie = tied.length > 0 ? ` It is tied with ${listed(tied)}.` : "";
  return `${name} is next: ${reason(run, next)}.${tie}`;
}

/**
 * How far the solution has been played, or why there is nothing to play.
 * @param {Moment} moment
 */
export function moveCount({ run, walked }) {
  if (run.path.length > 1) return `Move ${number(walked)} of ${number(run.path.length - 1)}`;
  return run.solved ? "No moves to play" : "No solution found";
}

/** @param {Moment} moment */
function aboutSolution(moment) {
  const { run, time, walked } = moment;
  if (run.path.length < 2) return "";
  if (time < searchEnd) return "The solution is played once every search has ended.";
  if (walked === 0) return `Step on to play the solution: ${counted(run.path.length - 1, "move")}.`;
  const [from, to] = run.path.slice(walked - 1, walked + 1);
  const name = moveName(from, to);
  return `${moveCount(moment)}: ${name ? `${name}, ` : ""}from ${map.labels[from]} to ${map.labels[to]}.`;
}

/** @param {Moment} moment */
function whyItEnds({ run, meeting, frontier }) {
  if (!run.solved) return `The search ends here. ${run.verdict}`;
  const goal = map.labels[run.path[run.path.length - 1]];
  if (run.method.takesGoal) return `${goal} is next, and it is the goal: the search ends.`;
  if (!meeting) return `The goal ${goal} has been reached: the search ends.`;
  if (run.method.order === "depth")
    return "The sides go a layer at a time, so their first meeting is the best: the search ends.";
  return `${stoppingTest(frontier, meeting)}: the search ends.`;
}

/**
 * Bidirectional Dijkstra's test. A way not yet found has to pass through both frontiers.
 * @param {SearchNode[]} frontier
 * @param {Meeting} meeting
 */
function stoppingTest(frontier, { cost }) {
  const [forward, backward] = [0, 1].map((side) => frontier.find((node) => node.side === side));
  if (!forward || !backward) return `The ${SIDES[forward ? 1 : 0]} side has run out, so no other way is left`;
  const least = forward.g + backward.g;
  const sum = `The least g's add up to ${costText(forward.g)} + ${costText(backward.g)} = ${costText(least)}`;
  return `${sum}, so ${least < cost ? "a way may still" : "no way can"} cost less than ${costText(cost)}`;
}

/**
 * Where the sides met and at what cost, and why that has not yet ended the search.
 * @param {Moment} moment
 */
export function aboutMeeting({ run, meeting, frontier, next, walked }) {
  if (!meeting || walked > 0) return "";
  const sum = `${meeting.g.map(costText).join(" + ")} = ${costText(meeting.cost)}`;
  const met = `The sides have met at ${nameOf(meeting)}`;
  if (run.method.order === "depth") return `${met}, at cost ${sum}.`;
  const best = `${met}. The best so far is ${sum}.`;
  if (!next) return best;
  if (next.node.side === 1) return `${best} The test for stopping comes after the backward side's turn.`;
  return `${best} ${stoppingTest(frontier, meeting)}.`;
}
