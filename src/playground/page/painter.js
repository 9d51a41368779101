// Paints a grid, on its own canvas or on a search's picture.

import { adopt, preview, setting } from "./address.js";
import { bitmapOf } from "./bitmap.js";
import { LEGIBLE, byId, clamp, fontOf } from "./dom.js";
import { Stroke, mazeRows, withRows } from "./maze.js";

/** @type {Record<string, string | undefined>} */
const NAMES = { "#": "wall", S: "start", G: "goal", ".": "open", " ": "open" };
/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A finger that has gone this many pixels without scrolling the page is painting. */
const SWIPE = 12;

const canvas = /** @type {HTMLCanvasElement} */ (byId("painter"));
let brush = "#";
let cursor = [0, 0];
/** @type {number[][]} */
let route = [];

/** @param {string[]} names The cells of the cheapest way, such as `3,4`. */
export function showRoute(names) {
  route = names.map((name) => name.split(",").map(Number));
  drawGrid();
}

export function drawGrid() {
  if (!setting.has("maze") || !canvas.offsetParent) return;
  const [rows, style] = [mazeRows(), getComputedStyle(canvas)];
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  const bitmap = bitmapOf(rows, colour("wall"));
  const side = clamp(Math.floor(1200 / Math.max(bitmap.width, bitmap.height)), 1, 160);
  Object.assign(canvas, { width: bitmap.width * side, height: bitmap.height * side });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingEnabled = false;
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  pen.fillStyle = colour("line");
  for (let at = side; side >= 16 && at < Math.max(canvas.width, canvas.height); at += side) {
    pen.fillRect(at - side / 32, 0, side / 16, canvas.height);
    pen.fillRect(0, at - side / 32, canvas.width, side / 16);
  }
  // The canvas has more pixels than its place on the page.
  const mark = Math.max(side, (1.45 * LEGIBLE * canvas.width) / canvas.clientWidth);
  Object.assign(pen, { strokeStyle: colour("solution"), lineWidth: mark / 5, lineJoin: "round" });
  route.forEach(([x, y]) => pen.lineTo((x + 0.5) * side, (y + 0.5) * side));
  pen.stroke();
  Object.assign(pen, { font: fontOf(`700 ${0.7 * mark}px`), textAlign: "center", textBaseline: "middle" });
  rows.forEach((row, y) => {
    for (const { 0: letter, index: x } of row.matchAll(/[SG]/g)) {
      const centre = [x, y].map((at, axis) => clamp((at + 0.5) * side, mark / 2, [canvas.width, canvas.height][axis] - mark / 2));
      pen.fillStyle = colour(letter === "S" ? "forward" : "solution");
      pen.fillRect(centre[0] - mark / 2, centre[1] - mark / 2, mark, mark);
      pen.fillStyle = colour("card");
      pen.fillText(letter, centre[0], centre[1] + 0.05 * mark);
    }
  });
  if (canvas.matches(":focus-visible")) {
    pen.strokeStyle = colour("current");
    pen.strokeRect(cursor[0] * side, cursor[1] * side, side, side);
  }
}

/**
 * @param {Stroke} stroke
 * @param {number[]} cell
 */
function paintTo(stroke, cell) {
  const before = [...stroke.rows];
  stroke.extend((cursor = cell));
  if (stroke.rows.some((row, y) => row !== before[y])) preview(withRows(stroke.rows));
}

/**
 * A finger paints only once it is clear that it does not scroll.
 * @param {HTMLElement} surface
 * @param {(event: PointerEvent) => number[] | undefined} cellAt
 */
export function paintOn(surface, cellAt) {
  /** @type {{stroke: Stroke, first: PointerEvent, isWaiting: boolean} | undefined} */
  let active;
  const go = (/** @type {PointerEvent} */ event) => {
    if (!active) return;
    if (active.isWaiting && event.type !== "pointerup") surface.setPointerCapture(event.pointerId);
    active.isWaiting = false;
    paintTo(active.stroke, cellAt(event) ?? active.stroke.last);
  };
  surface.addEventListener("pointerdown", (event) => {
    const cell = event.button === 0 && event.isPrimary && setting.has("maze") ? cellAt(event) : undefined;
    active = cell && { stroke: new Stroke(cell, brush), first: event, isWaiting: true };
    if (!active || event.pointerType === "touch") return;
    if (surface !== canvas) event.preventDefault();
    go(event);
  }, { capture: true });
  surface.addEventListener("pointermove", (event) => {
    if (active && (!active.isWaiting || Math.abs(event.clientX - active.first.clientX) > SWIPE)) go(event);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    surface.addEventListener(type, (event) => {
      if (type === "pointerup") go(event);
      if (active && !active.isWaiting) adopt(setting);
      active = undefined;
    });
  }
}

/** @param {number[]} cell */
function inside(cell) {
  const rows = mazeRows();
  return [clamp(cell[0], 0, rows[0].length - 1), clamp(cell[1], 0, rows.length - 1)];
}

paintOn(canvas, ({ offsetX, offsetY }) => {
  const rows = mazeRows();
  return inside([(offsetX / canvas.clientWidth) * rows[0].length, (offsetY / canvas.clientHeight) * rows.length].map(Math.floor));
});
canvas.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (step) {
    cursor = inside(cursor.map((own, axis) => own + step[axis]));
  } else if (event.key === " " || event.key === "Enter") {
    paintTo(new Stroke(cursor, brush), cursor);
    adopt(setting);
  } else return;
  event.preventDefault();
  const letter = mazeRows()[cursor[1]]?.[cursor[0]];
  byId("cell").textContent = `Cell ${cursor}: ${NAMES[letter] ?? `costs ${letter}`}`;
  drawGrid();
});
for (const type of ["focus", "blur"]) canvas.addEventListener(type, drawGrid);
new ResizeObserver(() => requestAnimationFrame(drawGrid)).observe(byId("settings"));

const brushes = [...byId("brushes").querySelectorAll("button")];
for (const button of brushes) {
  button.addEventListener("click", () => {
    brush = button.value;
    brushes.forEach((own) => (own.ariaPressed = String(own === button)));
  });
}
byId("clear").addEventListener("click", () => adopt(withRows(mazeRows().map((row) => row.replace(/[^SG]/g, ".")))));

/**
 * The brushes go beside the picture that is painted.
 * @param {boolean} isSearch
 */
export function placeBrushes(isSearch) {
  if (isSearch === byId("choices").contains(byId("paints"))) return;
  if (isSearch) byId("unfold").after(byId("paints"));
  else canvas.before(byId("paints"));
}
