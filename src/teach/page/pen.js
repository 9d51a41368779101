// Draws on a cleared canvas, in terms of states and of the style sheet's colours.

/** @import { Label } from "./labels.js" */
/** @import { Point } from "./scene.js" */
/** @import { View } from "./view.js" */
import { map } from "./data.js";
import { clamp, fontOf } from "./dom.js";

/** A state with a smaller radius is a mere speck. */
const SPECK = 2.5;

export class Pen {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   */
  constructor(canvas, view) {
    this.view = view;
    canvas.width = view.width * devicePixelRatio;
    canvas.height = view.height * devicePixelRatio;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.style = getComputedStyle(canvas);
  }

  /** @param {string} name */
  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   */
  stroke(colour, width, dashes = []) {
    Object.assign(this.context, { strokeStyle: this.colour(colour), lineWidth: width });
    this.context.setLineDash(dashes);
    this.context.stroke();
    this.context.setLineDash([]);
  }

  /**
   * @param {{from: number, to: number}[]} moves
   * @param {string} colour
   * @param {number} width
   */
  lines(moves, colour, width) {
    this.context.beginPath();
    for (const { from, to } of moves) {
      const [a, control, b] = this.view.curve(from, to);
      if (!this.view.mayCross(a, b)) continue;
      this.context.moveTo(a[0], a[1]);
      this.context.quadraticCurveTo(control[0], control[1], b[0], b[1]);
    }
    this.stroke(colour, width);
  }

  /**
   * @param {number[]} states
   * @param {{fill: string, stroke?: string, radius?: number, square?: boolean, text?: string}} look
   */
  states(states, { fill, stroke, radius = this.view.radius, square, text }) {
    const { context, view } = this;
    const shown = states.filter((state) => view.shows(view.at(state)));
    // Thousands of specks look the same as squares, which are far quicker than one long path.
    const specks = radius < SPECK;
    const half = specks && view.grid ? Math.max(0.5, view.scale / 2) : radius * 0.9;
    context.fillStyle = this.colour(fill);
    context.beginPath();
    for (const state of shown) {
      const [x, y] = view.at(state);
      if (specks) context.fillRect(x - half, y - half, 2 * half, 2 * half);
      else if (square || view.hasNumberedCells) context.rect(x - half, y - half, 2 * half, 2 * half);
      else {
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
      }
    }
    context.fill();
    // A hairline suits specks, and is quicker to paint than a wider line.
    if (stroke) this.stroke(stroke, view.radius < SPECK ? 1 : clamp(radius / 4, 1.5, view.hasNumberedCells ? 2 : 3));
    if (text) this.names(shown, text);
  }

  /**
   * Writes names inside their states, if they fit.
   * @param {number[]} states
   * @param {string} colour
   */
  names(states, colour, halo = false) {
    const { view } = this;
    if (!view.hasNamesInside) return;
    const look = { font: `600 ${view.em}px`, colour, halo, width: 1.85 * view.radius };
    for (const state of states) this.text(map.labels[view.scene.stateOf(state)], view.at(state), look);
  }

  /**
   * @param {string} text
   * @param {Point} centre
   * @param {{font: string, colour: string, halo?: boolean, width?: number}} look It is squeezed into the width.
   */
  text(text, [x, y], { font, colour, halo, width }) {
    Object.assign(this.context, { font: fontOf(font), fillStyle: this.colour(colour) });
    if (halo) {
      Object.assign(this.context, { strokeStyle: this.colour("card"), lineWidth: 4 });
      this.context.strokeText(text, x, y + 1, width);
    }
    this.context.fillText(text, x, y + 1, width);
  }

  /**
   * @param {Label[]} labels
   * @param {string} ground
   */
  labels(labels, ground = "card") {
    const { context, view } = this;
    for (const { leader, colour } of labels) {
      if (!leader) continue;
      context.beginPath();
      for (const [x, y] of leader) context.lineTo(x, y);
      this.stroke(colour, 1, [2, 2]);
    }
    for (const { text, font, colour, centre, width } of labels) {
      context.fillStyle = this.colour(ground);
      context.beginPath();
      context.roundRect(centre[0] - width / 2 - 1, centre[1] - view.em / 2, width + 2, view.em, 3);
      context.fill();
      this.text(text, centre, { font, colour, width });
    }
  }

  arrows() {
    const { context, view } = this;
    const size = view.arrowSize;
    const head = new Path2D(`M${size} 0L${-size} ${size * 0.8}V${-size * 0.8}z`);
    context.fillStyle = this.colour("ink");
    for (const edge of view.arrows) {
      const { point, angle } = view.arrowhead(edge);
      context.save();
      context.translate(point[0], point[1]);
      context.rotate(angle);
      context.fill(head);
      context.restore();
    }
  }

  /**
   * @param {number} state
   * @param {string} colour
   * @param {number[]} dashes
   */
  ring(state, colour, dashes = []) {
    const [x, y] = this.view.at(state);
    this.context.beginPath();
    const { hasNumberedCells, scale, ringRadius } = this.view;
    if (hasNumberedCells) this.context.rect(x - scale / 2, y - scale / 2, scale, scale);
    else this.context.arc(x, y, ringRadius - 1, 0, 2 * Math.PI);
    this.stroke(colour, 2, dashes);
  }

  /** @param {number[]} states */
  crosses(states) {
    const size = Math.max(2.5, this.view.radius * 0.75);
    this.context.beginPath();
    for (const state of states) {
      const [x, y] = this.view.at(state);
      for (const slope of [size, -size]) {
        this.context.moveTo(x - size, y - slope);
        this.context.lineTo(x + size, y + slope);
      }
    }
    this.stroke("wrong", clamp(size / 2, 1.2, 2.5));
    this.names(states, "ink", true);
  }
}
