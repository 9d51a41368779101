// Moves disks with the pointer: by dragging, or by a tap on one peg and then on another.

/** @import { Towers } from "./towers.js" */
import { clamp } from "./dom.js";

export class Hand {
  /** @type {Towers | undefined} */
  towers;
  /** @type {{ disk: number, peg: number, element: SVGElement, place: string } | undefined} */
  held;

  /**
   * @param {SVGSVGElement} picture
   * @param {boolean} takesTop Whether it takes a peg's top disk, or else the nearest.
   * @param {(disk: number, from: number, to: number) => void} onDrop
   */
  constructor(picture, takesTop, onDrop) {
    this.picture = picture;
    this.takesTop = takesTop;
    this.onDrop = onDrop;
    // Nothing is put down until the pointer goes up, as a finger may only be scrolling the page.
    let wasHolding = false;
    picture.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      const { peg, y } = this.pointAt(event);
      wasHolding = this.held !== undefined;
      if (!wasHolding) this.tap(peg, y);
      if (this.held) picture.setPointerCapture(event.pointerId);
    });
    picture.addEventListener("pointermove", (event) => {
      const { x, y } = this.pointAt(event);
      if (picture.hasPointerCapture(event.pointerId)) this.carry(x, y);
    });
    picture.addEventListener("pointerup", (event) => {
      const { peg } = this.pointAt(event);
      if (this.held?.peg === peg && !wasHolding) this.hold(peg);
      else if (this.held) this.tap(peg);
    });
    picture.addEventListener("pointercancel", () => this.putBack());
  }

  /** @param {Towers} towers */
  use(towers) {
    [this.towers, this.held] = [towers, undefined];
  }

  /**
   * Lifts a disk from a peg, or puts the lifted one there.
   * @param {number} peg
   * @param {number} y
   */
  tap(peg, y = 0) {
    const { held } = this;
    if (!held) return this.lift(peg, this.takesTop ? 0 : y);
    this.putBack();
    if (peg !== held.peg) this.onDrop(held.disk, held.peg, peg);
  }

  /**
   * @param {number} peg
   * @param {number} y
   */
  lift(peg, y) {
    const onPeg = [...(this.towers?.places ?? [])].filter(([, [x]]) => this.pegAt(x) === peg);
    const [disk] = onPeg.sort(([, a], [, b]) => Math.abs(a[1] - y) - Math.abs(b[1] - y))[0] ?? [];
    const element = this.picture.querySelector(`[data-disk="${disk}"]`);
    if (!(element instanceof SVGElement)) return;
    this.held = { disk, peg, element, place: element.style.transform };
    element.classList.add("held");
    element.getAnimations().forEach((flight) => flight.cancel());
    this.hold(peg);
  }

  putBack() {
    if (!this.held) return;
    this.held.element.style.transform = this.held.place;
    this.held.element.classList.remove("held");
    this.held = undefined;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  carry(x, y) {
    if (this.held) this.held.element.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {number} peg */
  hold(peg) {
    if (this.towers) this.carry((peg + 0.5) * this.towers.column, this.towers.above);
  }

  /** @param {number} x */
  pegAt(x) {
    return this.towers ? clamp(Math.floor(x / this.towers.column), 0, this.towers.pieces.room.length - 1) : 0;
  }

  /** @param {PointerEvent} event */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    return { x, y, peg: this.pegAt(x) };
  }
}
