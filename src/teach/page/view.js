// A scene's geometry on one canvas: where its vertices and edges lie, and how large they are.

/** @import { Projection } from "./camera.js" */
/** @import { Edge, Point, Scene } from "./scene.js" */
import { distance, plus } from "./scene.js";

/** In ems, as in `graph/scene`. */
const [DOT, ARROW] = [0.5, 0.38];
/** From this many pixels on, a cell is filled and holds numbers. */
const NUMBERED_CELL = 16;

export class View {
  /**
   * @param {HTMLElement} canvas
   * @param {Scene} scene
   * @param {Projection} projection
   */
  constructor(canvas, scene, projection) {
    const { positions, spacing, fullRadius, dotScale, hasNamesInside, grid } = scene.layout;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.scene = scene;
    this.grid = grid;
    this.projection = projection;
    /** The pixels in a unit, in an em, and between close vertices. */
    this.scale = projection.scale;
    this.em = projection.em;
    this.pitch = this.scale * spacing;
    this.points = positions.map((position) => this.project(position));
    /** The vertices whose centres are on the canvas. */
    this.states = [...positions.keys()].filter((state) => this.shows(this.at(state), 0));
    const drawn = this.scale > scene.leastScale ? scene.edges : [];
    this.edges = drawn.filter(({ from, to }) => this.mayCross(this.at(from), this.at(to)));

    this.hasNamesInside = hasNamesInside && this.reaches(dotScale);
    this.hasNumberedCells = grid !== null && this.scale >= NUMBERED_CELL;
    if (grid) this.radius = Math.max(1, this.scale * (this.hasNumberedCells ? 0.48 : 0.34));
    else this.radius = this.reaches(dotScale) ? fullRadius * this.em : Math.max(1, Math.min(DOT * this.em, 0.3 * this.pitch));
    this.ringRadius = Math.max(8, this.radius * 1.1 + 3.5);
    this.arrowSize = Math.min(ARROW * this.em, 0.2 * this.pitch);
    /** The edges that get an arrowhead. Among specks, the heads would hide all else. */
    this.arrows = this.pitch > 12 ? this.edges.filter(({ oneWay }) => oneWay) : [];
  }

  /** @param {number} scale In ems to a unit. */
  reaches(scale) {
    return this.scale / this.em >= scale * (1 - 1e-9);
  }

  /** @param {Point} position In the scene. */
  project(position) {
    return plus(this.projection.origin, this.scale, position);
  }

  /** @param {number} vertex */
  at(vertex) {
    return this.points[vertex];
  }

  /** @param {Point} point */
  shows([x, y], margin = 60) {
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  /**
   * False if a line between two points surely misses the canvas.
   * @param {Point} a
   * @param {Point} b
   */
  mayCross(a, b) {
    const isAside = Math.max(a[0], b[0]) < 0 || Math.min(a[0], b[0]) > this.width;
    return !isAside && Math.max(a[1], b[1]) >= 0 && Math.min(a[1], b[1]) <= this.height;
  }

  /**
   * A move as a quadratic Bézier curve: its start, control point and end.
   * @param {number} from
   * @param {number} to
   */
  curve(from, to) {
    const [a, b, bend] = [this.at(from), this.at(to), this.scene.bendOf(from, to)];
    return [a, [(a[0] + b[0]) / 2 - (b[1] - a[1]) * bend, (a[1] + b[1]) / 2 + (b[0] - a[0]) * bend], b];
  }

  /**
   * The centre and direction of the arrowhead that touches an edge's end.
   * @param {Edge} edge
   */
  arrowhead({ from, to }) {
    const curve = this.curve(from, to);
    const back = (this.radius * 1.1 + this.arrowSize) / (2 * distance(curve[1], curve[2]));
    return alongCurve(curve, Math.max(0.5, 1 - back));
  }
}

/**
 * The point and the direction at `t`, from 0 to 1.
 * @param {Point[]} curve
 * @param {number} t
 */
export function alongCurve([a, control, b], t) {
  /** @type {(p: Point, q: Point) => Point} */
  const between = (p, q) => plus(p, t, plus(q, -1, p));
  const [p, q] = [between(a, control), between(control, b)];
  return { point: between(p, q), angle: Math.atan2(q[1] - p[1], q[0] - p[0]) };
}
