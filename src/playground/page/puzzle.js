// The controls that set a puzzle. The library makes each change, and gives back the new setting.

import { adopt, changed, setting } from "./address.js";
import { drawArcs } from "./arcs.js";
import { byId, html } from "./dom.js";
import { reword } from "./fields.js";
import { Hand } from "./hand.js";
import { Lane } from "./lane.js";
import { Towers, pegLetter } from "./towers.js";

/**
 * @typedef {object} Shape What is needed to draw a state, with the start and a goal.
 * @property {number[]} room
 * @property {[number, number | null][]} looks
 * @property {string} from
 * @property {string} to
 * @property {boolean} has_other_goals
 */
/** @typedef {{ pegs: number, disks: number, arcs: number[][], allow_if: string | null, towers: Shape | null }} Puzzle */

export const editing = new Lane(byId("editing"));

/** Each edit waits for the one before, as it builds on its result. */
let lastEdit = Promise.resolve();
/** The moves that the diagram shows. Most changes leave them alone, and many pegs are slow to draw. */
let shownArcs = "";

/** @param {object} change */
function edit(change) {
  const show = (/** @type {Record<string, string>} */ link) =>
    adopt(changed({ view: setting.get("view") }, new URLSearchParams(link)));
  lastEdit = lastEdit.then(() => editing.ask({ edit: change }, show));
}

/** @type {(from: number, to: number, cost: string | null) => void} */
const setArc = (from, to, cost) => edit({ arc: { from, to, cost } });

const ends = ["start", "goal"].map((id) => {
  const picture = /** @type {SVGSVGElement} */ (document.querySelector(`#${id}`));
  return new Hand(picture, false, (disk, _, peg) => edit({ place: { in_goal: id === "goal", disk, peg } }));
});

const counts = ["disks", "pegs"].map((key) => {
  const field = /** @type {HTMLInputElement} */ (byId(key));
  field.addEventListener("change", () => edit({ [key]: field.value }));
  for (const button of field.parentElement?.querySelectorAll("button") ?? []) {
    button.addEventListener("click", () => {
      const count = (Number(field.value) || 0) + Number(button.dataset.step);
      if (count >= 0) edit({ [key]: (field.value = String(count)) });
    });
  }
  return field;
});

/**
 * Until the library has read a link, its counts stand as they are written.
 * @param {URLSearchParams} link
 */
export function showCounts(link) {
  for (const field of counts) field.value = link.get(field.name) ?? field.value;
}

/** @param {Puzzle} puzzle */
export function showPuzzle({ pegs, disks, arcs, allow_if, towers }) {
  reword("allow_if", allow_if ?? "");
  [disks, pegs].forEach((count, index) => (counts[index].value = String(count)));
  if (shownArcs !== `${pegs} ${arcs}`) {
    shownArcs = `${pegs} ${arcs}`;
    drawArcs(byId("arcs"), pegs, arcs, (from, to, allow) => setArc(from, to, allow ? "1" : null));
  }
  showCosts(arcs);
  byId("other-goals").hidden = !towers?.has_other_goals;
  ends.forEach((hand, end) => {
    hand.picture.toggleAttribute("hidden", !towers);
    if (!towers) return;
    hand.use(new Towers(hand.picture, towers.room, towers.looks));
    hand.towers?.show(end === 0 ? towers.from : towers.to, 0);
  });
}

/** @param {number[][]} arcs */
function showCosts(arcs) {
  const list = /** @type {HTMLElement} */ (byId("costs").lastElementChild);
  const names = arcs.map(([from, to]) => `${pegLetter(from)}→${pegLetter(to)}`);
  // The fields stay while the moves do, so that the keyboard keeps its place.
  if (list.textContent !== names.join("")) {
    list.replaceChildren(...names.map((name) => html("label", {}, name, html("input", { inputmode: "numeric" }))));
  }
  list.querySelectorAll("input").forEach((field, index) => {
    const [from, to, cost] = arcs[index];
    if (field !== document.activeElement) field.value = String(cost);
    field.onchange = () => setArc(from, to, field.value);
  });
}
