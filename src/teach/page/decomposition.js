// The decomposition by largest disk: one task's routes at a time, each part a link to its own.

/** @import { Explanation, Part, Route } from "./data.js" */
import { byId, html, link } from "./dom.js";

/**
 * @param {Explanation} explanation
 * @param {number[]} trail The tasks that were opened, from the whole puzzle down.
 */
export function showDecomposition(explanation, trail = [0]) {
  const { opening, tasks, closing } = explanation;
  const task = tasks[trail[trail.length - 1]];
  /** @type {(text: string, to: number[]) => HTMLElement} */
  const opener = (text, to) =>
    link(text, () => {
      showDecomposition(explanation, to);
      byId("decomposition").querySelector("button")?.focus();
    });
  /** @type {(name: Node | string, cost: string) => HTMLElement} */
  const line = (name, cost) => html("p", {}, html("span", {}, name), html("span", {}, cost));
  /** @param {Part} part */
  const partLine = ({ text, cost, task: smaller }) =>
    line(
      smaller !== null && tasks[smaller].routes.length > 0 ? opener(text, [...trail, smaller]) : text,
      cost,
    );
  /** @param {Route} route */
  const card = ({ text, cost, chosen, parts }) =>
    html(
      "div",
      { class: chosen ? "route chosen" : "route" },
      line(chosen ? `✓ ${text}` : text, cost),
      ...parts.map(partLine),
    );

  const intro =
    trail.length === 1
      ? html("p", {}, opening.join(" "))
      : html("p", {}, opener("← back", trail.slice(0, -1)), ` To ${task.text}:`);
  const note = html("p", { class: "note" }, closing.join(" "));
  byId("decomposition").replaceChildren(
    html("h2", {}, "Why no search is needed"),
    intro,
    ...task.routes.map(card),
    note,
  );
}
