// The words around the graph, each in the slot that the scene has for it.

/** @import { Point, Slot } from "./scene.js" */
/** @import { View } from "./view.js" */
import { map } from "./data.js";
import { clamp, textWidth } from "./dom.js";
import { plus } from "./scene.js";
import { alongCurve } from "./view.js";

/**
 * @typedef {object} Label
 * @property {string} text
 * @property {string} font
 * @property {string} colour
 * @property {Point} centre
 * @property {number} width
 * @property {Point[]} [leader] A line to what it names, if that is not right beside it.
 */

const MAX_NAME_LENGTH = 32;

/**
 * The slot of a vertex or an edge, if it fits.
 * @param {View} view
 * @param {"names" | "costs" | "values"} kind
 * @param {number} index
 */
export function slotOf(view, kind, index) {
  const slots = view.scene.layout.slots[kind];
  const slot = slots[index] ?? slots[0];
  return slot && view.reaches(slot.from) ? slot : undefined;
}

/**
 * Words that are narrower than their slot keep to its near side.
 * @param {View} view
 * @param {Point} anchor
 * @param {Slot} slot
 * @param {{text: string, colour: string, weight?: number}} words
 * @returns {Label}
 */
export function labelIn(view, anchor, slot, { text, colour, weight = 400 }) {
  const font = `${weight} ${view.em}px`;
  const width = Math.min(textWidth(text, font), slot.width * view.em);
  const slack = ((slot.width * view.em - width) / 2) * clamp(2 * slot.rim[0], -1, 1);
  const [x, y] = plus(plus(plus(anchor, view.scale, slot.shift), view.radius, slot.rim), view.em, slot.offset);
  // In a picture that is smaller than its layout needs, the margins may be too narrow.
  const edge = view.projection.zoom === 1 ? width / 2 + 1 : -Infinity;
  return { text, font, colour, width, centre: [clamp(x - slack, edge, view.width - edge), y] };
}

/**
 * The costs, the names beside their states, and the tags.
 * @param {View} view
 * @param {(vertex: number) => boolean} isShown
 */
export function fixedLabels(view, isShown) {
  const { scene } = view;
  const costs = scene.layout.slots.costs.length === 0 ? [] : scene.edges.flatMap(({ from, to, cost }, index) => {
    const slot = isShown(to) && slotOf(view, "costs", index);
    const middle = slot && alongCurve(view.curve(from, to), 0.5).point;
    return slot && middle && view.shows(middle) ? [labelIn(view, middle, slot, { text: cost, colour: "ink" })] : [];
  });
  const names = scene.layout.slots.names.length === 0 ? [] : view.states.flatMap((vertex) => {
    const slot = isShown(vertex) && slotOf(view, "names", vertex);
    const words = { text: shortened(map.labels[scene.stateOf(vertex)]), colour: "ink" };
    return slot ? [labelIn(view, view.at(vertex), slot, words)] : [];
  });
  const tags = scene.layout.slots.tags.flatMap((own, index) => {
    const [vertex, text] = scene.layout.tags[index];
    // A leader keeps its length when the picture is zoomed.
    const [at, slot] = [view.at(vertex), { ...own, shift: own.shift.map((part) => part / view.projection.zoom) }];
    const rim = plus(at, view.radius, slot.rim);
    const label = labelIn(view, at, slot, { text, colour: "solution", weight: 700 });
    return isShown(vertex) && view.shows(at, 0) ? [{ ...label, leader: [rim, plus(rim, view.scale, slot.shift)] }] : [];
  });
  return [...costs, ...names, ...tags];
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > MAX_NAME_LENGTH ? `${letters.slice(0, MAX_NAME_LENGTH - 1).join("")}…` : name;
}
