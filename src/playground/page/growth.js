// How the least cost grows with the number of disks.

import { byId, html } from "./dom.js";
import { Lane } from "./lane.js";
import { sentence } from "./message.js";

/** @typedef {{ disks: number, from: string, to: string, cost: string | null }} Term */

export const growing = new Lane(byId("growth"));

const table = /** @type {HTMLTableElement} */ (byId("growth").firstElementChild);

/** The last table stays until the first new term comes. */
export function showGrowth() {
  /** @type {Term[]} */
  const terms = [];
  const onTerm = (/** @type {Term} */ term) => {
    terms.push(term);
    showTerms(terms);
    byId("conjecture").replaceChildren();
    growing.region.classList.remove("stale");
  };
  growing.ask("growth", (report) => showConjecture(report, terms), { onTerm, again: showGrowth });
}

/** @param {Term[]} terms */
function showTerms(terms) {
  const logs = terms.map(({ cost }) => Math.log(Number(cost) + 1));
  const rows = terms.map(({ disks, from, to, cost }, index) => {
    const ratio = Number(cost ?? NaN) / Number(terms[index - 1]?.cost);
    const bar = html("div", { style: `width: ${(100 * logs[index]) / Math.max(...logs, 1)}%` });
    const ends = [from, to].map((end) => html("td", { class: "end" }, html("code", {}, end)));
    const cells = [cost === null ? "unreachable" : BigInt(cost).toLocaleString("en"), Number.isFinite(ratio) ? `× ${ratio.toFixed(3)}` : "", bar];
    const row = html("tr", {}, html("th", { scope: "row" }, String(disks)), ...ends, ...cells.map((cell) => html("td", {}, cell)));
    if (String(disks) === /** @type {HTMLInputElement} */ (byId("disks")).value) row.ariaCurrent = "true";
    return row;
  });
  table.tBodies[0].replaceChildren(...rows);
}

/**
 * @param {{ conjecture: { recurrence: string, growth: number } | null, end: string | null }} report
 * @param {Term[]} terms
 */
function showConjecture({ conjecture, end }, terms) {
  const parts = conjecture
    ? ["A conjecture that fits these terms: ", html("code", {}, conjecture.recurrence), `. It grows as ${Number(conjecture.growth.toFixed(4))}ⁿ.`]
    : ["No short recurrence fits these terms."];
  showTerms(terms);
  byId("conjecture").replaceChildren(...(end ? [...sentence(end), " "] : []), ...parts);
}
