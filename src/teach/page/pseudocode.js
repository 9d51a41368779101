// The pseudocode, with a mark on the line at which the search stands.

/** @import { Run } from "./data.js" */
/** @import { Moment } from "./moment.js" */
import { byId, html } from "./dom.js";

/** @param {Run} run */
export function showPseudocode(run) {
  byId("pseudocode").replaceChildren(...run.method.pseudocode.split("\n").map((line) => html("span", {}, `${line}\n`)));
}

/**
 * The lines that the latest step has run, in order.
 * @param {Moment} moment
 */
function linesRun({ run, last, finished }) {
  const { test, take, neighbours, add, stop } = run.method.lines;
  if (run.nodes.length === 0) return [];
  if (finished && !run.solved) return [test];
  if (finished) return run.method.takesGoal && stop !== test ? [take, stop] : [stop];
  if (!last) return [0];
  const tested = run.method.takesGoal && stop !== test ? [take, stop] : [take];
  return last.neighbours.length > 0 ? [...tested, neighbours, add] : [...tested, neighbours];
}

/** @param {Moment} moment */
export function markLines(moment) {
  const lines = linesRun(moment);
  [...byId("pseudocode").children].forEach((line, index) => {
    line.classList.toggle("ran", lines.includes(index));
    line.ariaCurrent = index === lines.at(-1) ? "step" : null;
  });
}
