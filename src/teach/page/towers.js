// Draws a Hanoi state as towers, and lets a single move fly.

import { LEGIBLE, clamp, svg } from "./dom.js";

/**
 * @typedef {object} Pieces
 * @property {number[]} room The most disks on each peg.
 * @property {[number, number | null][]} [looks] Each disk's size and colour, as ranks.
 * @property {(boolean | null)[] | null} [posts] If disks turn over, the face that each peg demands.
 */

/** The pixels below the pegs, for their letters. */
const FOOT = 20;
const HUES = [6, 42, 140, 200, 262, 325];

/**
 * Each peg's disks from the bottom, from a state's name: a word (`BAA`) or stacks (`3- 2-|1|`).
 * @param {string} label
 * @param {number} pegCount
 */
function stacksOf(label, pegCount) {
  if (label.includes("|")) return label.split("|").map((stack) => stack.split(" ").filter(Boolean));
  const disks = [...label].map((letter, index) => ({ letter, name: String(index + 1) })).reverse();
  const on = (/** @type {number} */ peg) => disks.filter(({ letter }) => letter === pegLetter(peg));
  return Array.from({ length: pegCount }, (_, peg) => on(peg).map(({ name }) => name));
}

/** @param {number} peg */
export function pegLetter(peg) {
  return String.fromCharCode(65 + peg);
}

/** @type {WeakMap<Element, Towers>} */
const towersIn = new WeakMap();
const towerSizes = new ResizeObserver((entries) => entries.forEach(({ target }) => towersIn.get(target)?.draw(0)));

/** They fill their picture, and are drawn in its pixels. */
export class Towers {
  label = "";
  /** @type {number[]} The disks that may be anywhere. */
  free = [];
  /** Whether it matters which way up a disk lies. */
  showsFaces = true;
  /** @type {Map<number, number[]>} Where each disk was last drawn. */
  places = new Map();
  column = 0;
  /** Where a lifted disk flies. */
  above = 0;

  /**
   * @param {Element} picture
   * @param {Pieces} pieces
   */
  constructor(picture, pieces) {
    this.picture = picture;
    this.pieces = pieces;
    towersIn.set(picture, this);
    towerSizes.observe(picture);
  }

  /**
   * @param {string} label
   * @param {number} flight The milliseconds for a move, or 0 to jump.
   */
  show(label, flight) {
    if (label === this.label) return;
    this.label = label;
    this.draw(flight);
  }

  /** @param {{to: string, free: number[], faces_count: boolean}} goal */
  showGoal({ to, free, faces_count: facesCount }) {
    [this.free, this.showsFaces] = [free, facesCount];
    this.show(to, 0);
  }

  /** @param {number} flight */
  draw(flight) {
    const [{ room, posts }, { width, height }] = [this.pieces, this.picture.getBoundingClientRect()];
    const stacks = stacksOf(this.label, room.length);
    const [count, floor] = [stacks.flat().length, Math.max(1, height - FOOT)];
    this.column = width / room.length;
    const thick = Math.min(0.34 * this.column, floor / (count + 1.3));
    /** The height of a peg that can hold every disk. */
    const full = Math.max((count + 0.3) * thick, Math.min(floor - 1.2 * thick, 1.7 * this.column));
    const middle = (/** @type {number} */ peg) => (peg + 0.5) * this.column;
    this.above = floor - full - thick / 2;

    const pegs = room.flatMap((most, peg) => {
      const [tall, face] = [most < count ? (most + 0.3) * thick : full, posts?.[peg] ?? null];
      const wide = clamp(thick / 4, 4, 10) * (face === null ? 1 : 1.6);
      const look = face === null ? "wood" : face ? "up" : "down";
      return [
        svg("rect", { class: look, x: middle(peg) - wide / 2, y: floor - tall, width: wide, height: tall, rx: 2 }),
        svg("text", { x: middle(peg), y: floor + 13 }, pegLetter(peg)),
      ];
    });
    const disks = stacks.flatMap((stack, peg) =>
      stack.map((name, level) => {
        const disk = this.disk(name, count, thick, level === stack.length - 1);
        this.place(disk, parseInt(name, 10), [middle(peg), floor - (level + 0.5) * thick], flight);
        return disk;
      }),
    );
    const base = svg("rect", { class: "wood", y: floor, width, height: 4, rx: 2 });
    this.picture.replaceChildren(base, ...pegs, ...disks);
  }

  /**
   * A disk that is too thin for its number has it above, while it is on top.
   * @param {string} name
   * @param {number} count
   * @param {number} thick
   * @param {boolean} isOnTop
   */
  disk(name, count, thick, isOnTop) {
    const [{ looks, posts }, number, isDown] = [this.pieces, parseInt(name, 10), name.endsWith("-")];
    const [size, colour] = looks?.[number - 1] ?? [number, null];
    const width = this.column * (0.22 + (0.72 * size) / (looks?.at(-1)?.[0] ?? count));
    const box = { x: -width / 2, y: -thick / 2, width, height: thick * 0.94, rx: thick / 4 };
    const fill = `hsl(${HUES[(colour ?? size - 1) % HUES.length]} 75% 70%)`;
    const disk = svg("g", { class: this.free.includes(number) ? "disk free" : "disk", "data-disk": number });
    disk.append(svg("rect", { ...box, fill, class: isDown ? "face-down" : "" }));
    if (posts && this.showsFaces) disk.append(svg("rect", { ...box, height: thick / 5, rx: thick / 10, class: isDown ? "down" : "up" }));
    if (thick >= LEGIBLE - 1) disk.append(svg("text", { style: `font-size:${clamp(thick * 0.55, LEGIBLE, 24)}px` }, name));
    else if (isOnTop) disk.append(svg("text", { class: "over", y: -thick / 2 - 0.6 * LEGIBLE }, name));
    return disk;
  }

  /**
   * @param {SVGElement} disk
   * @param {number} number
   * @param {number[]} to
   * @param {number} flight
   */
  place(disk, number, to, flight) {
    const from = this.places.get(number) ?? to;
    this.places.set(number, to);
    const transform = (/** @type {number[]} */ [x, y]) => `translate(${x}px, ${y}px)`;
    disk.style.transform = transform(to);
    if (flight === 0 || from[0] === to[0] || matchMedia("(prefers-reduced-motion)").matches) return;
    const way = [from, [from[0], this.above], [to[0], this.above], to];
    disk.animate({ transform: way.map(transform) }, { duration: flight, easing: "ease-in-out" });
  }
}
