// Draws the state graph, or a search tree. Shape says all that colour says: hollow waits, filled is
// expanded, and squares work from the goal.

/** @import { Camera } from "./camera.js" */
/** @import { SearchNode } from "./data.js" */
/** @import { Moment } from "./moment.js" */
/** @import { Scene } from "./scene.js" */
import { graphScene, onLoad } from "./data.js";
import { clamp, html } from "./dom.js";
import { drawEnds, drawGrid, drawNumbers, drawRulers } from "./grid.js";
import { fixedLabels, labelIn, slotOf } from "./labels.js";
import { Pen } from "./pen.js";
import { distance } from "./scene.js";
import { valuesAt } from "./values.js";
import { View } from "./view.js";

const VALUE_COLOURS = { reached: "forward", before: "muted", cut: "wrong" };

/** @type {{key: string, view: View} | undefined} Panels mostly have one size, and then share this. */
let lastView;
onLoad(() => (lastView = undefined));

/** Two canvases: the graph itself below, redrawn only when the view changes, and the search above. */
export class Graph {
  ground = html("canvas");
  canvas = html("canvas", { role: "img", "aria-label": "The state graph" });
  /** @type {Scene} */
  scene = graphScene;
  /** @type {typeof lastView} */
  cached;
  /** @type {(vertex: number) => boolean} A tree has only the vertices that have been reached. */
  isShown = () => true;

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /** If the view has changed, this also redraws the ground. */
  get view() {
    const { canvas, scene } = this;
    const projection = this.camera.projection(this);
    const key = JSON.stringify([projection, canvas.clientWidth, canvas.clientHeight, devicePixelRatio, document.documentElement.className]);
    const isCurrent = (/** @type {typeof lastView} */ own) => own?.key === key && own.view.scene === scene;
    if (this.cached && isCurrent(this.cached)) return this.cached.view;
    if (!lastView || !isCurrent(lastView)) lastView = { key, view: new View(canvas, scene, projection) };
    this.cached = lastView;
    const pen = new Pen(this.ground, lastView.view);
    if (!scene.states) drawGround(pen);
    return lastView.view;
  }

  /**
   * The state under a pointer, if there is one.
   * @param {MouseEvent} event
   */
  stateAt({ offsetX, offsetY }) {
    const { view } = this;
    let [found, least] = [-1, Math.max(14, view.radius * 1.3)];
    for (const vertex of view.states) {
      const apart = distance(view.at(vertex), [offsetX, offsetY]);
      if (apart < least && this.isShown(vertex)) [found, least] = [vertex, apart];
    }
    return found < 0 ? undefined : this.scene.stateOf(found);
  }

  /**
   * @param {Moment} moment
   * @param {{next?: SearchNode, hovered?: number}} rings
   */
  draw(moment, { next, hovered }) {
    if (this.canvas.clientWidth === 0) return;
    const [{ view, scene }, { run, finished, last, meeting }] = [this, moment];
    const tree = scene.states ? run.tree : null;
    const vertexOf = (/** @type {SearchNode} */ node) => (tree ? node.vertex : node.state);
    const reached = new Set(tree ? moment.expanded.concat(moment.frontier).map(vertexOf) : []);
    this.isShown = (vertex) => !tree || reached.has(vertex);
    const path = finished ? (tree ?? run).path : [];
    const current = !tree ? moment.current : (path[moment.walked] ?? last?.node.vertex ?? undefined);

    const pen = new Pen(this.canvas, view);
    drawSearch(pen, moment, vertexOf);
    if (!tree) pen.crosses([...moment.cutOff.keys()]);
    drawSolution(pen, path, meeting?.state);
    pen.arrows();
    if (current !== undefined) {
      const radius = view.hasNumberedCells ? view.radius : Math.max(5, view.radius * 1.1);
      pen.states([current], { fill: "current", stroke: "ink", radius, square: !finished && last?.node.side === 1, text: "on-current" });
    }
    if (view.grid) drawCellLabels(pen, view.grid, moment, { current, path });
    else pen.labels([...fixedLabels(view, this.isShown), ...valueLabels(view, moment, vertexOf, this.isShown)]);
    if (meeting) pen.ring(meeting.state, "backward");
    const coming = next ? vertexOf(next) : null;
    if (coming !== null && this.isShown(coming)) pen.ring(coming, "ink", [5, 4]);
    for (const vertex of hovered === undefined ? [] : view.states) {
      if (scene.stateOf(vertex) === hovered && this.isShown(vertex)) pen.ring(vertex, "ink");
    }
  }
}

/** @param {Pen} pen */
function drawGround(pen) {
  const { radius, edges, hasNamesInside, grid, points } = pen.view;
  if (grid) return drawGrid(pen, grid);
  pen.lines(edges, "unseen", clamp(radius / 4, 0.8, 1.8));
  const look = hasNamesInside ? { fill: "faint", text: "muted" } : { fill: "unseen", radius: radius * 0.7 };
  pen.states([...points.keys()], look);
}

/**
 * @param {Pen} pen
 * @param {Moment} moment
 * @param {(node: SearchNode) => number | null} vertexOf
 */
function drawSearch(pen, { expanded, frontier }, vertexOf) {
  const { view } = pen;
  const sides = ["forward", "backward"].map((colour, side) => {
    /** @param {SearchNode[]} nodes */
    const own = (nodes) => nodes.filter((node) => node.side === side && vertexOf(node) !== null);
    return { colour, square: side === 1, closed: own(expanded), open: own(frontier) };
  });
  /** @param {SearchNode[]} nodes */
  const verticesOf = (nodes) => nodes.map((node) => Number(vertexOf(node)));
  /** The move between a node and its parent, which on the backward side leads to the parent. */
  const link = (/** @type {SearchNode} */ { state, vertex, parent, side }) => {
    if (parent === null) return [];
    if (view.scene.states) return [view.scene.edges[Number(vertex) - 1]];
    return [side === 0 ? { from: parent, to: state } : { from: state, to: parent }];
  };
  // These lines are lost among states that are only a pixel or two apart.
  for (const { colour, closed, open } of view.scene.states || view.scale > 8 ? sides : []) {
    pen.lines(closed.concat(open).flatMap(link), colour, clamp(view.radius / 3, 1, 3));
  }
  for (const { colour, square, closed } of sides) {
    pen.states(verticesOf(closed), { fill: colour, square, text: "card" });
  }
  for (const { colour, square, open } of sides) {
    const radius = Math.max(3, view.radius * 0.92);
    pen.states(verticesOf(open), { fill: "card", stroke: colour, square, radius, text: "ink" });
  }
}

/**
 * @param {Pen} pen
 * @param {number[]} path
 * @param {number | undefined} meeting
 */
function drawSolution(pen, path, meeting) {
  const { radius, scale } = pen.view;
  const moves = path.slice(1).map((to, index) => ({ from: path[index], to }));
  pen.lines(moves, "solution", clamp(radius * 0.5, 3.5, 8));
  if (scale <= 8) return;
  const forward = meeting === undefined ? path.length : path.indexOf(meeting);
  pen.states(path.slice(0, forward), { fill: "solution", text: "card" });
  pen.states(path.slice(forward), { fill: "solution", text: "card", square: true });
}

/**
 * The labels that come and go: the numbers, and where the sides met.
 * @param {View} view
 * @param {Moment} moment
 * @param {(node: SearchNode) => number | null} vertexOf
 * @param {(vertex: number) => boolean} isShown
 */
function valueLabels(view, moment, vertexOf, isShown) {
  const [met, { values: slots }] = [moment.meeting?.state, view.scene.layout.slots];
  const fitting = view.states.filter((vertex) => vertex !== met && slotOf(view, "values", vertex) && isShown(vertex));
  const valuesOf = fitting.length > 0 ? valuesAt(moment, vertexOf) : undefined;
  const labels = fitting.flatMap((vertex) => {
    const values = valuesOf?.(vertex);
    const words = values && { text: values.parts.join(""), colour: VALUE_COLOURS[values.kind] };
    return words ? [labelIn(view, view.at(vertex), slots[vertex] ?? slots[0], words)] : [];
  });
  if (met === undefined) return labels;
  const slot = slots[met] ?? slots[0];
  return [...labels, labelIn(view, view.at(met), { ...slot, width: Math.max(slot.width, 1.8) }, { text: "met", colour: "backward", weight: 700 })];
}

/**
 * @param {Pen} pen
 * @param {string[]} grid
 * @param {Moment} moment
 * @param {{current?: number, path: number[]}} marked
 */
function drawCellLabels(pen, grid, moment, { current, path }) {
  if (pen.view.hasNumberedCells) {
    const filled = new Set(moment.expanded.map((node) => node.state));
    for (const { state } of moment.frontier) filled.delete(state);
    for (const cell of path) filled.add(cell);
    drawNumbers(pen, grid, valuesAt(moment, (node) => node.state), (cell, { kind }) => {
      return cell === current ? "on-current" : filled.has(cell) ? "card" : kind === "before" ? "muted" : "ink";
    });
  }
  drawEnds(pen);
  drawRulers(pen, grid);
}
