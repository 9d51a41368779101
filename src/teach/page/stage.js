// The panels together: side by side, or one at a time under tabs.

/** @import { Camera } from "./camera.js" */
import { graphScene, runs } from "./data.js";
import { byId } from "./dom.js";
import { Panel } from "./panel.js";

export class Stage {
  element = byId("panels");
  /** @type {Panel[]} */
  panels = [];

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
    byId("enlarge").addEventListener("click", () => this.showTabs(Boolean(byId("tabs").hidden)));
    byId("trees").addEventListener("click", () => {
      const showsTrees = this.panels.some(({ graph }) => graph.scene !== graphScene);
      this.showTrees(() => !showsTrees);
      camera.fit();
    });
  }

  /**
   * Makes a panel for each run.
   * @param {(index: number) => void} select
   */
  fill(select) {
    this.panels = runs.map((run, index) => new Panel(run, this.camera, () => select(index)));
    this.element.replaceChildren(...this.panels.map((panel) => panel.element));
    byId("tabs").replaceChildren(...this.panels.map((panel) => panel.tab));
    byId("enlarge").hidden = runs.length === 1;
    byId("trees").hidden = !runs.some((run) => run.tree);
    this.showTrees((tree) => tree.isPreferred);
    this.showTabs(false);
  }

  /** @param {(tree: {isPreferred: boolean}) => boolean} isWanted */
  showTrees(isWanted) {
    for (const panel of this.panels) {
      const { tree, treeScene } = panel.run;
      panel.show(tree && treeScene && isWanted(tree) ? treeScene : graphScene);
    }
    byId("trees").textContent = this.panels.some(({ graph }) => graph.scene !== graphScene) ? "Show the graph" : "Show the tree";
  }

  /** Takes the number of columns that makes the pictures largest. */
  chooseColumns() {
    if (!this.element.matches(".several")) return;
    const scaleWith = (/** @type {number} */ columns) => {
      this.element.style.setProperty("--columns", String(columns));
      return this.camera.projection(this.panels[0].graph).scale;
    };
    const most = Math.max(2, Math.min(runs.length, Math.floor(this.element.clientWidth / 250)));
    const counts = [2, 1, 3, 4].filter((columns) => columns <= most && (columns !== 3 || runs.length === 3));
    scaleWith(counts.reduce((best, columns) => (scaleWith(columns) > 1.05 * scaleWith(best) ? columns : best)));
  }

  /** Chooses the opening view: side by side, unless only a panel by itself has room for its words. */
  arrange() {
    const lacksWords = (/** @type {Panel} */ { graph }) => {
      const { scale, em } = this.camera.projection(graph);
      return scale / em < graph.scene.neededScale;
    };
    if (runs.length > 1 && this.panels.some(lacksWords)) this.showTabs(true);
  }

  /** @param {boolean} tabbed */
  showTabs(tabbed) {
    byId("tabs").hidden = !tabbed;
    byId("enlarge").textContent = tabbed ? "Show all" : "Show one";
    this.element.classList.toggle("several", !tabbed && runs.length > 1);
    this.element.classList.toggle("tabbed", tabbed);
    this.chooseColumns();
  }

  /** @param {number} selected */
  select(selected) {
    this.panels.forEach(({ element, tab }, index) => {
      element.classList.toggle("selected", index === selected);
      tab.setAttribute("aria-pressed", String(index === selected));
    });
  }

  /**
   * The cell of a grid that lies under a pointer, in any panel.
   * @param {PointerEvent} event
   */
  cellAt({ clientX, clientY }) {
    for (const { graph } of this.panels.filter((own) => own.graph.scene.layout.grid)) {
      const [{ x, y, width, height }, { origin, scale }] = [graph.canvas.getBoundingClientRect(), this.camera.projection(graph)];
      const point = [clientX - x, clientY - y];
      const cell = point.map((at, axis) => Math.round((at - origin[axis]) / scale));
      const isInside = (/** @type {number} */ axis) =>
        point[axis] >= 0 && point[axis] < [width, height][axis] && cell[axis] >= 0 && cell[axis] <= graph.scene.layout.extent[axis];
      if (isInside(0) && isInside(1)) return cell;
    }
    return undefined;
  }
}
