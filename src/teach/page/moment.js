// What a recorded search looks like at one time. Nothing is searched here: it is all looked up.

/** @import { Run, SearchNode, Step } from "./data.js" */
/** @import { Meeting } from "./meeting.js" */
import { searchEnd } from "./data.js";
import { clamp } from "./dom.js";
import { bestMeeting } from "./meeting.js";

/**
 * @typedef {object} Moment
 * @property {Run} run
 * @property {number} time
 * @property {number} done The number of expansions made.
 * @property {boolean} finished
 * @property {Step | undefined} last The latest expansion.
 * @property {Step | undefined} next
 * @property {SearchNode[]} expanded In this round, if the search forgets the others.
 * @property {SearchNode[]} frontier Best first.
 * @property {Map<number, number | null>} cutOff The states past this round's bound, with their least f.
 * @property {Meeting | undefined} meeting The best so far.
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
  const steps = run.steps.slice(since, done);
  const expanded = steps.map((step) => step.node);
  const frontier = run.nodes.filter((node) => node.joined <= done && done < node.left);
  frontier.sort((a, b) => a.place - b.place);
  const cutOff = run.method.cuts ? cutOffIn(steps, expanded.concat(frontier)) : new Map();
  const meeting = bestMeeting(run, done);
  const walked = clamp(time - searchEnd, 0, run.path.length - 1);
  const onPath = finished ? run.path[walked] : undefined;
  const current = onPath ?? (next ? undefined : meeting?.state) ?? last?.node.state;
  return { run, time, done, finished, last, next, expanded, frontier, cutOff, meeting, walked, current };
}

/**
 * A state that one way brings past the bound is not cut off if another keeps it within.
 * @param {Step[]} steps
 * @param {SearchNode[]} within
 */
function cutOffIn(steps, within) {
  /** @type {Moment["cutOff"]} */
  const cutOff = new Map();
  for (const { neighbours } of steps) {
    for (const { state, fate, f } of neighbours) {
      if (fate === "cut") cutOff.set(state, f === null ? null : Math.min(f, cutOff.get(state) ?? f));
    }
  }
  for (const { state } of within) cutOff.delete(state);
  return cutOff;
}

/**
 * Negative if `a` goes before `b`, and 0 if they are tied. IDA* tries a state's neighbours by f.
 * @param {Run} run
 * @param {SearchNode} a
 * @param {SearchNode} b
 */
function comparePriority(run, a, b) {
  return a.rank - b.rank || (run.algorithm === "idastar" ? Number(a.f) - Number(b.f) : 0);
}

/**
 * The nodes that a student may pick from. A new round begins with a start that was not waiting.
 * @param {Moment} moment
 */
export function candidates({ frontier, next }) {
  return frontier.length === 0 && next ? [next.node] : frontier;
}

/**
 * Whether a waiting node goes without an expansion, before the next step.
 * @param {Moment} moment
 * @param {SearchNode} node
 */
export function isDropped({ done }, node) {
  return node.dropped && node.left === done + 1;
}

/**
 * Whether the algorithm could as well have taken `node` for this step.
 * @param {Run} run
 * @param {Step} step
 * @param {SearchNode} node
 */
export function isTied(run, step, node) {
  if (node.dropped && (node.left <= step.node.left || node.state === step.node.state)) return false;
  if (run.method.order === "bound") return node.rank <= (step.round?.bound ?? 0);
  return node.side === step.node.side && comparePriority(run, node, step.node) <= 0;
}
