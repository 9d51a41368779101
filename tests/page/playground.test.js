// The playground as a class would use it. Each answer is held against the command that the page shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PHONE, folder, hanoi } from "./browser.js";
import { linkOf, runCommand, saved, scenario, settled } from "./builds.js";
import { assertAgreesWithCommand, clickArc, drag, dragDisk, dropFile, enter, field, headline, placeOf, read, shownState } from "./controls.js";

const HARD = { rules: "classic", pegs: 4, disks: 17, stacking: "within:2" };

scenario("a condition's peg is shown by its letter, but not while it is typed", { rules: "classic", pegs: 4, allow_if: "to != 2" }, async (page) => {
  await assertAgreesWithCommand(page);
  const condition = page.locator('[name="allow_if"]');
  assert.equal(await condition.inputValue(), "to != C");
  await condition.evaluate((own) => own.closest("details")?.setAttribute("open", ""));
  await condition.fill("to != 1");
  assert.match(await read(page, "#command"), /to != B/);
  assert.equal(await condition.inputValue(), "to != 1");
  await condition.blur();
  assert.equal(await condition.inputValue(), "to != B");
});

scenario("a dropped table asks for its cost, and a layout can be painted", "", async (page) => {
  const open = (name, text) => page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await open("roads.csv", "from,to,km,minutes\na,b,7,1\nb,c,4,2\n");
  assert.match(await read(page, "#settings .message"), /field Cost km/);
  for (const [name, value] of [["cost", "minutes"], ["from", "a"], ["to", "c"]]) await field(page, name).fill(value);
  assert.equal(await headline(page), "2 moves costing 3");
  await assertAgreesWithCommand(page);
  await open("tiny.lay", "%%%%%\n%P .%\n%%%%%\n");
  await page.waitForFunction(() => location.hash.includes("maze"));
  assert.equal(await headline(page), "2 moves");
  assert.equal(linkOf(page).maze, "#####\n#S.G#\n#####");
});

scenario("it opens on the exam's sample, with its moves and its graph", "", async (page) => {
  assert.equal(await headline(page), "11 moves");
  const moves = (await runCommand(page, "--format short")).trim().split("\n");
  for (const move of moves) {
    await page.click("#forward");
    assert.equal(await read(page, "#moves [aria-current] :last-child"), move.replace(/(.):(.)(.)/, "Disk $1 from $2 to $3"));
  }
  assert.equal(await shownState(page, "#towers"), "ABB");
  const [ring, goal] = await Promise.all([".here", "text:text-is('ABB')"].map((own) => page.locator(`#drawing ${own}`).boundingBox()));
  assert.ok(ring.x < goal.x && goal.x + goal.width < ring.x + ring.width && Math.abs(ring.y - goal.y) < ring.height);
  await page.selectOption("#pace", "Blur");
  await page.click("#run");
  await page.waitForSelector("#run[aria-pressed=false]");
  assert.equal(await page.inputValue("#position"), "11");
});

scenario("every example has the command line's cost", "", async (page) => {
  for (const domain of ["puzzle", "graph", "grid"]) {
    await page.click(`#domains [value=${domain}]`);
    await settled(page);
    await page.click("#views [value=solution]");
    for (const name of await page.locator("#examples optgroup option").allTextContents()) {
      await page.selectOption("#examples", name);
      await settled(page);
      await page.click("#views [value=solution]");
      if (name.includes("64")) assert.equal(await headline(page), "18,446,744,073,709,551,615 moves");
      else await assertAgreesWithCommand(page);
      assert.equal(await page.inputValue("#examples"), name);
    }
  }
});

scenario("arcs, costs, counts and disks are set by pointer, and Back undoes each", "", async (page) => {
  const steps = [
    [() => clickArc(page, "A to C"), { rules: "A-B,AC,B-C" }],
    [() => clickArc(page, "C to A"), { rules: "classic" }],
    [() => dragDisk(page, "#start", 3, 2), { from: "BAC" }],
    [() => dragDisk(page, "#goal", 1, 1), { to: "B" }],
    [() => page.getByLabel("One disk more").click(), { disks: "4", from: "BACC", to: "B" }],
    [() => page.getByLabel("One peg more").click(), { pegs: "4", rules: "classic" }],
    [
      async () => {
        await page.click("#more-rules summary");
        await enter(page.getByLabel("C→B"), "7");
      },
      { rules: "A-B,A-C,A-D,BC,B-D,CB=7,C-D" },
    ],
  ];
  const seen = [await headline(page)];
  for (const [step, expected] of steps) {
    await step();
    await assertAgreesWithCommand(page);
    assert.deepEqual({ ...linkOf(page), ...expected }, linkOf(page));
    seen.push(await headline(page));
  }
  await page.reload();
  assert.equal(await headline(page), seen.pop());
  for (const earlier of seen.reverse()) {
    await page.goBack();
    assert.equal(await headline(page), earlier);
  }
});

scenario("the keyboard reaches the arcs, and typing is one step for Back", "", async (page) => {
  await page.getByRole("checkbox", { name: "A to B" }).focus();
  await page.keyboard.press("Space");
  assert.match(await read(page, "#answer"), /Unreachable/);
  await page.keyboard.press("Space");
  assert.equal(await headline(page), "11 moves");
  await field(page, "to").clear();
  await field(page, "to").pressSequentially("CCB");
  await assertAgreesWithCommand(page);
  await page.goBack();
  assert.equal(await headline(page), "11 moves");
});

scenario("quick changes all count", { rules: "classic" }, async (page) => {
  await page.locator("#disks").selectText();
  await page.keyboard.type("5");
  await page.evaluate(() => {
    document.activeElement.blur();
    for (const button of ["[aria-label='One peg more']", "#views [value=play]"]) document.querySelector(button).click();
  });
  assert.equal(await headline(page), "13 moves");
  assert.equal(linkOf(page).view, "play");
});

scenario("the slider jumps anywhere among 1,000 disks", { rules: "classic", disks: 1000 }, async (page) => {
  const length = 2n ** 1000n - 1n;
  assert.equal(await page.inputValue("#digits textarea"), String(length));
  await page.locator("#slider").fill("3333");
  await page.click("#back");
  const after = String((length * 3333n) / 10000n - 1n);
  const { state } = JSON.parse(hanoi("state", "--rules", "classic", "-n", "1000", "--after", after, "--json").stdout);
  assert.equal(await shownState(page, "#towers"), state);
  assert.match(await read(page, "#drawing"), /^The state graph is not drawn/);
});

scenario("a dense graph is drawn with only the solution's moves, and says so", { rules: "classic", pegs: 10 }, async (page) => {
  assert.equal(await page.locator("#drawing circle:has(title)").count(), 1000);
  assert.equal(await page.locator("#drawing path[d*=Q]").count(), 1);
  assert.match(await read(page, "#drawing figcaption"), /too many to draw/);
});

scenario("the cost is exact at 100,000 disks", { disks: 100000 }, async (page) => {
  assert.equal(await page.inputValue("#digits textarea"), (await runCommand(page)).trim());
});

scenario("an exam file is pasted or dropped, and its output saved", { disks: 2 }, async (page) => {
  await page.click("#exam summary");
  await page.fill("#exam-text", "3\n3 2 0\n1 0\n0\n1 0\n3 3 0\n0\n");
  assert.match(await read(page, "#exam .message"), /line 6: disk 3 appears twice/i);
  assert.ok(await page.locator("#save-output").isDisabled());
  await page.fill("#exam-text", readFileSync("docs/examples/input.txt", "utf8"));
  assert.equal(await headline(page), "11 moves");
  assert.equal(await saved(page, "#save-output"), hanoi("solve", "docs/examples/input.txt", "--format", "exam").stdout);
  await dropFile(page, "from notepad.txt", Buffer.from("\ufeff2\r\n2 1 0\r\n0\r\n0\r\n0\r\n2 1 0\r\n0\r\n", "utf16le"));
  await page.getByRole("heading", { name: "4 moves" }).waitFor();
  assert.equal(await page.inputValue("#exam-text"), "");
  await page.setInputFiles("#file", "docs/examples/london.json");
  await page.locator("#summary", { hasText: "any" }).waitFor();
  await assertAgreesWithCommand(page);
});

scenario("a game has reasons, undo and hints", { disks: 2, view: "play" }, async (page) => {
  await dragDisk(page, "#board", 1, 2);
  assert.match(await read(page, "#remark"), /^Refused: .* only to a neighbouring peg/);
  await dragDisk(page, "#board", 1, 1);
  assert.equal(await shownState(page, "#board"), "BA");
  await page.click("#undo");
  assert.equal(await shownState(page, "#board"), "AA");
  for (let move = 0; move < 8; move++) {
    await page.click("#hint");
    const [, ...pegs] = /from (.) to (.)/.exec(await read(page, "#remark"));
    for (const peg of pegs) await page.getByRole("button", { name: `Peg ${peg}` }).press("Enter");
  }
  assert.equal(await read(page, "#remark"), "Solved, and nobody can do better!");
  assert.equal(await read(page, "#made"), "8 moves");
});

scenario("a phone plays by taps, and nothing is wider than it", { disks: 3, view: "play" }, async (page) => {
  for (const peg of [0, 1]) await page.touchscreen.tap(...(await placeOf(page, "#board", { peg })));
  assert.equal(await shownState(page, "#board"), "BAA");
  for (const button of ["solution", "search", "growth", "graph", "search", "grid", "solution"]) {
    await page.locator(`nav [value=${button}]`).tap();
    await settled(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, button);
  }
}, PHONE);

async function assertSavesTheCommandsTrace(page) {
  await settled(page);
  await runCommand(page);
  const dataOf = (text) => JSON.parse(/id="data"[^>]*>(.*?)<\/script>/.exec(text)[1]);
  const [ours, theirs] = [await saved(page, "#save-trace"), readFileSync(join(folder, "trace.html"), "utf8")].map(dataOf);
  // A browser's sine and cosine may differ in the last digit.
  assert.deepEqual({ ...ours, scene: 0 }, { ...theirs, scene: 0 });
}

scenario("four searches run side by side, with the quiz", { rules: "classic", disks: 3, view: "search" }, async (page) => {
  const trace = page.frameLocator("#trace iframe");
  await page.click(".menu summary");
  for (const name of ["Greedy", "Dijkstra"]) await page.getByLabel(name).check();
  assert.ok(await page.getByLabel("Fringe").isDisabled());
  await page.keyboard.press("Escape");
  await assertSavesTheCommandsTrace(page);
  assert.equal(await trace.locator(".panel").count(), 4);
  await trace.locator("#quiz").click();
  await trace.locator("#frontier tbody button").first().click();
  assert.match(await trace.locator("#feedback").innerText(), /AAA is right/);
  await page.click("#theme");
  assert.equal(await trace.locator("html.dark").count(), 1);
  await page.getByLabel("Weight").fill("heavy");
  assert.match(await read(page, "#choices .message"), /heavy is not a weight/i);
});

scenario("a search follows the conventions and the width that are chosen", { rules: "classic", disks: 2, view: "search" }, async (page) => {
  await page.click(".menu summary");
  await page.getByLabel("Beam", { exact: true }).check();
  await page.keyboard.press("Escape");
  await page.getByLabel("Beam width").fill("3");
  await page.getByText("Conventions").click();
  await field(page, "repeats").selectOption("closed");
  await field(page, "ties").selectOption("newest");
  await page.keyboard.press("Escape");
  await assertSavesTheCommandsTrace(page);
  assert.match(await read(page, "#command"), /--ties newest --repeats closed --beam-width 3/);
  await page.click(".menu summary");
  await page.getByLabel("Beam", { exact: true }).uncheck();
  await assertSavesTheCommandsTrace(page);
});

scenario(
  "the table of a heuristic does not use up a trace's states",
  { rules: "classic", pegs: 4, disks: 7, view: "search", algorithm: "astar", heuristic: "exact" },
  async (page) => {
    await page.frameLocator("#trace iframe").locator("#slider").fill("26");
    assert.match(await page.frameLocator("#trace iframe").locator(".panel").innerText(), /cost 25/);
  },
);

scenario("a table's cost column can be named", { csv: "from,to,km,hours\na,b,7,1\nb,c,5,2", from: "a", to: "c", cost: "km" }, async (page) => {
  assert.equal(await headline(page), "2 moves costing 12");
  await field(page, "cost").fill("hours");
  await assertAgreesWithCommand(page);
  assert.equal(await headline(page), "2 moves costing 3");
});

scenario("a link's condition names its pegs by letter", { rules: "classic", disks: 2, allow_if: "to != 1 || disk == 1" }, async (page) => {
  assert.match(await read(page, "#command"), /to != B/);
  await assertAgreesWithCommand(page);
});

scenario("a trace that replaces another shows nothing of the old one", { maze: "S.#\n..G", view: "search" }, async (page) => {
  const shown = async () => {
    await settled(page);
    return page.frameLocator("#trace iframe").locator("body").evaluate(async (body) => {
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return [body.innerText, ...[...body.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL())];
    });
  };
  const links = [
    { maze: "S#.\n..G", algorithm: "greedy,idastar,dfs" },
    { rules: "cyclic", disks: 2, algorithm: "bidirectional" },
    { dot: "digraph { start=a; goal=b; a -> b [cost=2, label=go]; b -> a }", algorithm: "dijkstra,bfs" },
    { rules: "classic", disks: 3, algorithm: "structural" },
  ];
  for (const link of links) {
    await page.frameLocator("#trace iframe").locator("#play").click();
    await page.evaluate((hash) => (location.hash = hash), String(new URLSearchParams({ v: 1, view: "search", ...link })));
    const replaced = await shown();
    await page.reload();
    assert.deepEqual(replaced, await shown());
  }
});

const ODD_NAMES = `digraph { start="it's $HOME"; goal="<b>x</b>"; "it's $HOME" -> "\`id\`!" -> "<b>x</b>" [cost=2] }`;

scenario("a typed graph's names stay text, in the page and in the shell", { dot: "graph {" }, async (page) => {
  assert.equal(await field(page, "dot").getAttribute("aria-invalid"), "true");
  await field(page, "dot").fill(ODD_NAMES);
  await assertAgreesWithCommand(page);
  assert.equal(await read(page, "#moves"), (await runCommand(page)).trim().replaceAll("->", "→"));
  assert.equal(await page.locator("b").count(), 0);
  await page.click("#views [value=search]");
  await assertSavesTheCommandsTrace(page);
});

scenario("walls are painted by pointer and by keyboard", { maze: "S....\n.....\n....G", view: "search" }, async (page) => {
  await page.click("#unfold");
  const { x, y, width, height } = await page.locator("#painter").boundingBox();
  const cell = (column, row) => [x + (width * (column + 0.5)) / 5, y + (height * (row + 0.5)) / 3];
  await drag(page, cell(1, 0), cell(1, 1));
  await drag(page, cell(3, 2), cell(3, 1));
  assert.equal(linkOf(page).maze, "S#...\n.#.#.\n...#G");
  assert.equal(await headline(page), "10 moves");
  await assertSavesTheCommandsTrace(page);
  await page.locator("#painter").press("ArrowUp");
  await page.keyboard.press("Space");
  assert.match(await read(page, "#answer"), /Unreachable/);
  await drag(page, cell(4, 2), cell(2, 0));
  assert.equal(linkOf(page).maze, "S#G#.\n.#.#.\n...#.");
  await page.goBack();
  await page.goBack();
  assert.equal(await headline(page), "10 moves");
});

scenario("growth is the sequence, and its recurrence a conjecture", { rules: "cyclic", to: "B", view: "growth" }, async (page) => {
  const { values, conjecture } = JSON.parse(await runCommand(page, "--json"));
  const shown = await page.locator("#growth td:nth-child(4)").allInnerTexts();
  assert.deepEqual(shown.map((term) => term.replaceAll(",", "")), values);
  assert.ok((await read(page, "#conjecture")).includes(`conjecture that fits these terms: ${conjecture.recurrence}`));
});

scenario("a bad rule is explained beside its field", { disks: 3, allow_if: "colur > 1" }, async (page) => {
  const message = page.locator(`#${await field(page, "allow_if").getAttribute("aria-describedby")}`);
  assert.match(await message.innerText(), /There is no name colur[^]*Did you mean colour\?/);
  assert.equal(await page.textContent("#headline"), "");
  await field(page, "allow_if").fill("-disk < 0");
  await assertAgreesWithCommand(page);
  assert.equal(await page.locator(".message:visible, [aria-invalid]").count(), 0);
});

scenario("a bad link says why, and offers a way out", "v=1&<img src%3Dx>=3", async (page) => {
  assert.match(await read(page, "#result > .status"), /no link key <img src=x>/);
  await page.getByRole("button", { name: "Start afresh" }).click();
  assert.equal(await headline(page), "11 moves");
});

scenario("long work shows progress, is cancelled, and is dropped on a change", HARD, async (page) => {
  await page.locator("#answer", { hasText: /[\d,]+ states so far/ }).waitFor();
  await page.locator("#answer").getByRole("button", { name: "Cancel" }).click();
  assert.match(await read(page, "#answer"), /^Cancelled/);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.locator("#answer progress").waitFor();
  // More changes than the server has room for at once, each of them hard.
  for (let more = 0; more < 8; more++) {
    await page.getByLabel("One disk more").click();
    await page.locator("#answer progress").waitFor();
  }
  await page.selectOption("#examples", "Classic");
  assert.equal(await headline(page), "15 moves");
}, { waits: false });

scenario("a limit is told as a limit, with its bounds", { rules: "classic", pegs: 6, disks: 30 }, async (page) => {
  assert.match(await read(page, "#answer"), /^Limit: .*not proved: lower bound \d+, upper bound 169/);
});

scenario("links in version 1 keep their meaning", "", async (page) => {
  for (const line of readFileSync("tests/page/links-v1.txt", "utf8").trim().split("\n")) {
    const [words, link] = line.split("\t");
    await page.goto(new URL(`#${link}`, page.url()).href);
    assert.equal(await headline(page), words);
    assert.ok(await page.locator(`#${linkOf(page).view ?? "solution"}`).isVisible());
    assert.equal(await page.locator(".message:visible").count(), 0, link);
  }
});
