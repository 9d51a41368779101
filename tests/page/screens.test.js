// What the playground shows on a laptop, a projector and a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ENGINE } from "./browser.js";
import { linkOf, scenario, settled } from "./builds.js";
import { drag, field, headline, read } from "./controls.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const SHORT = { viewport: { width: 1280, height: 620 } };
const example = (name) => readFileSync(`docs/examples/${name}`, "utf8");
const traceIn = (page) => page.frameLocator("#trace iframe");

/** Runs in a page. Each text that is shown in type under 12 px. */
function smallTexts() {
  const hasText = (own) => [...own.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.textContent.trim());
  const size = (own) => parseFloat(getComputedStyle(own).fontSize) * (own.getScreenCTM?.()?.a ?? 1);
  const shown = [...document.body.querySelectorAll("*")].filter((own) => hasText(own) && own.getBoundingClientRect().width > 0);
  return shown.filter((own) => size(own) < 11.9).map((own) => `${own.textContent}: ${size(own)}`);
}

for (const [name, screen] of Object.entries({ SHORT, PHONE })) {
  scenario(`each view has a guide, and no type under 12 px: ${name}`, { rules: "A-B=2,B-C", disks: 3 }, async (page) => {
    const guides = new Set();
    for (const button of ["solution", "play", "search", "growth", "graph", "search", "grid", "solution"]) {
      await page.click(`nav [value=${button}]`);
      guides.add(await read(page, "#guide"));
      for (const frame of page.frames()) assert.deepEqual(await frame.evaluate(smallTexts), [], button);
    }
    assert.equal(guides.size, 7);
  }, screen);
}

scenario("each example says what its rule is, and shows the part that defines it", "", async (page) => {
  for (const name of await page.locator("#examples optgroup option").allTextContents()) {
    await page.selectOption("#examples", name);
    assert.match(await read(page, "#about"), /\w.*\.$/, name);
  }
  await page.selectOption("#examples", "Magnetic with coloured posts");
  assert.match(await read(page, "#rule-parts"), /Stacking magnetic\s+Allow if \(to/);
  assert.deepEqual(await Promise.all([".up", ".down"].map((own) => page.locator(`#towers > ${own}`).count())), [1, 1]);
  assert.match(await read(page, "#drawing figcaption"), /^The state graph/);
}, SHORT);

scenario("towers fill their card, and twenty disks keep their numbers", { disks: 20, view: "play" }, async (page) => {
  const [card, tower] = await Promise.all(["#play", "#board"].map((own) => page.locator(own).boundingBox()));
  assert.ok(tower.width > 0.9 * card.width && tower.height > 0.65 * card.height);
  assert.equal(await page.locator("#board .disk text").count(), 20);
}, SHORT);

scenario("three grids get the room, with their results whole", { maze: example("trap.maze"), algorithm: "bfs,astar,greedy", view: "search" }, async (page) => {
  for (const panel of await traceIn(page).locator(".panel").all()) {
    const { width, height } = await panel.locator(".view").boundingBox();
    assert.ok(width > 280 && height > 150, `${width} by ${height}`);
    assert.ok(await panel.locator(".status").evaluate((own) => own.scrollWidth <= own.clientWidth));
  }
}, SHORT);

scenario("a note is told once, and leaves the frontier in view", { dot: example("reopen.dot"), algorithm: "astar", view: "search" }, async (page) => {
  const words = (await read(page, "body")) + (await traceIn(page).locator("body").innerText());
  assert.equal(words.match(/not consistent|inconsistent(?! heuristic)/g).length, 1);
  const { y, height } = await traceIn(page).locator("#frontier").boundingBox();
  assert.ok(y + height <= SHORT.viewport.height);
}, SHORT);

scenario("walls are painted on the search's own picture", { maze: "S....\n.....\n....G", algorithm: "astar", view: "search" }, async (page) => {
  const { x, y, width, height } = await traceIn(page).locator(".view").boundingBox();
  const middle = [x + width / 2 + 14, y + height / 2 + 8];
  await drag(page, middle, [middle[0], middle[1] + height / 3.5]);
  assert.equal(linkOf(page).maze, "S....\n..#..\n..#.G");
  await traceIn(page).locator("#quiz").click();
  await page.mouse.click(...middle);
  assert.equal(linkOf(page).maze, "S....\n..#..\n..#.G");
});

scenario("keys and a clicker reach the search without a click on it", { rules: "classic", disks: 2 }, async (page) => {
  await page.click("#views [value=search]");
  await settled(page);
  for (const key of ["Home", "ArrowRight", "PageDown", "PageDown", "ArrowLeft"]) await page.keyboard.press(key);
  assert.match(await traceIn(page).locator("#clock").innerText(), /^Step 2 of/);
});

scenario("on a phone the result stays in view while the puzzle is edited", { disks: 3 }, async (page) => {
  await field(page, "to").evaluate((own) => own.scrollIntoView({ block: "center" }));
  await field(page, "to").fill("B");
  assert.equal(await headline(page), "13 moves");
  const { y } = await page.locator("#headline").boundingBox();
  assert.ok(y >= 0 && y < 40 && (await page.evaluate(() => scrollY)) > 300);
}, PHONE);

// Only Chromium can be sent a swipe.
for (const [link, part] of ENGINE === "chromium" ? [[{ disks: 3 }, "#start .disk"], [{ maze: example("trap.maze") }, "#painter"], [{ maze: example("trap.maze"), view: "search" }, ".view"]] : []) {
  scenario(`a swipe over ${part} scrolls, and changes nothing`, link, async (page) => {
    const target = (link.view ? traceIn(page) : page).locator(part).first();
    await target.scrollIntoViewIfNeeded();
    const [{ x, y, width, height }, before] = [await target.boundingBox(), await page.evaluate(() => scrollY)];
    const [session, way] = [await page.context().newCDPSession(page), before > 0 ? 1 : -1];
    for (let step = 0; step <= 8; step++) {
      const touchPoints = step === 8 ? [] : [{ x: x + width / 2, y: y + height / 2 + 15 * step * way }];
      await session.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : step === 8 ? "touchEnd" : "touchMove", touchPoints });
    }
    await page.waitForFunction((old) => scrollY !== old, before);
    assert.deepEqual(linkOf(page), Object.fromEntries(new URLSearchParams({ v: 1, ...link })));
    assert.equal(await page.locator(".held").count(), 0);
  }, PHONE);
}
