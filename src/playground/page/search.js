// Searches side by side. The library writes the trace page, and a frame shows it.

import { adopt, changed, domainOf, setting } from "./address.js";
import { byId, html } from "./dom.js";
import { fieldsNamed } from "./fields.js";
import { save } from "./files.js";
import { Lane } from "./lane.js";
import { paintOn } from "./painter.js";

const MAX_CHOSEN = 4;
const SEARCHES = {
  bfs: "Breadth-first", dfs: "Depth-first", dijkstra: "Dijkstra", astar: "A*", greedy: "Greedy",
  bidirectional: "Bidirectional", iddfs: "Iterative deepening", idastar: "IDA*", fringe: "Fringe",
  dls: "Depth-limited", beam: "Beam", "hill-climbing": "Hill climbing",
};
/** The searches that need a number, each with its key and the value to begin with. */
const NUMBERS = { dls: ["depth_limit", "7"], beam: ["beam_width", "2"] };
const DISTANCES = { manhattan: "Manhattan", euclid: "Straight line", octile: "Octile" };
/** @type {Record<string, Record<string, Record<string, string>>>} */
const CHOICES = {
  algorithm: { puzzle: { ...SEARCHES, structural: "Decomposition" }, graph: SEARCHES, grid: SEARCHES },
  heuristic: {
    puzzle: { none: "None", misplaced: "Misplaced disks", pegs: "Peg distances", pdb: "Pattern database", exact: "Exact" },
    graph: { none: "None", given: "The given h", ...DISTANCES },
    grid: { none: "None", ...DISTANCES },
  },
};
/** @type {Record<string, string>} As in the library. */
const DEFAULTS = { algorithm: "bfs,astar", heuristic: "" };

export const searching = new Lane(byId("trace"));
const frame = html("iframe", { title: "The searches, step by step", "data-playground": "" });
let page = "";

const isDark = (/** @type {Document} */ own) => own.documentElement.classList.contains("dark");

export function showChoices() {
  for (const [key, byDomain] of Object.entries(CHOICES)) {
    const [menu] = fieldsNamed(key);
    const chosen = (setting.get(key) || DEFAULTS[key]).split(",").filter(Boolean);
    const names = { ...Object.fromEntries(chosen.map((name) => [name, name])), ...byDomain[domainOf()] };
    const all = [...new Set([...Object.keys(byDomain[domainOf()]), ...chosen])];
    if (menu.dataset.names !== all.join()) {
      menu.dataset.names = all.join();
      menu.replaceChildren(...all.map((value) => html("label", {}, html("input", { type: "checkbox", value }), names[value])));
    }
    for (const box of menu.querySelectorAll("input")) {
      box.checked = chosen.includes(box.value);
      box.disabled = box.checked ? key === "algorithm" && chosen.length === 1 : chosen.length >= MAX_CHOSEN;
      const others = chosen.filter((name) => name !== box.value);
      box.onchange = () => choose(key, [...others, ...(box.checked ? [box.value] : [])]);
    }
    const title = /** @type {HTMLElement} */ (menu.previousElementSibling);
    title.textContent = chosen.map((name) => names[name]).join(", ") || "The usual heuristic";
  }
  const algorithms = (setting.get("algorithm") ?? "").split(",");
  for (const [algorithm, [key]] of Object.entries(NUMBERS)) {
    fieldsNamed(key)[0].parentElement?.toggleAttribute("hidden", !algorithms.includes(algorithm));
  }
}

/**
 * @param {string} key
 * @param {string[]} names
 */
function choose(key, names) {
  const numbers = Object.entries(key === "algorithm" ? NUMBERS : {}).map(([algorithm, [own, first]]) => {
    return [own, names.includes(algorithm) ? (setting.get(own) ?? first) : null];
  });
  adopt(changed({ [key]: names.join() || null, ...Object.fromEntries(numbers) }));
}

export function showTrace() {
  searching.ask("trace", (answer) => {
    page = answer.html;
    if (!frame.isConnected) openFrame();
    else if (frame.ariaBusy === "false") updateFrame();
  });
}

function openFrame() {
  const first = page;
  Object.assign(frame, { srcdoc: page, ariaBusy: "true" });
  frame.addEventListener("stage", (event) => {
    const { element, cellAt } = /** @type {CustomEvent} */ (event).detail;
    paintOn(element, cellAt);
  });
  frame.addEventListener("load", () => {
    frame.contentDocument?.addEventListener("pointerdown", closeMenus);
    // On a phone, the frame takes the height of its page.
    const { body } = /** @type {Document} */ (frame.contentDocument);
    const fitFrame = () => searching.region.style.setProperty("--height", `${body.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(() => body.offsetHeight > 0 && fitFrame())).observe(body);
    frame.ariaBusy = "false";
    matchTheme();
    if (page !== first) updateFrame();
  });
  byId("trace").firstElementChild?.append(frame);
}

/** Gives the frame the data of the latest page, which is much quicker than loading that page. */
function updateFrame() {
  const detail = /<script id="data".*?>([^<]*)/.exec(page)?.[1];
  frame.contentDocument?.dispatchEvent(new CustomEvent("trace", { detail }));
}

/** @param {string} key */
export function pressInTrace(key) {
  frame.contentDocument?.dispatchEvent(new KeyboardEvent("keydown", { key }));
}

export function matchTheme() {
  const inner = frame.contentDocument;
  if (inner && isDark(inner) !== isDark(document)) inner.getElementById("theme")?.click();
}

/** @param {Event} event */
function closeMenus(event) {
  for (const menu of document.querySelectorAll(".menu")) {
    const isInside = event.composedPath().includes(menu);
    if (event.type === "keydown" && isInside) menu.querySelector("summary")?.focus();
    if (event.type === "keydown" || !isInside) menu.removeAttribute("open");
  }
}

document.addEventListener("pointerdown", closeMenus);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(event));
byId("unfold").addEventListener("click", () => (byId("unfold").ariaPressed = String(byId("unfold").ariaPressed !== "true")));
byId("save-trace").addEventListener("click", () => {
  if (!searching.isBusy && !searching.region.matches(".failed")) save("trace.html", page);
});
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", async () => {
  await searching.region.requestFullscreen();
  frame.focus();
});
