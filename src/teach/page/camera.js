// Pan and zoom. All panels share one camera, so that they show the same part of the graph.

/** @import { Point, Scene } from "./scene.js" */
import { LEGIBLE, clamp, rem } from "./dom.js";
import { RULERS } from "./grid.js";

/** The most ems between close vertices when zooming in, and when fitting a small graph. */
const [CLOSEST, CLOSEST_FIT] = [18, 11];
/** A pointer that has moved further than this many pixels drags rather than clicks. */
const SLOP = 5;

/** @typedef {{scale: number, em: number, origin: Point, zoom: number}} Projection From a scene to a canvas. */
/** @typedef {{canvas: HTMLElement, scene: Scene}} Picture */

export class Camera {
  zoom = 1;
  /** As shares of a scene's extent. */
  centre = [0.5, 0.5];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * @param {Picture} picture
   * @returns {Projection}
   */
  projection({ canvas, scene }) {
    const { margins, dotMargins, dotScale, hasNamesInside } = scene.layout;
    const named = this.within(canvas, scene, margins);
    // Without their names, states need less of a margin.
    const lacksNames = hasNamesInside && named.scale / named.zoom / LEGIBLE < dotScale;
    const dots = lacksNames ? this.within(canvas, scene, dotMargins) : named;
    return dots.scale / dots.zoom / LEGIBLE < dotScale ? dots : named;
  }

  /**
   * The type grows only once every label fits.
   * @param {HTMLElement} canvas
   * @param {Scene} scene
   * @param {Point[]} margins
   */
  within(canvas, scene, margins) {
    const { extent, fullScale, spacing, grid } = scene.layout;
    const axes = [canvas.clientWidth, canvas.clientHeight].map((size, axis) => {
      const [ruler, before, after] = [grid ? RULERS[axis] : 0, margins[0][axis], margins[1][axis]];
      return { size, ruler, room: size - ruler - 6, units: extent[axis] + (grid ? 1 : 1e-9), before, after };
    });
    const emAt = (/** @type {number} */ scale) => Math.min(...axes.map(({ room, units, before, after }) => room / (units * scale + before + after)));
    // On a large screen, names that can be read from afar come before the last few numbers.
    const [roomy, least] = [emAt(grid ? 3.6 : fullScale), scene.neededScale > 0 ? Math.min(0.72 * rem(), emAt(scene.neededScale)) : 0];
    const [fitEm, em] = [roomy, roomy * this.zoom].map((size) => Math.floor(clamp(size, Math.max(LEGIBLE, least), 1.2 * rem())));
    const fit = Math.min(...axes.map(({ room, units, before, after }) => (room - (before + after) * fitEm) / units));
    const scale = clamp(fit, 1e-6, fitEm * Math.max(fullScale, CLOSEST_FIT / spacing)) * this.zoom;
    const origin = axes.map(({ size, ruler, before, after }, axis) => {
      return (size + ruler + (before - after) * fitEm) / 2 - this.centre[axis] * extent[axis] * scale;
    });
    return { scale, em, origin, zoom: this.zoom };
  }

  fit() {
    [this.zoom, this.centre] = [1, [0.5, 0.5]];
    this.changed();
  }

  /**
   * Zooms about a point, given in pixels from the canvas's centre.
   * @param {Picture} picture
   * @param {number} factor
   */
  zoomBy(picture, factor, about = [0, 0]) {
    const [{ scale, em }, { spacing, fullScale }] = [this.projection(picture), picture.scene.layout];
    const allowed = Math.min(factor, (em * Math.max(CLOSEST / spacing, 2 * fullScale)) / scale);
    if (this.zoom * allowed <= 1) return this.fit();
    this.zoom *= allowed;
    this.pan(
      picture,
      about.map((offset) => offset * (1 - allowed)),
    );
  }

  /**
   * @param {Picture} picture
   * @param {number[]} pixels
   */
  pan(picture, pixels) {
    if (this.zoom === 1) return;
    const [{ scale }, { extent }] = [this.projection(picture), picture.scene.layout];
    this.centre = this.centre.map((at, axis) => clamp(at - pixels[axis] / scale / (extent[axis] || 1), 0, 1));
    this.changed();
  }

  /**
   * Lets the wheel, a drag and a pinch steer the camera.
   * @param {Picture} picture
   * @param {(click: MouseEvent) => void} clicked
   */
  attach(picture, clicked) {
    const { canvas } = picture;
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    let travelled = 0;
    /** @param {MouseEvent} event */
    const fromCentre = (event) => [
      event.offsetX - canvas.clientWidth / 2,
      event.offsetY - canvas.clientHeight / 2,
    ];
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(picture, Math.exp(-clamp(event.deltaY, -100, 100) / 300), fromCentre(event));
    });
    canvas.addEventListener("pointerdown", (event) => {
      // The playground takes the pointer while it paints.
      if (event.button !== 0 || event.defaultPrevented) return;
      canvas.setPointerCapture(event.pointerId);
      if (pointers.size === 0) travelled = 0;
      pointers.set(event.pointerId, event);
    });
    canvas.addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      pointers.set(event.pointerId, event);
      travelled += apart(before, event);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other)
        this.zoomBy(picture, (apart(event, other) + 1) / (apart(before, other) + 1), fromCentre(other));
      else if (travelled > SLOP)
        this.pan(picture, [event.clientX - before.clientX, event.clientY - before.clientY]);
    });
    canvas.addEventListener("click", (click) => {
      if (travelled <= SLOP) clicked(click);
    });
    canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  }
}
