// Nothing that was typed is lost, and nothing that is shown is about another puzzle.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { hanoi, inputFile } from "./browser.js";
import { linkOf, runCommand, saved, scenario, settled } from "./builds.js";
import { clickArc, drag, dragDisk, dropFile, enter, field, headline, read, shownState } from "./controls.js";

const LONDON = { rules: "classic", stacking: "any", capacity: "3,2,1", from: "1 2|3|", to: "3|2 1|" };

async function step(page, label) {
  await page.getByLabel(label).click();
  await settled(page);
}

const messages = async (page) => (await settled(page), page.locator(".message:visible").allInnerTexts());
const opacity = (page, selector) => page.locator(selector).evaluate((own) => Number(getComputedStyle(own).opacity));

scenario("typed states stay when the disks are counted up to them", { disks: 3 }, async (page) => {
  await field(page, "from").fill("ABCA");
  await field(page, "to").fill("CBAB");
  assert.match((await messages(page)).join(), /set Disks to it/);
  await step(page, "One disk more");
  assert.equal(await headline(page), "27 moves");
  assert.deepEqual([linkOf(page).from, linkOf(page).to], ["ABCA", "CBAB"]);
});

scenario("free disks and other goals stay through a step and a drag", { to: "__C" }, async (page) => {
  await step(page, "One disk more");
  assert.deepEqual([linkOf(page).to, await headline(page)], ["___C", "54 moves"]);
  assert.equal(await page.locator("#goal .free").count(), 3);
  await field(page, "to").fill("___C/BBAB");
  await settled(page);
  await dragDisk(page, "#goal", 1, 1);
  assert.equal(linkOf(page).to, "B__C/BBAB");
  await step(page, "One disk more");
  assert.equal(linkOf(page).to, "B___C/BBABB");
});

scenario("a peg that comes and goes leaves the same puzzle", LONDON, async (page) => {
  const before = [await headline(page), await read(page, "#summary")];
  await step(page, "One peg more");
  assert.equal(linkOf(page).capacity, "3,2,1,3");
  await step(page, "One peg fewer");
  assert.deepEqual([await headline(page), await read(page, "#summary")], before);
  assert.equal(linkOf(page).from, LONDON.from);
});

scenario("a refused step or drag leaves the real puzzle in the fields", { ...LONDON, to: "3|2|1" }, async (page) => {
  const before = await headline(page);
  await step(page, "One peg fewer");
  assert.match((await messages(page)).join(), /^Not changed: the goal has disks on peg C/);
  assert.equal(await page.inputValue("#pegs"), "3");
  await dragDisk(page, "#goal", 3, 2);
  assert.equal((await messages(page)).length, 1);
  assert.equal(await page.locator("[aria-invalid]").count(), 0);
  await page.click("#headline");
  assert.deepEqual([await messages(page), await headline(page)], [[], before]);
});

scenario("growth names its ends, and has the headline among its rows", { from: "C", to: "ABB", view: "growth" }, async (page) => {
  const costs = (await runCommand(page)).trim().split("\n").map((line) => JSON.parse(line).cost);
  const shown = await page.locator("#growth td:nth-child(4)").allInnerTexts();
  assert.deepEqual(shown.map((cost) => cost.replaceAll(",", "")), costs);
  assert.match(await read(page, "#growth [aria-current]"), /^3\s+CCC\s+ABB\s/);
  for (const name of ["The exam's sample", "Tower of London", "The largest disk only", "A disordered start"]) {
    await page.selectOption("#examples", name);
    await page.waitForFunction(() => !document.querySelector("#examples[aria-busy=true], #result[aria-busy=true], #answer[aria-busy=true]"));
    const cost = /^\d+/.exec(await page.innerText("#headline"))[0];
    await page.locator("#growth [aria-current] td:nth-child(4)").getByText(cost, { exact: true }).waitFor();
  }
});

scenario("a click on an arrow's head means that arrow", { disks: 3 }, async (page) => {
  const { x, y, width, height } = await page.getByRole("checkbox", { name: "A to C" }).locator(".head").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await settled(page);
  assert.equal(linkOf(page).rules, "A-B,AC,B-C");
});

scenario("on seven pegs, a removed arrow is clicked back", { rules: "ring", pegs: 7, disks: 2 }, async (page) => {
  for (const isAllowed of [false, true]) {
    await clickArc(page, "A to B");
    await page.mouse.click(600, 5);
    assert.equal(await page.getByRole("checkbox", { name: "A to B" }).isChecked(), isAllowed);
  }
  assert.equal(linkOf(page).rules, "ring");
});

scenario("one of two goals is dragged, and the other stays", { maze: "S...G\n.....\n....G" }, async (page) => {
  const { x, y, width, height } = await page.locator("#painter").boundingBox();
  const cell = (column, row) => [x + (width * (column + 0.5)) / 5, y + (height * (row + 0.5)) / 3];
  await drag(page, cell(4, 2), cell(1, 1));
  assert.equal(linkOf(page).maze, "S...G\n.G...\n.....");
});

scenario("an arrow key is one move, on the slider or off it", { rules: "classic", disks: 14 }, async (page) => {
  for (const key of ["ArrowRight", "PageDown"]) await page.keyboard.press(key);
  for (let press = 0; press < 3; press++) await page.locator("#slider").press("ArrowRight");
  assert.equal(await page.inputValue("#position"), "5");
});

const ROMANIA = readFileSync("docs/examples/romania.dot", "utf8");

for (const [name, link, half, part] of [
  ["allow_if", { disks: 3, allow_if: "disk > 0" }, "disk >", "#towers .disk"],
  ["allow_if", { disks: 3, allow_if: "disk > 0", view: "growth" }, "disk >", "#growth td"],
  ["dot", { dot: ROMANIA }, ROMANIA.slice(0, 400), "#drawing circle"],
  ["dot", { dot: ROMANIA, view: "search" }, ROMANIA.slice(0, 400), "#trace iframe"],
]) {
  scenario(`half a text leaves the last result, dimmed: ${part}`, link, async (page) => {
    const before = await headline(page);
    if (link.view === "search") await page.click("#unfold");
    if (name === "allow_if") await page.click("#rule-parts button");
    await field(page, name).fill(half);
    assert.equal((await messages(page)).length, 1);
    assert.equal(await headline(page), before);
    assert.ok(await page.locator(part).first().isVisible());
    assert.ok((await opacity(page, ".view:visible")) < 0.5);
  });
}

scenario("the game and the theme survive a reload", { disks: 3, view: "play" }, async (page) => {
  await dragDisk(page, "#board", 1, 1);
  await page.click("#theme");
  await page.reload();
  assert.equal(await shownState(page, "#board"), "BAA");
  assert.equal(await page.locator("html.dark").count(), 1);
  await step(page, "One disk more");
  assert.equal(await shownState(page, "#board"), "AAAA");
});

scenario("a dropped exam file is named, with Save in view", "", async (page) => {
  const text = "10\n10 9 8 7 6 5 4 3 0\n2 0\n1 0\n10 9 8 7 6 5 4 3 2 1 0\n0\n0\n";
  await dropFile(page, "input07.txt", text);
  await page.locator("#opened", { hasText: "input07.txt" }).waitFor();
  assert.deepEqual(await messages(page), []);
  assert.ok((await page.locator("#opened button").boundingBox()).y < 200);
  assert.equal(await saved(page, "#opened button"), hanoi("solve", inputFile("input07.txt", text), "--format", "exam").stdout);
  await step(page, "One disk fewer");
  assert.ok(await page.locator("#opened").isHidden());
});

scenario("advice is given once, and can be followed on the page", { disks: 3 }, async (page) => {
  await dropFile(page, "photo.png", readFileSync("docs/trace.png").subarray(0, 2000));
  await page.locator(".message").waitFor();
  assert.match((await messages(page)).join("|"), /^[^|]*photo.png[^|]*no puzzle, graph or grid\. Open an exam[^|]*$/);
  await field(page, "to").fill("D");
  assert.match((await messages(page)).join("|"), /^[^|]*Use pegs A to C, or set Pegs to 4\.$/);
  await step(page, "One peg more");
  assert.deepEqual([await messages(page), linkOf(page).to], [[], "D"]);
  await page.click("#more-rules summary");
  await enter(page.getByLabel("A→B"), "0");
  await page.locator("#costs + .message").waitFor();
  assert.match((await messages(page)).join("|"), /^Not changed: a move cannot cost 0\. Write a whole number[^|]*$/);
  assert.equal(await page.getByLabel("A→B").inputValue(), "1");
});

const OPEN_ROWS = Array.from({ length: 898 }, () => ".".repeat(900));
const LARGE_MAZE = [`S${".".repeat(899)}`, ...OPEN_ROWS, `${".".repeat(899)}G`].join("\n");

scenario("a click in a maze of 900 by 900 paints, and lays out no text", "", async (page) => {
  await page.setInputFiles("#file", inputFile("large.maze", LARGE_MAZE));
  await page.getByRole("heading", { name: "1798 moves" }).waitFor({ timeout: 60_000 });
  await page.click("#painter");
  await page.waitForFunction(() => location.hash.includes("%23"));
  // It was these two that made the page stall.
  assert.ok((await page.textContent("#command")).length < 1000);
  assert.equal(await page.inputValue("[name=maze]"), "");
});

scenario("a disk that goes and comes back is where it was", { from: "ABC", to: "CBA" }, async (page) => {
  for (const label of ["fewer", "fewer", "more", "more"]) await step(page, `One disk ${label}`);
  assert.deepEqual([linkOf(page).from, linkOf(page).to], ["ABC", "CBA"]);
});

scenario("a typed graph is kept through a reload, and is never shown with another result", { dot: "graph { a --" }, async (page) => {
  await page.click("#domains [value=puzzle]");
  await settled(page);
  await page.reload();
  await settled(page);
  await page.click("#domains [value=graph]");
  assert.equal(await read(page, "#result > .status"), "Correct the marked field to go on.");
  assert.equal(await field(page, "dot").inputValue(), "graph { a --");
  assert.equal(await opacity(page, "#solution"), 0);
});

scenario("a grid shows all its goals, and says what an emptied one lacks", { maze: "S.G\n..G" }, async (page) => {
  assert.equal(await page.locator("#drawing text", { hasText: "G" }).count(), 2);
  await page.getByText("As text").click();
  await field(page, "maze").fill("S..");
  assert.match((await messages(page)).join(), /Paint a start and a goal/);
  await field(page, "maze").fill("");
  assert.equal((await messages(page)).length, 1);
});
