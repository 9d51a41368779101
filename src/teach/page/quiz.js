// The quiz: its questions, the marking of answers and the score.

/** @import { Run, SearchNode, Step } from "./data.js" */
/** @import { Moment } from "./moment.js" */
import { map, runs } from "./data.js";
import { SIDES, nameOf } from "./format.js";
import { candidates, isDropped, isTied } from "./moment.js";
import { priority, reason, whatIsNext } from "./words.js";

export class Quiz {
  /** @type {Map<Step, boolean>} Whether the first try at each question was right. */
  firstTries = new Map();
  /** @type {{run: Run, time: number, right: boolean, text: string} | undefined} */
  feedback;

  get score() {
    const right = [...this.firstTries.values()].filter(Boolean);
    return `${right.length} of ${this.firstTries.size} right`;
  }

  /**
   * Marks a pick for the next step, and returns the time to go on from.
   * @param {Moment} moment
   * @param {Step} next
   * @param {number} state
   */
  answer(moment, next, state) {
    const { right, text } = mark(moment, next, state);
    if (!this.firstTries.has(next)) this.firstTries.set(next, right);
    this.feedback = { run: moment.run, time: moment.time + Number(right), right, text };
    return this.feedback.time;
  }

  /** @param {Moment} moment */
  feedbackAt({ run, time }) {
    return this.feedback?.run === run && this.feedback.time === time ? this.feedback : undefined;
  }
}

/**
 * The question at this moment, or why there is none.
 * @param {Moment} moment
 */
export function question(moment) {
  const { run, next } = moment;
  if (run.steps.length === 0) {
    const advice = runs.some(({ steps }) => steps.length > 0) ? " Select a search." : "";
    return `There is no question: ${run.explanation ? "the decomposition" : "this run"} expands no states.${advice}`;
  }
  if (!next) return `${whatIsNext(moment)} No question is left.`;
  const side = run.algorithm === "bidirectional" ? `It is the ${SIDES[next.node.side]} side's turn. ` : "";
  return `${side}Pick the state that is expanded next.`;
}

/**
 * @param {Moment} moment
 * @param {Step} next
 * @param {number} state
 */
function mark(moment, next, state) {
  const { run } = moment;
  const name = map.labels[state];
  const waiting = candidates(moment).filter((node) => node.state === state);
  if (state === next.node.state) {
    const why = moment.frontier.length === 0 ? "a new round begins" : reason(run, next);
    return { right: true, text: `✓ ${name} is right: ${why}.` };
  }
  const wasExpanded = moment.expanded.some((node) => node.state === state);
  const leaves = (/** @type {SearchNode} */ node) => isDropped(moment, node) || (node.dropped && wasExpanded);
  if (waiting.length > 0 && waiting.every(leaves))
    return { right: false, text: `✗ ${name} is dropped: ${run.method.drops}.` };
  if (waiting.some((node) => isTied(run, next, node))) {
    const rule = `Of tied states, this run takes ${run.method.ties}.`;
    return { right: true, text: `✓ ${name} is right too. It ties with ${nameOf(next.node)}. ${rule}` };
  }
  const node = waiting.find(({ side }) => side === next.node.side);
  if (node) return { right: false, text: `✗ Not ${name} (${priority(run, node)}): another state goes before it.` };
  const where = waiting.length > 0 ? "on this side" : "in the frontier";
  return { right: false, text: `✗ ${name} is not waiting ${where}.` };
}

let lastTap = -Infinity;

/**
 * Whether a click is the second of a pair. Not every touch screen counts its taps, so they are timed.
 * @param {MouseEvent} click
 */
export function isSecondTap({ detail, timeStamp }) {
  const soon = timeStamp - lastTap < 400;
  lastTap = timeStamp;
  return detail > 1 || (soon && matchMedia("(pointer: coarse)").matches);
}
