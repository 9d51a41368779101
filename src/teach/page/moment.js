// What a recorded search looks like at one time. Nothing is searched here: it is all looked up.

/** @import { Run, SearchNode, Step } from "./data.js" */
import { searchEnd } from "./data.js";
import { clamp } from "./dom.js";

/**
 * @typedef {object} Moment
 * @property {Run} run
 * @property {number} done The number of expansions made.
 * @property {boolean} finished
 * @property {Step | undefined} last The latest expansion.
 * @property {Step | undefined} next
 * @property {SearchNode[]} expanded In this round, if the search forgets the others.
 * @property {SearchNode[]} frontier Best first.
 * @property {number} walked The moves of the solution that have been shown.
 * @property {number | undefined} current The state that the towers show.
 */

/**
 * @param {Run} run
 * @param {number} time
 * @returns {Moment}
 */
export function momentAt(run, time) {
  const done = Math.min(time, run.steps.length);
  const finished = time >= run.end;
  const [last, next] = [run.steps[done - 1], run.steps[done]];
  const since = run.method.restarts ? (last?.round?.first ?? 0) : 0;
  const expanded = run.steps.slice(since, done).map((step) => step.node);
  const frontier = run.nodes.filter((node) => node.joined <= done && done < node.left);
  frontier.sort((a, b) => a.place - b.place);
  const walked = clamp(time - searchEnd, 0, run.path.length - 1);
  const onPath = finished ? run.path[walked] : undefined;
  const current = onPath ?? last?.node.state;
  return { run, done, finished, last, next, expanded, frontier, walked, current };
}

/**
 * The nodes that a student may pick from. A new round begins with a start that was not waiting.
 * @param {Moment} moment
 */
export function candidates({ frontier, next }) {
  return frontier.length === 0 && next ? [next.node] : frontier;
}

/**
 * Whether the algorithm could as well have taken `node` for this step.
 * @param {Run} run
 * @param {Step} step
 * @param {SearchNode} node
 */
export function isFair(run, step, node) {
  const most = run.method.order === "bound" ? (step.round?.bound ?? 0) : step.node.rank;
  return node.side === step.node.side && node.rank <= most;
}
