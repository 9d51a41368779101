// Ties the page together. What is shown follows from the time, the selected panel, the state under
// the pointer and the quiz.

/** @import { Moment } from "./moment.js" */
import { Camera } from "./camera.js";
import { graphScene, gridRows, load, looks, map, pegs, runs, searchEnd, timeEnd, title } from "./data.js";
import { showDecomposition } from "./decomposition.js";
import { byId } from "./dom.js";
import { counted, number } from "./format.js";
import { showFrontier } from "./frontier.js";
import { hasRoomyCells } from "./grid.js";
import { listenToKeys } from "./keys.js";
import { momentAt } from "./moment.js";
import { markLines, showPseudocode } from "./pseudocode.js";
import { Quiz, isSecondTap } from "./quiz.js";
import { Stage } from "./stage.js";
import { showRounds, showStory } from "./story.js";
import { followTheme } from "./theme.js";
import { Timeline } from "./timeline.js";
import { Towers } from "./towers.js";
import { valuesKey } from "./values.js";

const camera = new Camera(drawGraphs);
const timeline = new Timeline(show);
const stage = new Stage(camera);
const resizing = new ResizeObserver(drawGraphs);

/** @type {Towers | null} */
let towers;
let selected = 0;
/** @type {Moment[]} */
let moments = [];
/** @type {number | undefined} */
let hovered;
/** @type {Quiz | undefined} */
let quiz;
/** Drawing waits until the panels have their sizes. */
let isArranged = false;

/**
 * @param {string} json
 * @param {boolean} atEnd Whether to begin where the searches have ended.
 */
function openTrace(json, atEnd) {
  const chosen = stage.panels[selected]?.run.name;
  const gridSize = gridRows && String(graphScene.layout.extent);
  isArranged = false;
  load(json);
  towers = pegs && new Towers(byId("towers"), { room: pegs, looks });
  quiz &&= new Quiz();
  // A grid that is being painted stays where it is.
  if (!gridRows || gridSize !== String(graphScene.layout.extent)) camera.fit();
  timeline.reset(atEnd && !quiz ? searchEnd : 0);
  stage.fill(select);
  listenToPanels();
  describeTrace();
  select(Math.max(0, runs.findIndex((run) => run.name === chosen)));
  stage.chooseColumns();
  stage.arrange();
  isArranged = true;
  drawGraphs();
}

function show() {
  // A pointer that only rests on a state must not hold the towers there.
  hovered = undefined;
  moments = runs.map((run) => momentAt(run, timeline.time));
  stage.panels.forEach((panel, index) => panel.showCounters(moments[index]));
  timeline.show(moments[selected]);
  showStory(moments[selected], quiz);
  markLines(moments[selected]);
  if (runs[selected].nodes.length > 0) showFrontier(moments[selected], quiz !== undefined);
  showState(timeline.time > searchEnd ? timeline.flight : 0);
  drawGraphs();
}

function drawGraphs() {
  if (!isArranged) return;
  stage.element.classList.toggle("zoomed", camera.zoom > 1);
  moments.forEach((moment, index) => {
    const next = quiz ? undefined : moment.next?.node;
    stage.panels[index].graph.draw(moment, { next, hovered });
  });
  const { graph: { view }, run } = stage.panels[selected];
  const hasNumbers = view.hasNumberedCells || view.scene.layout.slots.values.some((slot) => view.reaches(slot.from));
  byId("key-values").classList.toggle("unused", !hasNumbers);
  byId("key-values").textContent = valuesKey(run, view.grid !== null && !hasRoomyCells(view));
}

/** @param {number} flight */
function showState(flight) {
  const { current } = moments[selected];
  const label = map.labels[hovered ?? current ?? 0];
  if (label === undefined) return;
  const role = hovered !== undefined ? "State" : current !== undefined ? "Current state" : "Start";
  byId("state-title").textContent = `${role}: ${label}`;
  towers?.show(label, flight);
}

/** @param {number} index */
function select(index) {
  selected = index;
  const run = runs[index];
  stage.select(index);
  showRounds(run, (time) => timeline.seek(time));
  showPseudocode(run);
  byId("frontier").hidden = run.nodes.length === 0;
  byId("decomposition").hidden = run.explanation === null;
  if (run.explanation) showDecomposition(run.explanation);
  timeline.drawChart(run);
  show();
}

/** @param {number | undefined} state */
function hover(state) {
  if (state === hovered) return;
  hovered = state;
  showState(0);
  drawGraphs();
}

/**
 * Takes a state as the student's answer, if there is a question.
 * @param {number | undefined} state
 * @param {MouseEvent} click
 */
function pick(state, click) {
  const moment = moments[selected];
  if (!quiz || !moment.next || state === undefined) return hover(state);
  // The second half of a double tap would answer a question that nobody has read.
  if (!isSecondTap(click)) timeline.seek(quiz.answer(moment, moment.next, state));
}

function toggleQuiz() {
  quiz = quiz ? undefined : new Quiz();
  byId("quiz").setAttribute("aria-pressed", String(quiz !== undefined));
  document.body.classList.toggle("quizzing", quiz !== undefined);
  const hasEnded = runs[selected].steps.length > 0 && !moments[selected].next;
  timeline.seek(quiz && hasEnded ? 0 : timeline.time);
}

function listenToPanels() {
  resizing.disconnect();
  stage.panels.forEach(({ graph }, index) => {
    camera.attach(graph, (click) =>
      index === selected ? pick(graph.stateAt(click), click) : select(index),
    );
    graph.canvas.addEventListener("mousemove", (event) =>
      hover(event.buttons ? undefined : graph.stateAt(event)),
    );
    graph.canvas.addEventListener("mouseleave", () => hover(undefined));
    resizing.observe(graph.canvas);
  });
}

function listenToPointer() {
  const tables = byId("frontier-tables");
  /** @param {Event} event */
  const rowState = ({ target }) => {
    const state = target instanceof Element ? target.closest("tr")?.dataset.state : undefined;
    return state === undefined ? undefined : Number(state);
  };
  tables.addEventListener("mousemove", (event) => hover(rowState(event)));
  tables.addEventListener("mouseleave", () => hover(undefined));
  tables.addEventListener("click", (click) => {
    pick(rowState(click), click);
    // The table is new after an answer, and a student at the keyboard should stay in it.
    if (quiz && click.detail === 0) tables.querySelector("button")?.focus();
  });
  const zoomBy = (/** @type {number} */ factor) => camera.zoomBy(stage.panels[selected].graph, factor);
  byId("zoom-in").addEventListener("click", () => zoomBy(1.6));
  byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.6));
  byId("zoom-fit").addEventListener("click", () => camera.fit());
  byId("quiz").addEventListener("click", toggleQuiz);
  addEventListener("resize", () => stage.chooseColumns());
}

function describeSize() {
  if (gridRows) return `${number(gridRows[0].length)} by ${number(gridRows.length)} cells`;
  const size = counted(map.labels.length, "state");
  return map.whole ? size : `too large to draw whole: showing the ${size} explored`;
}

function describeTrace() {
  const goal = map.goals.length > 0 ? ` to ${map.labels[map.goals[0]]}` : "";
  const hasGraph = map.labels.length > 1 || map.whole;
  document.title = byId("title").textContent = title;
  byId("subtitle").textContent = hasGraph
    ? `From ${map.labels[0]}${goal} · ${describeSize()}`
    : "Too large to draw";
  byId("stage").hidden = !hasGraph && runs.length === 1;
  document.body.classList.toggle("no-stage", !hasGraph && runs.length === 1);
  byId("state").hidden = map.labels.length === 0;
  byId("towers").toggleAttribute("hidden", !towers);
  byId("key-unseen").hidden = Boolean(gridRows);
  byId("key-wall").hidden = !gridRows;
  document.body.classList.toggle("grid", Boolean(gridRows));
  byId("key-backward").hidden = !runs.some((run) => run.algorithm === "bidirectional");
  byId("key-cut").hidden = !runs.some((run) => run.method.cuts);
  byId("legend").classList.toggle("idle", searchEnd === 0);
  byId("quiz").hidden = runs.every((run) => run.steps.length === 0);
  byId("timeline").hidden = timeEnd === 0;
}

// The playground shows this page in a frame, and sends it a new trace when the setting changes.
// The end of a search is where such a change shows.
const isEmbedded = frameElement?.hasAttribute("data-playground") ?? false;
document.documentElement.classList.toggle("embedded", isEmbedded);
document.addEventListener("trace", (event) => openTrace(/** @type {CustomEvent} */ (event).detail, true));
/** Where the playground paints. In the quiz a click is an answer, and Shift or a finger pans a zoomed grid. */
const cellToPaint = (/** @type {PointerEvent} */ event) =>
  quiz || event.shiftKey || (event.pointerType === "touch" && camera.zoom > 1) ? undefined : stage.cellAt(event);
frameElement?.dispatchEvent(new CustomEvent("stage", { detail: { element: stage.element, cellAt: cellToPaint } }));

listenToPointer();
listenToKeys(select, (by) => timeline.shiftSpeed(by));
followTheme(drawGraphs);
openTrace(byId("data").textContent ?? "", isEmbedded);
