// Paints a grid. It edits the text of a maze, letter by letter.

import { adopt, changed, preview, setting } from "./address.js";
import { byId, clamp, fontOf } from "./dom.js";
import { wordingOf } from "./fields.js";

/** @type {Record<string, string | undefined>} */
const NAMES = { "#": "wall", S: "start", G: "goal", ".": "open", " ": "open" };
/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = /** @type {HTMLCanvasElement} */ (byId("painter"));
let brush = "#";
let cursor = [0, 0];
/** @type {string | undefined} The letter that the present stroke leaves. */
let ink;
/** @type {number[][]} */
let route = [];
/** @type {string[][]} The grid before the stroke, so that a carried start or goal erases nothing. */
let before = [];

function cells() {
  const rows = wordingOf("maze").replace(/^\n+|\n+$/g, "").split("\n");
  return rows.map((row) => [...row]);
}

/** @param {string[][]} grid */
const withCells = (grid) => changed({ maze: grid.map((row) => row.join("")).join("\n") });

/** @param {string[]} names The cells of the cheapest way, such as `3,4`. */
export function showRoute(names) {
  route = names.map((name) => name.split(",").map(Number));
  drawGrid();
}

export function drawGrid() {
  if (!setting.has("maze")) return;
  const grid = cells();
  const [columns, rows] = [Math.max(grid[0].length, 1), grid.length];
  const side = clamp(Math.floor(1200 / Math.max(columns, rows)), 1, 96);
  Object.assign(canvas, { width: columns * side, height: rows * side });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(canvas);
  const [line, card, wall, solution, forward] = ["line", "card", "wall", "solution", "forward"].map((name) =>
    style.getPropertyValue(`--${name}`),
  );
  /** @type {(colour: string, x: number, y: number, inset?: number) => void} */
  const fill = (colour, x, y, inset = side >> 5) => {
    pen.fillStyle = colour;
    pen.fillRect(x * side + inset, y * side + inset, side - 2 * inset, side - 2 * inset);
  };
  pen.fillStyle = line;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  /** @type {(draw: (letter: string, x: number, y: number) => void) => void} */
  const forEachCell = (draw) => grid.forEach((row, y) => row.forEach((letter, x) => draw(letter, x, y)));
  forEachCell((letter, x, y) => {
    fill(letter === "#" ? wall : card, x, y);
    if (Number(letter) > 1) fill(`rgb(161 118 42 / ${0.08 * Number(letter)})`, x, y);
  });
  Object.assign(pen, { strokeStyle: solution, lineWidth: side / 5, lineJoin: "round" });
  route.forEach(([x, y]) => pen.lineTo((x + 0.5) * side, (y + 0.5) * side));
  pen.stroke();
  Object.assign(pen, { font: fontOf(`700 ${0.7 * side}px`), textAlign: "center", textBaseline: "middle" });
  forEachCell((letter, x, y) => {
    if (letter !== "S" && letter !== "G") return;
    fill(letter === "S" ? forward : solution, x, y);
    pen.fillStyle = card;
    pen.fillText(letter, (x + 0.5) * side, (y + 0.55) * side);
  });
  if (canvas.matches(":focus-visible")) {
    pen.strokeStyle = style.getPropertyValue("--current");
    pen.strokeRect(cursor[0] * side, cursor[1] * side, side, side);
  }
}

/** Gives its letter. A stroke that begins on the start or a goal carries it, and one on its own colour erases. */
function beginStroke() {
  before = cells();
  const letter = before[cursor[1]]?.[cursor[0]];
  if (letter === "S" || letter === "G") return letter;
  return letter === brush ? "." : brush;
}

/**
 * Paints from the cursor to another cell, so that a quick stroke leaves no gaps.
 * @param {number[]} target
 * @param {string} letter
 */
function paintTo(target, letter) {
  const isEnd = letter === "S" || letter === "G";
  const [grid, from] = [isEnd ? structuredClone(before) : cells(), cursor];
  const steps = Math.max(...target.map((own, axis) => Math.abs(own - from[axis])), 1);
  for (let step = isEnd ? steps : 0; step <= steps; step++) {
    const [x, y] = from.map((own, axis) => Math.round(own + ((target[axis] - own) * step) / steps));
    if (["S", "G", undefined].includes(grid[y]?.[x])) continue;
    if (isEnd) grid.forEach((row, own) => (grid[own] = row.map((old) => (old === letter ? "." : old))));
    grid[y][x] = letter;
  }
  cursor = target;
  const next = withCells(grid);
  if (next.get("maze") !== setting.get("maze")) preview(next);
}

/** @param {number[]} cell */
function inside(cell) {
  const grid = cells();
  return [clamp(cell[0], 0, grid[0].length - 1), clamp(cell[1], 0, grid.length - 1)];
}

/** @param {PointerEvent} event */
function cellAt({ offsetX, offsetY }) {
  const grid = cells();
  return inside([(offsetX / canvas.clientWidth) * grid[0].length, (offsetY / canvas.clientHeight) * grid.length].map(Math.floor));
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  cursor = cellAt(event);
  paintTo(cursor, (ink = beginStroke()));
});
canvas.addEventListener("pointermove", (event) => ink && paintTo(cellAt(event), ink));
canvas.addEventListener("lostpointercapture", () => {
  ink = undefined;
  adopt(setting);
});
canvas.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (step) {
    cursor = inside(cursor.map((own, axis) => own + step[axis]));
  } else if (event.key === " " || event.key === "Enter") {
    paintTo(cursor, beginStroke());
    adopt(setting);
  } else return;
  event.preventDefault();
  const letter = cells()[cursor[1]]?.[cursor[0]];
  byId("cell").textContent = `Cell ${cursor}: ${NAMES[letter] ?? `costs ${letter}`}`;
  drawGrid();
});
for (const type of ["focus", "blur"]) canvas.addEventListener(type, drawGrid);

const brushes = [...byId("brushes").querySelectorAll("button")];
for (const button of brushes) {
  button.addEventListener("click", () => {
    brush = button.value;
    brushes.forEach((own) => (own.ariaPressed = String(own === button)));
  });
}
byId("clear").addEventListener("click", () => {
  adopt(withCells(cells().map((row) => row.map((letter) => (letter === "S" || letter === "G" ? letter : ".")))));
});
