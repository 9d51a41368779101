// Ties the page together. What is shown follows from the setting: its description, which needs no
// search, the least cost and the open view, each in a lane of its own.

/** @import { Domain } from "./address.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { adopt, changed, domainOf, follow, setting } from "./address.js";
import { listenToClicker } from "./clicker.js";
import { byId, recall, remember } from "./dom.js";
import { drawing, showDrawing } from "./drawing.js";
import { SEARCH_KEYS, openExample, problemOf, showExamples } from "./examples.js";
import { listenToFields, reword, showFields } from "./fields.js";
import { forgetOtherExam, listenForFiles, saving } from "./files.js";
import { growing, showGrowth } from "./growth.js";
import { Lane } from "./lane.js";
import { showNotes } from "./message.js";
import { drawGrid, placeBrushes, showRoute } from "./painter.js";
import { playing, startGame } from "./play.js";
import { editing, showCounts, showPuzzle } from "./puzzle.js";
import { matchTheme, searching, showChoices, showTrace } from "./search.js";
import { dropSolution, pause, solveMap, solvePuzzle } from "./solution.js";
import { followTheme } from "./theme.js";

/** @typedef {{ summary: string, maze: string | null, commands: Record<string, string>, puzzle: Puzzle | null }} Description */

/** @type {Record<string, { lane: Lane, show: (description?: Description) => void, shown?: string }>} */
const VIEWS = {
  solution: { lane: drawing, show: showDrawing },
  play: { lane: playing, show: (description) => startGame(description?.puzzle?.towers ?? null) },
  search: { lane: searching, show: showTrace },
  growth: { lane: growing, show: showGrowth },
};

/** @type {Record<string, string | undefined>} What each view shows and what to do, by view or by domain and view. */
const GUIDES = {
  solution: "A cheapest way, move by move. Press Play or the arrow keys, and change the puzzle to see it change.",
  "graph solution": "The cheapest way through the graph. Edit its text, or name another start or goal.",
  "grid solution": "The cheapest way across the grid. Paint walls and mud, or drag S and G.",
  play: "Your turn: reach the goal. Drag a top disk, or tap one peg and then another.",
  search: "How each algorithm finds its way. Press Home, then step with the arrow keys, or take the quiz.",
  "grid search": "How each algorithm finds its way. Paint on the picture, or press Home and step with the arrow keys.",
  growth: "The least cost of the same puzzle with 1 to 12 disks. Change the rule, and watch the ratio.",
};
/** A longer command takes too long to lay out. It is still copied whole. */
const MAX_SHOWN_COMMAND = 20_000;
let command = "";

const describing = new Lane(byId("result"));
/** @type {Map<Domain, URLSearchParams>} Each domain's last setting, for a return to it. */
const lastSettings = new Map(recall("sessionStorage", "settings")?.map((/** @type {string[]} */ [domain, link]) => [domain, new URLSearchParams(link)]));
addEventListener("pagehide", () => remember("sessionStorage", "settings", [...lastSettings].map(([domain, link]) => [domain, String(link)])));
/** The domain and the view of the last result. Only there does it stay in view after a slip in typing. */
let lastPlace = "";
/** @type {string | undefined} The problem that the headline is about. */
let solved;

function openView() {
  const view = setting.get("view") ?? "";
  const views = domainOf() === "puzzle" ? Object.keys(VIEWS) : ["solution", "search"];
  return views.includes(view) ? view : "solution";
}

/**
 * What a view's contents depend on.
 * @param {string} view
 */
function keyOf(view) {
  return problemOf(setting) + (view === "search" ? JSON.stringify(SEARCH_KEYS.map((key) => setting.get(key))) : "");
}

function update() {
  const open = openView();
  lastSettings.set(domainOf(), setting);
  Object.assign(document.body.dataset, { domain: domainOf(), view: open });
  byId("guide").textContent = GUIDES[`${domainOf()} ${open}`] ?? GUIDES[open] ?? "";
  placeBrushes(open === "search");
  press("domains", domainOf());
  press("views", open);
  showFields();
  showExamples();
  showChoices();
  pause();
  if (solved !== problemOf(setting)) {
    solved = undefined;
    showCounts(setting);
    forgetOtherExam();
    editing.stop();
    dropSolution();
    saving.stop();
    showRoute([]);
  }
  for (const [name, view] of Object.entries(VIEWS)) {
    byId(name).hidden = name !== open;
    if (view.shown !== keyOf(name) || (name !== open && view.lane.isBusy)) dropView(name);
  }
  // A bad setting is told once, by the description.
  byId("result").classList.toggle("blank", lastPlace !== `${domainOf()} ${open}`);
  describing.ask("description", show, { onFailure: () => dropView(open) });
  // Only the game needs the description, so the slower views do not wait for it.
  if (open !== "play") showView(open);
}

/**
 * @param {string} name
 * @param {Description} [description]
 */
function showView(name, description) {
  if (VIEWS[name].shown !== undefined) return;
  VIEWS[name].shown = keyOf(name);
  VIEWS[name].show(description);
}

/** @param {string} name */
function dropView(name) {
  VIEWS[name].lane.stop();
  VIEWS[name].shown = undefined;
}

/** @param {Description} description */
function show(description) {
  const [open, { puzzle }] = [openView(), description];
  lastPlace = `${domainOf()} ${open}`;
  command = description.commands[open];
  byId("command").textContent = command.length > MAX_SHOWN_COMMAND ? `${command.slice(0, 200)}…` : command;
  document.title = `${description.summary} · Hanoi playground`;
  if (solved === undefined) {
    solved = problemOf(setting);
    byId("summary").textContent = `The cheapest way · ${description.summary}`;
    showNotes(byId("notes"), []);
    if (description.maze) reword("maze", description.maze);
    if (puzzle) showPuzzle(puzzle);
    if (puzzle) solvePuzzle(puzzle.towers);
    else solveMap();
  }
  showView(open, description);
}

/** @param {string} id */
const buttonsIn = (id) => byId(id).querySelectorAll("button");

/**
 * @param {string} id
 * @param {string} value
 */
function press(id, value) {
  for (const button of buttonsIn(id)) button.ariaPressed = String(button.value === value);
}

/**
 * @param {string} id
 * @param {() => string} text
 */
function copyOnClick(id, text) {
  const [button, label] = [byId(id), byId(id).textContent];
  button.ariaLive = "polite";
  button.addEventListener("click", () => {
    // Only a secure page has a clipboard.
    if (!navigator.clipboard) return prompt("Copy this:", text());
    navigator.clipboard.writeText(text()).then(() => (button.textContent = "Copied"));
    setTimeout(() => (button.textContent = label), 1500);
  });
}

for (const button of buttonsIn("views")) button.addEventListener("click", () => adopt(changed({ view: button.value })));
for (const button of buttonsIn("domains")) {
  button.addEventListener("click", () => {
    const domain = /** @type {Domain} */ (button.value);
    const last = lastSettings.get(domain);
    if (last) adopt(last);
    else openExample(domain);
  });
}
copyOnClick("copy-link", () => location.href);
copyOnClick("copy-command", () => command);
followTheme(() => {
  matchTheme();
  drawGrid();
});
listenToClicker(openView);
listenToFields();
listenForFiles();
follow(update);
