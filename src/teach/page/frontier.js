// The frontier as a table, or as two for a search from both ends.

/** @import { Run, SearchNode } from "./data.js" */
/** @import { Moment } from "./moment.js" */
import { map } from "./data.js";
import { byId, html } from "./dom.js";
import { SIDES, costText, counted, nameOf, number } from "./format.js";
import { candidates, isDropped } from "./moment.js";

const MAX_ROWS = 40;

/**
 * The values that an algorithm works with.
 * @param {Run} run
 * @returns {("depth" | "g" | "h" | "f")[]}
 */
function columnsOf({ nodes, method }) {
  const byDepth = method.order === "depth" || method.cutsByDepth;
  if (nodes[0].h !== null) return byDepth ? ["depth", "g", "h"] : ["g", "h", "f"];
  return byDepth ? ["depth", "g"] : ["g"];
}

/**
 * @param {Moment} moment
 * @param {boolean} quizzing Whether to hide what comes next.
 */
export function showFrontier(moment, quizzing) {
  const { run, frontier, done, finished } = moment;
  const sides = run.algorithm === "bidirectional" ? SIDES : ["state"];
  const columns = columnsOf(run);
  const deciding = columns.includes("f") && run.method.order !== "g" ? "f" : run.method.order;
  const next = moment.next?.node ?? frontier.find((node) => node.left === done + 1 && !node.dropped);

  /** @param {SearchNode} node */
  const row = (node) => {
    const isNext = node === next && !quizzing && !finished;
    const name = html("td", {}, html("button", { class: "link" }, nameOf(node)));
    if (isNext) name.append(html("small", {}, "next"));
    if (isDropped(moment, node) && !quizzing) name.append(html("small", {}, "dropped"));
    const values = columns.map((key) => {
      const value = key === "depth" ? number(node.depth) : costText(node[key]);
      return html("td", { class: key === deciding ? "decides" : "", "data-column": key }, value);
    });
    const parent = html("td", { class: "name" }, node.parent === null ? "–" : map.labels[node.parent]);
    const cells = [name, ...values, ...(sides.length === 1 ? [parent] : [])];
    return html("tr", { class: isNext ? "next" : "", "data-state": node.state }, ...cells);
  };
  /** @type {(heading: string, side: number) => HTMLElement} */
  const table = (heading, side) => {
    const nodes = (quizzing ? candidates(moment) : frontier).filter((node) => node.side === side);
    const shown = nodes.slice(0, MAX_ROWS);
    if (quizzing) shown.sort((a, b) => nameOf(a).localeCompare(nameOf(b), "en", { numeric: true }));
    const headings = [heading, ...columns, ...(sides.length === 1 ? ["from"] : [])];
    const rows = shown.map(row);
    if (nodes.length > MAX_ROWS) {
      rows.push(
        html(
          "tr",
          {},
          html("td", { colspan: headings.length }, `and ${number(nodes.length - MAX_ROWS)} more`),
        ),
      );
    }
    const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
    return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
  };

  byId("frontier-title").textContent =
    `Frontier: ${counted(frontier.length, "state")}, ${quizzing ? "by name" : "best first"}`;
  byId("frontier-tables").replaceChildren(...sides.map(table));
}
