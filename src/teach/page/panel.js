// One algorithm's panel: its name, its graph and its counters, and the tab that stands for it.

/** @import { Camera } from "./camera.js" */
/** @import { Run } from "./data.js" */
/** @import { Moment } from "./moment.js" */
/** @import { Scene } from "./scene.js" */
import { runs } from "./data.js";
import { html, link, svg } from "./dom.js";
import { boundText, number } from "./format.js";
import { Graph } from "./graph.js";

const COUNTERS = ["expanded", "generated", "frontier", "peak"];

export class Panel {
  status = html("span");
  tabStatus = html("small");
  caption = html("p", { class: "caption" });
  counters = COUNTERS.map((name) => html("dd", { "data-counter": name }));

  /**
   * @param {Run} run
   * @param {Camera} camera
   * @param {() => void} select
   */
  constructor(run, camera, select) {
    this.run = run;
    this.graph = new Graph(camera);
    this.tab = html("button", {}, html("b", {}, run.title), this.tabStatus);
    this.tab.addEventListener("click", select);
    const name = link(run.title, select);
    if (runs.length > 1 && run.steps.length > 0) {
      // A sample of this run's line in the chart.
      name.append(svg("svg", {}, svg("path", { class: `series series-${runs.indexOf(run)}`, d: "M0 4H60" })));
    }
    const counters = COUNTERS.map((counter, index) =>
      html("div", {}, html("dt", {}, counter), this.counters[index]),
    );
    this.element = html(
      "div",
      { class: "panel", "data-algorithm": run.algorithm, "data-run": run.name },
      html("div", { class: "panel-head" }, name, this.status),
      html("div", { class: "view" }, this.graph.ground, this.graph.canvas, this.caption),
      html("dl", { class: "counters" }, ...counters),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    const part = this.run.tree?.isWhole ? "" : `, cut to ${scene.size} nodes`;
    this.graph.scene = scene;
    this.graph.canvas.ariaLabel = scene.states ? "The search tree" : "The state graph";
    this.caption.textContent = scene.states ? `The search tree${part}` : "";
  }

  /** @param {Moment} moment */
  showCounters({ run, done, last, frontier, finished }) {
    const values = [done, last?.generated ?? 0, frontier.length, last?.peak ?? frontier.length];
    this.counters.forEach((counter, index) => (counter.textContent = number(values[index])));
    const round = last?.round && `round ${last.round.number}, bound ${boundText(run, last.round.bound)}`;
    this.status.textContent = finished ? run.result : (round ?? "searching");
    this.tabStatus.textContent = `${number(done)} expanded${finished ? `, ${run.result}` : ""}`;
    this.status.className = finished && run.solved ? "status solved" : "status";
  }
}
