// The library's picture of the state graph, with a ring on the state that the towers show.

import { domainOf } from "./address.js";
import { byId, svg } from "./dom.js";
import { Lane } from "./lane.js";

/** What the picture is, and how it shows a solution. */
const CAPTIONS = {
  puzzle: ["The state graph: a dot is a state, and a line a move.", "The cheapest way is green, and the ring is where the towers are."],
  graph: ["The graph, with the cost of each edge.", "The cheapest way is green."],
  grid: ["The grid. Brown cells cost more to enter.", "The cheapest way is green."],
};

export const drawing = new Lane(byId("drawing"));

const [content, caption] = drawing.region.children;
const ring = svg("circle", { class: "here" });
/** @type {number[][]} Where each state of the solution is. */
let path = [];
let marked = 0;
/** The size that the picture was asked for, since its type must not shrink with it. */
let size = "";

export function showDrawing() {
  drawing.region.classList.remove("empty");
  caption.textContent = CAPTIONS[domainOf()].join(" ");
  const graph = [content.clientWidth, content.clientHeight];
  size = String(graph);
  drawing.ask({ graph }, ({ picture: inset, most, lacks_moves: lacksMoves }) => {
    path = inset?.path ?? [];
    drawing.region.classList.toggle("empty", !inset);
    if (!inset) {
      caption.textContent = `The ${domainOf() === "puzzle" ? "state graph" : domainOf()} is not drawn, as it has over ${most.toLocaleString("en")} states.`;
      return content.replaceChildren();
    }
    const picture = new DOMParser().parseFromString(inset.svg, "image/svg+xml").documentElement;
    // The page has its own heading and background.
    const [title, paper] = picture.children;
    const [, , width, height] = picture.getAttribute("viewBox")?.split(" ") ?? [];
    Object.assign(picture, { role: "img", ariaLabel: `The graph of ${title.textContent}`, style: `width: ${width}px; height: ${height}px` });
    [title, paper].forEach((part) => part.remove());
    if (path.length === 0) caption.textContent = CAPTIONS[domainOf()][0];
    if (lacksMoves) caption.textContent = "The state graph, with the cheapest way. The other moves are too many to draw.";
    ring.setAttribute("r", String(Math.max(inset.radius + 3, 7)));
    picture.append(ring);
    content.replaceChildren(picture);
    markState(marked);
  });
}

/** @param {number} moves How many have been made. */
export function markState(moves) {
  marked = moves;
  const [x, y] = (domainOf() === "puzzle" && path[moves]) || [];
  ring.toggleAttribute("hidden", x === undefined);
  ring.style.translate = `${x}px ${y}px`;
}

new ResizeObserver(() => {
  const [width, height] = size.split(",").map(Number);
  const change = Math.abs(content.clientWidth - width) + Math.abs(content.clientHeight - height);
  if (content.clientHeight > 0 && (change > 40 || content.clientWidth < width || content.clientHeight < height) && !byId("result").matches(".failed")) requestAnimationFrame(showDrawing);
}).observe(content);
