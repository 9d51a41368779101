// Drives the trace page in Chromium, as a class would. `run` sets HANOI and CHROMIUM.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "hanoi-page-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function hanoi(...args) {
  return spawnSync(process.env.HANOI, args, { encoding: "utf8" });
}

/** Tests the page for some arguments. Any console error or network request fails the test. */
function pageTest(name, line, drive, { extra = [], status = 0, ...screen } = {}) {
  test(name, async () => {
    const [file, args] = [join(folder, "page.html"), line.split(" ")];
    const written = hanoi("trace", ...args, ...extra, "-o", file);
    assert.equal(written.status, status, written.stderr);
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...screen });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await drive(page, args);
    assert.deepEqual(problems, []);
    await page.close();
  });
}

const text = (page, selector) => page.locator(selector).first().innerText();
const frontier = (page) => page.locator("#frontier tbody button").allInnerTexts();
const pick = (page, state) =>
  page.locator("#frontier").getByRole("button", { name: state, exact: true }).click();
const picture = (page) =>
  page
    .locator("canvas[role=img]")
    .first()
    .evaluate((canvas) => canvas.toDataURL());

async function countersMatchCompare(page, args) {
  await page.keyboard.press("End");
  for (const run of JSON.parse(hanoi("compare", ...args, "--json").stdout).runs) {
    const counter = async (name) => {
      const shown = await text(page, `[data-algorithm=${run.algorithm}] [data-counter=${name}]`);
      return Number(shown.replaceAll(",", ""));
    };
    const shown = [await counter("expanded"), await counter("generated"), await counter("peak")];
    assert.deepEqual(shown, [run.expanded, run.generated, run.peak_frontier], run.algorithm);
  }
}

for (const line of [
  "--rules classic -n 3 --algorithm bfs,bidirectional,astar,iddfs",
  "--rules A-B=2,BC,CA=3 -n 3 --algorithm bidirectional,dijkstra,idastar,fringe --weight 2",
  "--rules classic --stacking magnetic -n 3 --algorithm dfs,greedy,bidirectional",
  "-n 0 --algorithm bfs,bidirectional",
]) {
  pageTest(`counters equal compare's: ${line}`, line, countersMatchCompare);
}

pageTest("steps by button, key and slider, and plays to the goal", "--rules classic -n 2", async (page) => {
  const atStart = await picture(page);
  await page.click("#forward");
  assert.deepEqual(await frontier(page), ["CA", "BA"]);
  assert.equal(await text(page, "#why"), "CA is next: f = 1 + 1 = 2 is the least.");
  assert.notEqual(await picture(page), atStart);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await picture(page), atStart);
  await page.fill("#slider", "3");
  assert.deepEqual(await frontier(page), ["BA", "AB", "BB"]);
  await page.hover("#frontier tbody tr:last-child");
  assert.equal(await text(page, "#state-title"), "State: BB");
  await page.selectOption("#speed", "50");
  await page.click("#play");
  await page.getByText("Current state: CC").waitFor();
  assert.equal(await text(page, "#clock"), "Move 3 of 3");
});

pageTest("the quiz takes a tied state, and refuses a worse one", "--rules classic -n 2", async (page) => {
  await page.fill("#slider", "1");
  await page.click("#quiz");
  assert.equal(await page.locator("tr.next").count(), 0);
  await pick(page, "BA");
  assert.match(await text(page, "#feedback"), /^✗ Not BA \(f = 1 \+ 2 = 3\)/);
  await pick(page, "CA");
  assert.match(await text(page, "#feedback"), /^✓ CA is right/);
  await pick(page, "BA");
  assert.match(await text(page, "#feedback"), /^✓ BA is right too. It ties with CB/);
  assert.match(await text(page, "#story-title"), /1 of 2 right/);
  assert.equal(await text(page, "#clock"), "Step 3 of 5");
});

pageTest("the quiz takes a click in the graph", "--rules classic --from B --to A -n 1", async (page) => {
  await page.click("#quiz");
  const { x, y, width, height } = await page.locator("canvas[role=img]").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2 - 70);
  assert.match(await text(page, "#feedback"), /^✓ B is right/);
});

pageTest("iterative deepening shows every round", "--rules classic -n 2 --algorithm iddfs", async (page) => {
  assert.deepEqual(await page.locator("#rounds button").allInnerTexts(), ["≤ 0", "≤ 1", "≤ 2", "≤ 3"]);
  await page.getByLabel("Round 2:").click();
  assert.match(await text(page, "#why"), /round 3 begins again at AA/);
});

pageTest(
  "the decomposition opens part by part",
  "--rules classic --from BBA --to AAB --algorithm structural",
  async (page) => {
    assert.match(await text(page, ".route:not(.chosen)"), /Disk 3 moves once\s+7/);
    assert.match(await text(page, ".route.chosen"), /Disk 3 moves twice\s+5/);
    await page.getByText("carry disks 1-2 from B to A").click();
    assert.match(await text(page, ".route.chosen"), /Disk 2 moves once\s+3/);
  },
);

pageTest("a thousand disks need no graph", "-n 1000 --algorithm structural", async (page) => {
  assert.match(await text(page, ".route.chosen"), /478 digits/);
  assert.ok(await page.locator("#stage").isHidden());
});

pageTest("zooms, pans and fits again", "--rules cyclic -n 4", async (page) => {
  const fitted = await picture(page);
  await page.mouse.move(400, 400);
  await page.mouse.wheel(0, -100);
  await page.locator("#panels.zoomed").waitFor();
  const zoomed = await picture(page);
  await page.mouse.down();
  await page.mouse.move(300, 350);
  await page.mouse.up();
  assert.equal(new Set([fitted, zoomed, await picture(page)]).size, 3);
  await page.click("#zoom-fit");
  assert.equal(await picture(page), fitted);
});

pageTest(
  "a search is shown up to its limit",
  "--rules classic -n 20 --max-states 50",
  async (page) => {
    assert.match(await text(page, "#subtitle"), /too large to draw whole/);
    await page.keyboard.press("End");
    assert.match(await text(page, "#happened"), /stopped at the limit of 50 states/);
  },
  { status: 3 },
);

const markup = `</script><!--<img src=x onerror="document.title=1">`;
pageTest(
  "a user's text stays text",
  "-n 2",
  async (page) => {
    assert.equal(await text(page, "h1"), markup);
    assert.equal(await page.locator("img").count(), 0);
  },
  { extra: ["--title", markup] },
);

pageTest(
  "fits a dark phone",
  "--rules classic -n 4 --algorithm bfs,bidirectional,astar,dfs",
  async (page) => {
    await page.locator("[data-algorithm=bidirectional] canvas[role=img]").tap();
    assert.equal(await text(page, "#story-title"), "From both ends");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true },
);

pageTest("scrubs back and forth over 6,561 states", "--rules classic -n 8 --algorithm bfs", async (page, args) => {
  await page.fill("#slider", "3000");
  const halfway = await picture(page);
  await countersMatchCompare(page, args);
  assert.notEqual(await picture(page), halfway);
  await page.fill("#slider", "3000");
  assert.equal(await picture(page), halfway);
});
