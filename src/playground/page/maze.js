// Changes to the text of a maze. A stroke paints cells, or carries the start or one goal.

import { changed } from "./address.js";
import { wordingOf } from "./fields.js";

const ENDS = /[SG]/;

export function mazeRows() {
  const rows = wordingOf("maze").split("\n").filter((row) => row !== "");
  return rows.length > 0 ? rows : [""];
}

/** @param {string[]} rows */
export const withRows = (rows) => changed({ maze: rows.join("\n") });

/**
 * @param {string[]} rows
 * @param {number[]} cell
 * @param {string} letter
 */
function put(rows, [x, y], letter) {
  rows[y] = rows[y].slice(0, x) + letter + rows[y].slice(x + 1);
}

export class Stroke {
  /** The maze before the stroke, so that a carried start or goal erases nothing. */
  before = mazeRows();
  rows = [...this.before];

  /**
   * A stroke that begins on the start or a goal carries it, and one on its own colour erases.
   * @param {number[]} first
   * @param {string} brush
   */
  constructor(first, brush) {
    const letter = this.before[first[1]]?.[first[0]] ?? "";
    this.last = first;
    this.letter = ENDS.test(letter) ? letter : letter === brush ? "." : brush;
    /** @type {number[] | undefined} The cell that the start or a goal leaves. Beside several goals, the brush adds one. */
    this.source = ENDS.test(letter) ? first : this.onlyCellWith(brush);
  }

  /** @param {string} letter */
  onlyCellWith(letter) {
    const [y, ...others] = ENDS.test(letter) ? [...this.before.keys()].filter((own) => this.before[own].includes(letter)) : [];
    const x = this.before[y]?.indexOf(letter);
    return y !== undefined && others.length === 0 && x === this.before[y].lastIndexOf(letter) ? [x, y] : undefined;
  }

  /**
   * Paints from the last cell to another, so that a quick stroke leaves no gaps.
   * @param {number[]} target
   */
  extend(target) {
    const [from, { letter, source }] = [this.last, this];
    const isFree = (/** @type {number[]} */ [x, y]) => !ENDS.test(this.before[y]?.[x] ?? "S");
    this.last = target;
    if (ENDS.test(letter)) {
      if (!isFree(target) && String(target) !== String(source)) return;
      this.rows = [...this.before];
      if (source) put(this.rows, source, ".");
      return put(this.rows, target, letter);
    }
    const steps = Math.max(...target.map((own, axis) => Math.abs(own - from[axis])), 1);
    for (let step = 0; step <= steps; step++) {
      const cell = from.map((own, axis) => Math.round(own + ((target[axis] - own) * step) / steps));
      if (isFree(cell)) put(this.rows, cell, letter);
    }
  }
}
