// Draws a grid: its walls, the cost of entering each cell, and rulers to read a cell's name from.

/** @import { Pen } from "./pen.js" */
/** @import { Values } from "./values.js" */
/** @import { View } from "./view.js" */
import { bitmapOf } from "./bitmap.js";
import { onLoad } from "./data.js";
import { LEGIBLE, textWidth } from "./dom.js";

/** The pixels that the rulers take, left of the grid and above it. */
export const RULERS = [28, 16];
const RULER_FONT = `400 ${LEGIBLE}px`;

/** @type {Map<string, HTMLCanvasElement>} By colour, since the theme changes it. */
const bitmaps = new Map();
onLoad(() => bitmaps.clear());

/** @param {string} cell */
function isDigit(cell) {
  return cell >= "0" && cell <= "9";
}

/**
 * The columns and the rows that are in view.
 * @param {View} view
 * @param {string[]} grid
 */
function linesInView({ projection: { origin: [x, y] }, scale, width, height }, grid) {
  /** @type {(count: number, origin: number, size: number) => number[]} */
  const within = (count, origin, size) =>
    [...Array(count).keys()].filter((at) => origin + (at + 1) * scale > 0 && origin + (at - 1) * scale < size);
  return [within(grid[0].length, x, width), within(grid.length, y, height)];
}

/**
 * @param {Pen} pen
 * @param {string[]} grid
 */
export function drawGrid(pen, grid) {
  const { context, view } = pen;
  const colour = pen.colour("wall");
  const bitmap = bitmaps.get(colour) ?? bitmapOf(grid, colour);
  bitmaps.set(colour, bitmap);
  const [left, top] = view.project([-0.5, -0.5]);
  const [width, height] = [bitmap.width * view.scale, bitmap.height * view.scale];
  // Without smoothing, a wall that is thinner than a pixel could vanish.
  context.imageSmoothingEnabled = view.scale < 1;
  context.drawImage(bitmap, left, top, width, height);

  context.beginPath();
  context.rect(left, top, width, height);
  const [columns, rows] = view.scale >= 6 ? linesInView(view, grid) : [[], []];
  for (const x of columns) context.rect(left + x * view.scale, top, 0, height);
  for (const y of rows) context.rect(left, top + y * view.scale, width, 0);
  pen.stroke("unseen", 0.5);
}

/**
 * The rulers stay in view when the grid's edge does not.
 * @param {Pen} pen
 * @param {string[]} grid
 */
export function drawRulers(pen, grid) {
  const { view } = pen;
  const [left, top] = view.project([-0.5, -0.5]).map((at, axis) => Math.max(0, at - RULERS[axis]));
  const digits = String(Math.max(grid.length, grid[0].length) - 1).length;
  const every = [1, 2, 5, 10, 20, 50, 100, 200].find((cells) => cells * view.scale >= 9 * digits + 6) ?? 500;
  const [columns, rows] = linesInView(view, grid).map((lines) => lines.filter((at) => at % every === 0));
  pen.context.fillStyle = pen.colour("card");
  if (top === 0) pen.context.fillRect(0, 0, view.width, RULERS[1] - 1);
  if (left === 0) pen.context.fillRect(0, 0, RULERS[0] - 1, view.height);
  const look = { font: RULER_FONT, colour: "muted", halo: true };
  for (const x of columns) pen.text(String(x), [view.project([x, 0])[0], top + RULERS[1] / 2], look);
  for (const y of rows) pen.text(String(y), [left + RULERS[0] / 2, view.project([0, y])[1]], look);
}

/**
 * Whether a cell has room for two lines of numbers.
 * @param {View} view
 */
export function hasRoomyCells({ scale, em }) {
  return scale >= 3.1 * em;
}

/**
 * Writes a search's numbers in the cells, and the cost of entering each cell that states one.
 * @param {Pen} pen
 * @param {string[]} grid
 * @param {(cell: number) => Values | undefined} valuesOf
 * @param {(cell: number, values: Values) => string} colourOf
 */
export function drawNumbers(pen, grid, valuesOf, colourOf) {
  const { view } = pen;
  const [font, width, isRoomy] = [`400 ${view.em}px`, 0.9 * view.scale, hasRoomyCells(view)];
  const numbered = new Set();
  for (const cell of view.states) {
    const [values, [x, y]] = [valuesOf(cell), view.at(cell)];
    const fits = (/** @type {string[]} */ lines) => lines.every((line) => textWidth(line, font) <= 1.15 * width);
    const lines = values && (isRoomy && fits(values.parts) ? values.parts : [values.short]);
    if (!lines || !fits(lines)) continue;
    numbered.add(String(view.scene.layout.positions[cell]));
    lines.forEach((line, index) => {
      pen.text(line.trim(), [x, y + (index - (lines.length - 1) / 2) * view.em], { font, width, colour: colourOf(cell, values) });
    });
  }
  const [columns, rows] = linesInView(view, grid);
  const inset = view.scale / 2 - LEGIBLE / 2;
  for (const y of rows) {
    for (const x of columns.filter((own) => isDigit(grid[y][own]) && (isRoomy || !numbered.has(`${own},${y}`)))) {
      const at = view.project([x, y]).map((part) => part + (isRoomy ? inset : 0));
      pen.text(grid[y][x], at, { font: `700 ${LEGIBLE}px`, colour: "mud", halo: true });
    }
  }
}

/**
 * The letters of the start and the goals, in a corner if the cell has room.
 * @param {Pen} pen
 */
export function drawEnds(pen) {
  const { view } = pen;
  const inset = hasRoomyCells(view) ? view.scale / 2 - 0.3 * view.em : 0;
  const letter = (/** @type {[number, string]} */ [cell, word]) => {
    const centre = view.at(cell).map((part) => part - inset);
    return { text: word[0].toUpperCase(), font: `700 ${view.em}px`, colour: "card", centre, width: view.em };
  };
  pen.labels(view.scene.layout.tags.map(letter), "ink");
}
