// The numbers that are written on the picture. `teach/words.rs` writes the same in a figure.

/** @import { Run, SearchNode } from "./data.js" */
/** @import { Moment } from "./moment.js" */
import { costText } from "./format.js";

/** @typedef {{parts: string[], short: string, kind: "reached" | "before" | "cut"}} Values `short` is for a small cell. */

/**
 * @param {Run} run
 * @param {SearchNode} node
 * @returns {Values}
 */
function reachedValues(run, node) {
  const [g, h, f] = [node.g, node.h, node.f].map(costText);
  if (node.h === null) return { parts: [`g=${g}`], short: g, kind: "reached" };
  return { parts: run.method.order === "h" ? [`g=${g} `, `h=${h}`] : [`${g}+${h}`, `=${f}`], short: f, kind: "reached" };
}

/**
 * What to write at each vertex. Where a state has several nodes, the cheapest gives its numbers.
 * If both sides have reached it, that is the cheapest of the side whose mark lies on top.
 * @param {Moment} moment
 * @param {(node: SearchNode) => number | null} vertexOf
 * @returns {(vertex: number) => Values | undefined}
 */
export function valuesAt({ run, expanded, frontier, cutOff }, vertexOf) {
  /** @type {Map<number | null, SearchNode>} */
  const best = new Map();
  for (const node of [expanded, frontier].flatMap((nodes) => [0, 1].flatMap((side) => nodes.filter((own) => own.side === side)))) {
    const other = best.get(vertexOf(node));
    if (other?.side !== node.side || node.g < other.g) best.set(vertexOf(node), node);
  }
  return (vertex) => {
    const [node, f, h] = [best.get(vertex), cutOff.get(vertex) ?? null, run.estimates[vertex] ?? null];
    if (node) return reachedValues(run, node);
    if (f !== null) return { parts: [`f=${costText(f)}`], short: costText(f), kind: "cut" };
    return h === null ? undefined : { parts: [`h=${costText(h)}`], short: costText(h), kind: "before" };
  };
}

/**
 * What the numbers mean, for the legend.
 * @param {Run} run
 * @param {boolean} areShort
 */
export function valuesKey({ estimates, method }, areShort) {
  if (estimates.length === 0) return areShort ? "numbers: g, the cost so far" : "g: the cost so far";
  if (method.order === "h") return areShort ? "numbers: h, the estimate" : "g: the cost so far; h: the estimate";
  return areShort ? "numbers: f = g + h; grey: h" : "2+3=5 is g + h = f";
}
