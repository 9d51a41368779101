// One algorithm's panel: its name, its graph and its counters.

/** @import { Camera } from "./camera.js" */
/** @import { Run } from "./data.js" */
/** @import { Moment } from "./moment.js" */
import { runs } from "./data.js";
import { html, link, svg } from "./dom.js";
import { GraphView } from "./graph.js";
import { number } from "./words.js";

const COUNTERS = ["expanded", "generated", "frontier", "peak"];

export class Panel {
  status = html("span");
  counters = COUNTERS.map((name) => html("dd", { "data-counter": name }));

  /**
   * @param {Run} run
   * @param {Camera} camera
   * @param {() => void} select
   */
  constructor(run, camera, select) {
    this.run = run;
    this.graph = new GraphView(camera);
    const name = link(run.method.title, select);
    if (runs.length > 1 && run.steps.length > 0) {
      // A sample of this run's line in the chart.
      name.append(svg("svg", {}, svg("path", { class: `series series-${runs.indexOf(run)}`, d: "M0 4H60" })));
    }
    const counters = COUNTERS.map((counter, index) =>
      html("div", {}, html("dt", {}, counter), this.counters[index]),
    );
    this.element = html(
      "div",
      { class: "panel", "data-algorithm": run.algorithm },
      html("div", { class: "panel-head" }, name, this.status),
      html("div", { class: "view" }, this.graph.ground, this.graph.canvas),
      html("dl", { class: "counters" }, ...counters),
    );
  }

  /** @param {Moment} moment */
  showCounters({ run, done, last, frontier, finished }) {
    const values = [done, last?.generated ?? 0, frontier.length, last?.peak ?? frontier.length];
    this.counters.forEach((counter, index) => (counter.textContent = number(values[index])));
    const round = last?.round ? `round ${last.round.number}, bound ${number(last.round.bound)}` : "searching";
    this.status.textContent = finished ? run.result : round;
    this.status.className = finished && run.solved ? "status solved" : "status";
  }
}
