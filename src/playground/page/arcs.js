// The diagram of the pegs, with an arrow to click for each move.

import { svg } from "./dom.js";
import { pegLetter } from "./towers.js";

const WIDTH = 300;
/** With more pegs, an arrow for each forbidden move would hide the rest. */
const MAX_PEGS_WITH_ALL_ARROWS = 6;
/** A click this near an arrow that is shown means that one. Any other must be within the second distance. */
const [ON_ARROW, NEAR_ARROW] = [5, 16];

/** @typedef {{element: SVGElement, lines: number[][][], toggle: () => void}} Arrow */

const picture = /** @type {SVGSVGElement} */ (document.querySelector("#arcs"));
/** @type {Arrow[]} */
let arrows = [];
/** The moves that have been allowed on this many pegs. Their arrows stay in view, to be clicked back. */
let seen = { pegs: 0, names: new Set() };

/**
 * @param {number} pegs
 * @param {number[][]} arcs Each allowed move's two pegs and its cost.
 * @param {(from: number, to: number, allow: boolean) => void} onClick
 */
export function drawArcs(pegs, arcs, onClick) {
  const [radius, height] = [pegs > 10 ? 11 : 14, pegs <= 3 ? 96 : Math.min(40 + 26 * pegs, 260)];
  const places = placesOf(pegs, height, radius + 4);
  const costs = new Map(arcs.map(([from, to, cost]) => [from * pegs + to, cost]));
  const showsCosts = arcs.some(([, , cost]) => cost !== 1);
  const focused = picture.querySelector(":focus")?.ariaLabel;
  if (seen.pegs !== pegs) seen = { pegs, names: new Set() };
  arrows = places.flatMap((start, from) =>
    places.flatMap((end, to) => {
      if (from === to) return [];
      const [cost, name] = [costs.get(from * pegs + to), `${pegLetter(from)} to ${pegLetter(to)}`];
      if (cost) seen.names.add(name);
      const element = svg("g", { role: "checkbox", tabindex: 0, "aria-checked": String(Boolean(cost)), "aria-label": name });
      element.classList.toggle("unshown", pegs > MAX_PEGS_WITH_ALL_ARROWS && !seen.names.has(name));
      const { lines, parts } = arrowParts(start, end, radius + 6, showsCosts ? cost : undefined);
      const toggle = () => onClick(from, to, !cost);
      element.append(...parts);
      element.onkeydown = (event) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        toggle();
      };
      return [{ element, lines, toggle }];
    }),
  );
  const discs = places.flatMap(([x, y], peg) => [
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y, "aria-hidden": "true" }, pegLetter(peg)),
  ]);
  picture.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
  picture.replaceChildren(...arrows.map((arrow) => arrow.element), ...discs);
  arrows.find((arrow) => arrow.element.ariaLabel === focused)?.element.focus();
}

/** @param {MouseEvent} event */
function nearestArrow({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  const toLine = (/** @type {number[][]} */ [[ax, ay], [bx, by]]) => {
    const share = Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)));
    return Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y);
  };
  const near = arrows.map((arrow) => ({ arrow, gap: Math.min(...arrow.lines.map(toLine)) })).filter(({ gap }) => gap < NEAR_ARROW);
  near.sort((a, b) => a.gap - b.gap);
  return (near.find(({ arrow, gap }) => gap < ON_ARROW && !arrow.element.matches(".unshown")) ?? near[0])?.arrow;
}

picture.addEventListener("click", (click) => nearestArrow(click)?.toggle());
for (const type of /** @type {const} */ (["mousemove", "mouseleave"])) {
  picture.addEventListener(type, (event) => {
    const nearest = type === "mousemove" ? nearestArrow(event) : undefined;
    for (const arrow of arrows) arrow.element.classList.toggle("nearest", arrow === nearest);
  });
}

/**
 * The pegs go round from the top left to the top right, so that three make a V.
 * @param {number} pegs
 * @param {number} height
 * @param {number} margin
 */
function placesOf(pegs, height, margin) {
  const angles = Array.from({ length: pegs }, (_, peg) => (Math.PI * (2 * peg + 1)) / pegs);
  /** @type {(values: number[], low: number, high: number) => number[]} */
  const fit = (values, low, high) => {
    const [least, range] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
    return values.map((value) => low + (high - low) * (range > 1e-6 ? (value - least) / range : 0.5));
  };
  const xs = fit(angles.map((angle) => -Math.sin(angle)), 40, WIDTH - 40);
  const ys = fit(angles.map((angle) => -Math.cos(angle)), margin, height - margin);
  return xs.map((x, peg) => [x, ys[peg]]);
}

/**
 * An arrow that keeps to the right of the line between two pegs, and `gap` away from each.
 * @param {number[]} start
 * @param {number[]} end
 * @param {number} gap
 * @param {number | undefined} cost
 */
function arrowParts([x, y], [endX, endY], gap, cost) {
  const length = Math.hypot(endX - x, endY - y);
  const [dx, dy] = [(endX - x) / length, (endY - y) / length];
  /** @type {(along: number, aside?: number) => number[]} */
  const at = (along, aside = 0) => [x + along * dx - (6 + aside) * dy, y + along * dy + (6 + aside) * dx];
  // The tail begins late, or it would lie under the heads that come to its peg.
  const [tail, tip] = [Math.max(gap, Math.min(gap + 22, length / 3)), length - gap];
  const shaft = `M${at(tail)} L${at(tip)}`;
  const [costX, costY] = at((tail + tip - 7) / 2);
  const head = [at(tip - 7, 4.5), at(tip), at(tip - 7, -4.5)];
  const parts = [
    svg("path", { class: "reach", d: shaft }),
    svg("path", { class: "shaft", d: shaft }),
    svg("path", { class: "head", d: `M${head.join(" L")}` }),
    ...(cost ? [svg("text", { x: costX, y: costY }, String(cost))] : []),
  ];
  return { parts, lines: [[at(tail), at(tip)], head.slice(0, 2), head.slice(1), [head[0], head[2]]] };
}
