// Reads and works the playground's controls.

import assert from "node:assert/strict";
import { runCommand, settled } from "./builds.js";

export async function read(page, selector) {
  await settled(page);
  return page.locator(selector).first().innerText();
}

export const headline = (page) => read(page, "#headline");
export const field = (page, name) => page.locator(`[name="${name}"]:visible`);
export const shownState = async (page, id) => (await settled(page), (await page.getAttribute(id, "aria-label")).slice(10));

export async function assertAgreesWithCommand(page) {
  const words = await headline(page);
  const { moves, cost } = JSON.parse(await runCommand(page, "--json"));
  assert.match(words, new RegExp(`^${moves} moves?${moves === cost ? "" : ` costing ${cost}`}$`));
}

/** A point on a peg, or on a disk. */
export async function placeOf(page, picture, { peg, disk }, pegs = 3) {
  const part = page.locator(disk ? `${picture} [data-disk="${disk}"]` : picture);
  await part.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await part.boundingBox();
  return [x + width * (disk ? 0.5 : (peg + 0.5) / pegs), y + height / 2];
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

export const dragDisk = async (page, picture, disk, peg) =>
  drag(page, await placeOf(page, picture, { disk }), await placeOf(page, picture, { peg }));

export async function clickArc(page, name) {
  const { x, y, width, height } = await page.getByRole("checkbox", { name }).locator(".reach").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await settled(page);
}

/** Drops a file on the page. */
export async function dropFile(page, name, contents) {
  const dataTransfer = await page.evaluateHandle(([own, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], own));
    return transfer;
  }, [name, [...Buffer.from(contents)]]);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Types over a field's text, and presses Enter. */
export async function enter(own, text) {
  await own.selectText();
  await own.pressSequentially(text);
  await own.press("Enter");
}
