// Draws the state graph. Shape says all that colour says: hollow waits, filled is expanded, and
// squares work from the goal.

/** @import { Camera } from "./camera.js" */
/** @import { SearchNode } from "./data.js" */
/** @import { Moment } from "./moment.js" */
import { map, positions } from "./data.js";
import { clamp, html } from "./dom.js";
import { Pen } from "./pen.js";

const allStates = map.labels.map((_, state) => state);
const arcCosts = new Map(map.arcs.map(([from, to, cost]) => [from * allStates.length + to, cost]));
/** Each two-way pair of equal cost once, and every other arc as a one-way move. */
const edges = map.arcs
  .map(([from, to, cost]) => ({
    from,
    to,
    cost,
    oneWay: arcCosts.get(to * allStates.length + from) !== cost,
  }))
  .filter(({ from, to, oneWay }) => oneWay || from < to);
const oneWayEdges = edges.filter(({ oneWay }) => oneWay);
const edgeEnds = edges.map(({ from, to }) => [from, to]);
const hasCosts = edges.some(({ cost }) => cost !== 1);

/** Two canvases: the graph itself below, redrawn only when the view changes, and the search above. */
export class GraphView {
  ground = html("canvas");
  canvas = html("canvas", { role: "img", "aria-label": "The state graph" });
  groundKey = "";

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /**
   * The state under a pointer, if there is one.
   * @param {MouseEvent} event
   */
  stateAt({ offsetX, offsetY }) {
    const { scale, x, y } = this.camera.projection(this.canvas);
    let [found, least] = [-1, Math.max(14, scale * 0.4)];
    positions.forEach((point, state) => {
      const distance = Math.hypot(point[0] * scale + x - offsetX, point[1] * scale + y - offsetY);
      if (distance < least) [found, least] = [state, distance];
    });
    return found < 0 ? undefined : found;
  }

  /**
   * @param {Moment} moment
   * @param {{next?: number, hovered?: number}} rings
   */
  draw(moment, { next, hovered }) {
    const projection = this.camera.projection(this.canvas);
    const pen = new Pen(this.canvas, projection);
    const key = JSON.stringify([projection, pen.width, pen.height, devicePixelRatio, pen.colour("card")]);
    if (key !== this.groundKey) drawGround(new Pen(this.ground, projection));
    this.groundKey = key;

    drawSearch(pen, moment);
    if (moment.finished) drawSolution(pen, moment.run.path);
    if (pen.scale > 12) pen.arrows(oneWayEdges);
    if (moment.current !== undefined) {
      const square = !moment.finished && moment.last?.node.side === 1;
      const radius = Math.max(5, pen.radius * 1.1);
      pen.states([moment.current], { fill: "current", stroke: "ink", radius, square, text: "on-current" });
    }
    if (next !== undefined) pen.ring(next, [5, 4]);
    if (hovered !== undefined) pen.ring(hovered, []);
    if (allStates.length > 0) pen.tag(0, map.goals.includes(0) ? "start = goal" : "start");
    for (const goal of map.goals.slice(0, 8)) if (goal !== 0) pen.tag(goal, "goal");
  }
}

/** @param {Pen} pen */
function drawGround(pen) {
  // Where states touch, their dots already hide the edges between them.
  if (pen.scale > 1.5) pen.lines(edgeEnds, "unseen", clamp(pen.radius / 8, 0.8, 2));
  if (hasCosts && pen.scale > 50) pen.costs(edges);
  const look =
    pen.font > 0 ? { fill: "faint", text: "muted" } : { fill: "unseen", radius: pen.radius * 0.55 };
  pen.states(allStates, look);
}

/**
 * @param {Pen} pen
 * @param {Moment} moment
 */
function drawSearch(pen, { expanded, frontier, last, finished }) {
  const sides = ["forward", "backward"].map((colour, side) => {
    /** @param {SearchNode[]} nodes */
    const own = (nodes) => nodes.filter((node) => node.side === side);
    return { colour, square: side === 1, closed: own(expanded), open: own(frontier) };
  });
  /** @param {SearchNode[]} nodes */
  const statesOf = (nodes) => nodes.map((node) => node.state);
  // The search tree is lost among states that are only a pixel or two apart.
  for (const { colour, closed, open } of pen.scale > 8 ? sides : []) {
    const tree = closed.concat(open).map((node) => [node.parent ?? node.state, node.state]);
    pen.lines(tree, colour, clamp(pen.radius / 5, 1, 3));
  }
  for (const { colour, square, closed } of sides) {
    pen.states(statesOf(closed), { fill: colour, square, text: "card" });
  }
  for (const { colour, square, open } of sides) {
    const radius = Math.max(3, pen.radius * 0.92);
    pen.states(statesOf(open), { fill: "card", stroke: colour, square, radius, text: "ink" });
  }
  const cut = finished ? [] : (last?.neighbours.filter(({ fate }) => fate === "cut") ?? []);
  for (const { state } of cut) pen.cross(state);
}

/**
 * @param {Pen} pen
 * @param {number[]} path
 */
function drawSolution(pen, path) {
  const moves = path.slice(1).map((state, index) => [path[index], state]);
  pen.lines(moves, "solution", clamp(pen.radius * 0.8, 3.5, 12));
  if (pen.scale > 8) pen.states(path, { fill: "solution", text: "card" });
}
