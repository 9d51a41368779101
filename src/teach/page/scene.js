// A graph or a search tree, as `graph/scene` has laid it out. That module explains the units.

/**
 * @typedef {number[]} Point
 * @typedef {{shift: Point, rim: Point, offset: Point, width: number, from: number}} Slot
 * @typedef {{from: number, to: number, cost: string, oneWay: boolean, bend: number}} Edge
 *
 * @typedef {object} Layout
 * @property {Point[]} positions
 * @property {Point} extent
 * @property {[number, number, string?, boolean?, number?][]} edges
 * @property {string[] | null} grid Its rows, if the states are cells.
 * @property {number} spacing
 * @property {boolean} hasNamesInside
 * @property {number} fullRadius
 * @property {number} dotScale
 * @property {[number, string][]} tags
 * @property {Record<"tags" | "names" | "costs" | "values", Slot[]>} slots
 * @property {Point[]} margins
 * @property {Point[]} dotMargins
 * @property {number} fullScale
 */

/** Up to so many vertices, a picture is of little use without its names and costs. */
const FEW = 40;

export class Scene {
  /** @type {Map<number, number>} */
  bends = new Map();

  /**
   * @param {Layout} layout
   * @param {number[]} [states] Each vertex's state, if it is a tree.
   */
  constructor(layout, states) {
    this.layout = layout;
    this.states = states;
    this.size = layout.positions.length;
    /** @type {Edge[]} */
    this.edges = layout.edges.map(([from, to, cost, oneWay = false, bend = 0]) => ({ from, to, cost: cost ?? "1", oneWay, bend }));
    for (const { from, to, oneWay, bend } of this.edges.filter((edge) => edge.bend !== 0)) {
      this.bends.set(from * this.size + to, bend);
      if (!oneWay) this.bends.set(to * this.size + from, -bend);
    }
    const length = this.edges.reduce((sum, { from, to }) => sum + distance(layout.positions[from], layout.positions[to]), 0);
    const area = (layout.extent[0] + 1) * (layout.extent[1] + 1);
    /** With fewer pixels to a unit, the edges would cover the picture twice over. */
    this.leastScale = this.size <= FEW ? 0 : Math.max(1.5, length / (2 * area));
  }

  /** @param {number} vertex */
  stateOf(vertex) {
    return this.states?.[vertex] ?? vertex;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  bendOf(from, to) {
    return this.bends.get(from * this.size + to) ?? 0;
  }

  /** The ems to a unit that it needs for its names and costs, if it is small. */
  get neededScale() {
    const { slots, hasNamesInside, dotScale, grid } = this.layout;
    const needs = [hasNamesInside ? dotScale : 0, ...[...slots.names, ...slots.costs].map((slot) => slot.from)];
    return this.size <= FEW && !grid ? Math.max(...needs) : 0;
  }
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** @type {(a: Point, factor: number, b: Point) => Point} */
export const plus = (a, factor, b) => [a[0] + factor * b[0], a[1] + factor * b[1]];
