// Ties the page together. What is shown follows from the time, the selected panel, the state under
// the pointer and the quiz.

/** @import { Moment } from "./moment.js" */
import { Camera } from "./camera.js";
import { load, looks, map, pegs, runs, searchEnd, timeEnd, title } from "./data.js";
import { showDecomposition } from "./decomposition.js";
import { byId } from "./dom.js";
import { counted, number } from "./format.js";
import { showFrontier } from "./frontier.js";
import { listenToKeys } from "./keys.js";
import { momentAt } from "./moment.js";
import { Quiz, isSecondTap } from "./quiz.js";
import { Stage } from "./stage.js";
import { showRounds, showStory } from "./story.js";
import { Timeline } from "./timeline.js";
import { Towers } from "./towers.js";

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
  isArranged = false;
  load(json);
  towers = pegs && new Towers(byId("towers"), pegs, looks);
  quiz &&= new Quiz();
  camera.fit();
  timeline.reset(atEnd && !quiz ? searchEnd : 0);
  stage.fill(select);
  listenToPanels();
  describeTrace();
  select(Math.max(0, runs.findIndex((run) => run.name === chosen)));
  stage.arrange();
  isArranged = true;
}

function show() {
  // A pointer that only rests on a state must not hold the towers there.
  hovered = undefined;
  moments = runs.map((run) => momentAt(run, timeline.time));
  stage.panels.forEach((panel, index) => panel.showCounters(moments[index]));
  timeline.show(moments[selected]);
  showStory(moments[selected], quiz);
  if (runs[selected].nodes.length > 0) showFrontier(moments[selected], quiz !== undefined);
  showState(timeline.time > searchEnd ? timeline.flight : 0);
  drawGraphs();
}

function drawGraphs() {
  if (!isArranged) return;
  stage.element.classList.toggle("zoomed", camera.zoom > 1);
  moments.forEach((moment, index) => {
    const next = quiz ? undefined : moment.next?.node.state;
    stage.panels[index].graph.draw(moment, { next, hovered });
  });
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
  byId("pseudocode").textContent = run.method.pseudocode;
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

/** @param {boolean} [dark] */
function setTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
  drawGraphs();
}

function listenToPanels() {
  resizing.disconnect();
  stage.panels.forEach(({ graph }, index) => {
    camera.attach(graph.canvas, (click) =>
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
  const zoomBy = (/** @type {number} */ factor) => camera.zoomBy(stage.panels[selected].graph.canvas, factor);
  byId("zoom-in").addEventListener("click", () => zoomBy(1.6));
  byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.6));
  byId("zoom-fit").addEventListener("click", () => camera.fit());
  byId("quiz").addEventListener("click", toggleQuiz);
  byId("theme").addEventListener("click", () => setTheme());
}

function describeSize() {
  if (map.grid) return `${number(map.grid[0].length)} by ${number(map.grid.length)} cells`;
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
  byId("key-unseen").hidden = Boolean(map.grid);
  byId("key-wall").hidden = !map.grid;
  byId("key-backward").hidden = !runs.some((run) => run.algorithm === "bidirectional");
  byId("key-cut").hidden = !runs.some((run) => run.method.cuts);
  byId("legend").classList.toggle("idle", searchEnd === 0);
  byId("quiz").hidden = runs.every((run) => run.steps.length === 0);
  byId("timeline").hidden = timeEnd === 0;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
listenToPointer();
listenToKeys(select, (by) => timeline.shiftSpeed(by));
// The playground shows this page in a frame, and sends it a new trace when the setting changes.
// The end of a search is where such a change shows.
const framedTheme = frameElement?.getAttribute("data-theme");
document.documentElement.classList.toggle("embedded", Boolean(framedTheme));
setTheme(framedTheme ? framedTheme === "dark" : prefersDark.matches);
document.addEventListener("trace", (event) => openTrace(/** @type {CustomEvent} */ (event).detail, true));
openTrace(byId("data").textContent ?? "", Boolean(framedTheme));
