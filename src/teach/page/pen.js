// Draws on a cleared canvas, in terms of states and of the style sheet's colours.

/** @import { Projection } from "./camera.js" */
import { map, positions } from "./data.js";
import { clamp } from "./dom.js";

/** @typedef {{from: number, to: number, cost: number}} Edge */

const longestLabel = map.labels.reduce((most, label) => Math.max(most, label.length), 2);

export class Pen {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Projection} projection
   */
  constructor(canvas, projection) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, { textAlign: "center", textBaseline: "middle" });
    this.style = getComputedStyle(canvas);
    this.projection = projection;
    this.scale = projection.scale;
    const font = Math.min(24, (this.scale * 0.92) / longestLabel);
    /** The size of the names inside states, or 0 if they do not fit. */
    this.font = font >= 8 ? font : 0;
    const aroundName = Math.min(this.scale * 0.36, font * longestLabel * 0.45);
    this.radius = Math.max(1, this.font > 0 ? aroundName : this.scale * 0.3);
  }

  /** @param {string} name */
  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  /** @param {number} state */
  at(state) {
    const { scale, x, y } = this.projection;
    return [positions[state][0] * scale + x, positions[state][1] * scale + y];
  }

  /** @param {number[]} point */
  shows([x, y]) {
    return (
      Math.abs(x - this.width / 2) < this.width / 2 + 60 &&
      Math.abs(y - this.height / 2) < this.height / 2 + 60
    );
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  stroke(colour, width) {
    Object.assign(this.context, { strokeStyle: this.colour(colour), lineWidth: width });
    this.context.stroke();
  }

  /**
   * @param {number[][]} pairs
   * @param {string} colour
   * @param {number} width
   */
  lines(pairs, colour, width) {
    this.context.beginPath();
    for (const [from, to] of pairs) {
      const [a, b] = [this.at(from), this.at(to)];
      const beyond = (/** @type {number} */ axis, /** @type {number} */ size) =>
        Math.max(a[axis], b[axis]) < 0 || Math.min(a[axis], b[axis]) > size;
      if (beyond(0, this.width) || beyond(1, this.height)) continue;
      this.context.moveTo(a[0], a[1]);
      this.context.lineTo(b[0], b[1]);
    }
    this.stroke(colour, width);
  }

  /**
   * @param {number[]} states
   * @param {{fill: string, stroke?: string, radius?: number, square?: boolean, text?: string}} look
   */
  states(states, { fill, stroke, radius = this.radius, square, text }) {
    const { context } = this;
    const shown = states.filter((state) => this.shows(this.at(state)));
    const half = radius * 0.9;
    context.fillStyle = this.colour(fill);
    context.beginPath();
    for (const state of shown) {
      const [x, y] = this.at(state);
      // Thousands of specks look the same as squares, which are far quicker than one long path.
      if (radius < 2.5) context.fillRect(x - half, y - half, 2 * half, 2 * half);
      else if (square) context.rect(x - half, y - half, 2 * half, 2 * half);
      else {
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
      }
    }
    context.fill();
    if (stroke) this.stroke(stroke, clamp(radius / 4, 1.5, 3));
    if (!text || this.font === 0) return;
    Object.assign(context, {
      font: `600 ${this.font}px ${this.colour("mono")}`,
      fillStyle: this.colour(text),
    });
    for (const state of shown) {
      const [x, y] = this.at(state);
      context.fillText(map.labels[state], x, y + 1);
    }
  }

  /**
   * Calls `draw` for each edge in view, with the origin at its middle and x towards its end.
   * @param {Edge[]} some
   * @param {(edge: Edge, angle: number) => void} draw
   */
  along(some, draw) {
    for (const edge of some) {
      const [a, b] = [this.at(edge.from), this.at(edge.to)];
      const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
      if (!this.shows(middle)) continue;
      const angle = Math.atan2(b[1] - a[1], b[0] - a[0]);
      this.context.save();
      this.context.translate(middle[0], middle[1]);
      this.context.rotate(angle);
      draw(edge, angle);
      this.context.restore();
    }
  }

  /** @param {Edge[]} some */
  arrows(some) {
    const size = clamp(this.scale / 10, 2.5, 8);
    const head = new Path2D(`M${size} 0L${-size} ${size * 0.8}V${-size * 0.8}z`);
    this.context.fillStyle = this.colour("ink");
    this.along(some, () => this.context.fill(head));
  }

  /** @param {Edge[]} some */
  costs(some) {
    const size = clamp(this.scale / 7, 10, 16);
    Object.assign(this.context, { font: `${size}px sans-serif`, fillStyle: this.colour("muted") });
    this.along(some, ({ cost }, angle) => {
      // To the right of the move, so that two opposite moves keep their costs apart.
      this.context.translate(0, size);
      this.context.rotate(-angle);
      this.context.fillText(String(cost), 0, 0);
    });
  }

  /**
   * @param {number} state
   * @param {number[]} dashes
   */
  ring(state, dashes) {
    const [x, y] = this.at(state);
    this.context.beginPath();
    this.context.arc(x, y, Math.max(8, this.radius * 1.1 + 4), 0, 2 * Math.PI);
    this.context.setLineDash(dashes);
    this.stroke("ink", 2);
    this.context.setLineDash([]);
  }

  /** @param {number} state */
  cross(state) {
    const [[x, y], size] = [this.at(state), Math.max(4, this.radius * 0.6)];
    this.context.beginPath();
    for (const slope of [size, -size]) {
      this.context.moveTo(x - size, y - slope);
      this.context.lineTo(x + size, y + slope);
    }
    this.stroke("wrong", 2.5);
  }

  /**
   * Writes a word under a state.
   * @param {number} state
   * @param {string} word
   */
  tag(state, word) {
    const [x, y] = this.at(state);
    const below = y + Math.max(5, this.radius * 1.1) + 12;
    const halo = { strokeStyle: this.colour("card"), lineWidth: 4, lineJoin: "round" };
    Object.assign(this.context, halo, {
      font: `700 .85rem ${this.style.fontFamily}`,
      fillStyle: this.colour("ink"),
    });
    this.context.strokeText(word, x, below);
    this.context.fillText(word, x, below);
  }
}
