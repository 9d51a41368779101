// A grid as a picture of one pixel a cell, since a large maze has a million.

import { html } from "./dom.js";

/**
 * Walls are opaque, and mud is darker the more it costs.
 * @param {string[]} rows
 * @param {string} wall As `#rrggbb`.
 */
export function bitmapOf(rows, wall) {
  const image = new ImageData(Math.max(rows[0].length, 1), rows.length);
  const pixel = (/** @type {number[]} */ ...bytes) => new Uint32Array(Uint8Array.from(bytes).buffer)[0];
  const [pixels, colours] = [new Uint32Array(image.data.buffer), new Uint32Array(128)];
  colours["#".charCodeAt(0)] = pixel(...[1, 3, 5].map((at) => parseInt(wall.slice(at, at + 2), 16)), 255);
  for (let cost = 2; cost <= 9; cost++) colours[String(cost).charCodeAt(0)] = pixel(161, 118, 42, 18 * cost);
  rows.forEach((row, y) => {
    for (let x = 0; x < image.width; x++) pixels[y * image.width + x] = colours[row.charCodeAt(x) & 127];
  });
  const bitmap = html("canvas", { width: image.width, height: image.height });
  bitmap.getContext("2d")?.putImageData(image, 0, 0);
  return bitmap;
}
