// The controls, the timeline and the words beside the graph.

import assert from "node:assert/strict";
import { FOUR_SEARCHES, frontier, hanoi, pageTest, text } from "./browser.js";
import { drawing } from "./canvas.js";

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
  assert.deepEqual(await frontier(page), ["BA", "BB", "AB"]);
  await page.hover("#frontier tbody tr:last-child");
  assert.equal(await text(page, "#state-title"), "State: AB");
  await page.selectOption("#speed", "50");
  await page.click("#play");
  await page.getByText("Current state: CC").waitFor();
  assert.equal(await text(page, "#clock"), "Move 3 of 3");
});

pageTest("iterative deepening shows every round", "--rules classic -n 2 --algorithm iddfs", async (page) => {
  assert.deepEqual(await page.locator("#rounds button").allInnerTexts(), ["≤ 0", "≤ 1", "≤ 2", "≤ 3"]);
  await page.getByLabel("Round 2:").click();
  assert.match(await text(page, "#why"), /round 3 begins again at AA/);
});

pageTest(
  "the decomposition opens part by part, each with its own cost",
  "--rules classic --from BBA --to AAB --algorithm structural",
  async (page) => {
    assert.match(await text(page, ".route:not(.chosen)"), /Disk 3 moves once\s+7/);
    assert.match(await text(page, ".route.chosen"), /Disk 3 moves twice\s+5/);
    await page.getByText("carry disks 1-2 from B to A").click();
    assert.match(await text(page, ".route.chosen"), /Disk 2 moves once\s+3/);
    assert.equal(await text(page, ".note"), "The least cost of this part is 3.");
    await page.getByText("← back").click();
    assert.match(await text(page, ".note"), /The least cost is 5\.$/);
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

/** Runs in the page. It steps through the whole timeline, and lists the parts that would have to be scrolled. */
function scrolling() {
  const parts = [...document.querySelectorAll("html, aside, #story, #frontier-tables, #pseudocode")];
  const scrolls = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
  const found = [];
  for (let step = 0; step <= Number(document.getElementById("slider").max); step++) {
    found.push(...parts.filter(scrolls).map((part) => `${part.id || part.tagName} at step ${step}`));
    document.getElementById("forward").click();
  }
  return found;
}

for (const [width, height] of [
  [1280, 720],
  [1920, 950],
]) {
  pageTest(
    `reasons, frontier and pseudocode need no scrolling at ${width} by ${height}`,
    FOUR_SEARCHES,
    async (page) => {
      // Selects each panel in turn, and then again in the quiz.
      for (const key of "1234q1234") {
        await page.keyboard.press("Home");
        await page.keyboard.press(key);
        assert.deepEqual(await page.evaluate(scrolling), [], `after key ${key}`);
      }
    },
    { viewport: { width, height } },
  );
}

pageTest("the search and the solution each have their pace", "--rules classic -n 8 --algorithm bfs", async (page) => {
  const seconds = async () => {
    const steps = Number((await text(page, "#clock")).split(" ").at(-1).replace(",", ""));
    return steps / Number(await page.inputValue("#speed"));
  };
  await page.clock.install();
  for (const key of ["End", "Home"]) {
    await page.keyboard.press(key);
    const taken = await seconds();
    assert.ok(taken >= 5 && taken <= 30, `${taken} s after ${key}`);
  }
  await page.keyboard.press("End");
  await page.click("#play");
  await page.clock.runFor(2000);
  assert.match(await text(page, "#clock"), /^Move \d\d of 255$/);

  await page.selectOption("#speed", "1");
  await page.keyboard.press("Home");
  assert.ok((await seconds()) <= 30, "the solution's speed is not the search's");
});

pageTest("the towers follow a step while the pointer rests on a state", "--rules classic -n 2", async (page) => {
  await page.mouse.move(...(await drawing(page)).pointAt("BB"));
  assert.equal(await text(page, "#state-title"), "State: BB");
  const towers = () => page.locator("#towers .disk").evaluateAll((all) => all.map((disk) => disk.style.transform));
  const hovered = await towers();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.equal(await text(page, "#state-title"), "Current state: CA");
  assert.notDeepEqual(await towers(), hovered);
});

pageTest(
  "solutions of different lengths have one move count",
  "--rules A-B,B-C,A-C=5 -n 3 --algorithm bfs,dijkstra",
  async (page) => {
    await page.keyboard.press("End");
    for (let move = 0; move < 5; move++) await page.keyboard.press("ArrowRight");
    const counts = async () => (await text(page, "body")).match(/Move \d+ of \d+/g);
    assert.deepEqual(await counts(), ["Move 5 of 7", "Move 5 of 7"]);
    await page.keyboard.press("2");
    assert.deepEqual(await counts(), ["Move 5 of 9", "Move 5 of 9"]);
  },
);

pageTest(
  "no solution has no move count",
  "--rules AB,BC -n 2 --algorithm bfs",
  async (page) => {
    await page.keyboard.press("End");
    assert.equal(await text(page, "#clock"), "No solution found");
  },
  { status: 1 },
);

pageTest("IDA* gives a true reason", "--rules classic -n 2 --algorithm iddfs,idastar", async (page) => {
  await page.keyboard.press("2");
  await page.fill("#slider", "3");
  assert.equal(await text(page, "#why"), "CA is next: of the states added in step 3, its f = 1 + 1 = 2 is the least.");
});

for (const searches of ["bfs,astar,dfs,greedy", "bidirectional,iddfs,idastar,fringe"]) {
  pageTest(`one line of the pseudocode is marked at each step: ${searches}`, `--rules classic -n 2 --algorithm ${searches}`, async (page) => {
    for (const key of "1234") {
      await page.keyboard.press(key);
      for (const [step, line] of [["Home", /start/], ["ArrowRight", /add n|neighbour n/], ["End", /stop/]]) {
        await page.keyboard.press(step);
        assert.match((await page.locator("#pseudocode [aria-current]").allInnerTexts()).join("|"), line);
      }
    }
  });
}

for (const [line, status, words] of [
  ["--rules classic -n 2", 0, /No waiting state has a lower f.* now proved/],
  ["--rules classic -n 2 --algorithm greedy", 0, /not proved .*: it returns the first way/],
  ["--rules AB,BC -n 2 --algorithm bfs", 1, /The frontier is empty/],
  ["--rules classic -n 3 --algorithm dls --depth-limit 2", 3, /frontier is empty, but states were left out/],
]) {
  pageTest(`the end says why: ${line}`, line, async (page) => {
    await page.keyboard.press("End");
    assert.match(await text(page, "#happened"), words);
  }, { status });
}
