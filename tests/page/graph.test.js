// What the pictures show: names, costs, tags and the marks of a search.

import assert from "node:assert/strict";
import { FOUR_SEARCHES, PHONE, hanoi, inputFile, pageTest, text } from "./browser.js";
import { distance, drawing, nearest } from "./canvas.js";

const SCREENS = {
  projector: { viewport: { width: 1280, height: 720 } },
  window: { viewport: { width: 1920, height: 950 } },
  phone: PHONE,
};

/** How far a point is from a box, along each axis. Both are negative inside it. */
const gaps = (box, { x, y }) => [Math.abs(x - box.x) - box.width / 2, Math.abs(y - box.y) - box.height / 2];
const gap = (box, point) => Math.hypot(...gaps(box, point).map((each) => Math.max(0, each)));

function overlap(a, b) {
  const [dx, dy] = gaps(a, b);
  return dx < b.width / 2 && dy < b.height / 2;
}

function pointsOf({ curve: [a, control, b] }) {
  return Array.from({ length: 101 }, (_, percent) => {
    const t = percent / 100;
    const along = (axis) => (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * b[axis];
    return { x: along("x"), y: along("y") };
  });
}

/** Every text is large enough, whole, and clear of the other texts and of states that it does not name. */
function assertLegible({ texts, all, bounds }) {
  for (const mark of texts) {
    const { text, size, x, y, width, height } = mark;
    assert.ok(size >= 12, `${text} is ${size} px`);
    const margins = [x - width / 2, y - height / 2, bounds.width - x - width / 2, bounds.height - y - height / 2];
    assert.ok(Math.min(...margins) >= 0, `${text} is clipped`);
    assert.equal(texts.find((other) => other !== mark && overlap(mark, other))?.text, undefined, `under ${text}`);
    const covers = (state) => distance(state, mark) > 1 && gap(mark, state) < state.radius;
    assert.ok(!all("circle", "unseen", "faint").some(covers), `${text} covers a state`);
  }
}

function assertTagsAreClear({ find, all }) {
  for (const word of ["start", "goal"]) {
    const tag = find(word);
    assert.ok(tag, `no ${word} tag`);
    assert.ok(all("edge").flatMap(pointsOf).every((point) => gap(tag, point) > 0), `${word} covers an edge`);
  }
}

const costsOf = ({ texts }) => texts.filter((mark) => /^[\d.]+$/.test(mark.text));

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const line of [FOUR_SEARCHES, "--rules classic -p 4 -n 4", "--rules classic --from BBA --to ABB", "-n 3"]) {
    pageTest(
      `tags cover nothing and are whole on a ${screen}: ${line}`,
      line,
      async (page) => {
        const drawn = await drawing(page);
        assertLegible(drawn);
        assertTagsAreClear(drawn);
      },
      options,
    );
  }
}

const ROMANIA = "docs/examples/romania.dot";

for (const screen of ["projector", "window"]) {
  for (const algorithms of ["astar", "greedy,astar", "bfs,dijkstra,greedy,astar"]) {
    pageTest(
      `a map opens with every name and cost legible on a ${screen}: ${algorithms}`,
      `${ROMANIA} --algorithm ${algorithms}`,
      async (page) => {
        const drawn = await drawing(page);
        assertLegible(drawn);
        assertTagsAreClear(drawn);
        for (const name of ["Arad", "Rimnicu Vilcea", "Bucharest", "Eforie"]) assert.ok(drawn.find(name), name);
        assert.equal(drawn.texts.filter((mark) => !mark.text.includes("=")).length, 20 + 23 + 2);
        assert.equal(costsOf(drawn).length, 23);
      },
      SCREENS[screen],
    );
  }
}

for (const [screen, options] of Object.entries(SCREENS)) {
  pageTest(
    `a grid is drawn as cells, with its ends, on a ${screen}`,
    "docs/examples/trap.maze --algorithm bfs,astar",
    async (page) => {
      const drawn = await drawing(page);
      const [cells] = drawn.all("image");
      assert.equal(Math.round((7 * cells.width) / cells.height), 15);
      assert.deepEqual(drawn.all("edge"), []);
      assert.ok(drawn.find("S") && drawn.find("G"));
    },
    options,
  );
}

async function crossed(page) {
  const { all, nameAt } = await drawing(page);
  return [...new Set(all("line", "wrong").map(nameAt))].sort();
}

const DEEPENING = "--rules classic -n 2 --algorithm iddfs,idastar";

pageTest("crosses mark the states past the bound, and no others", DEEPENING, async (page) => {
  await page.getByText("≤ 2").click();
  assert.deepEqual(await crossed(page), ["AB", "AC", "BB", "CC"]);
  await page.getByText("≤ 3").click();
  assert.deepEqual(await crossed(page), ["AB"]);
});

pageTest("IDA* shows the f of each state that it cuts off", DEEPENING, async (page) => {
  await page.keyboard.press("2");
  for (const [round, expected] of [
    ["≤ 2", ["BA: f=3", "CB: f=3"]],
    ["≤ 3", ["AB: f=5", "AC: f=4", "BB: f=5"]],
  ]) {
    await page.getByText(round).click();
    const drawn = await drawing(page);
    const values = drawn.all("text", "wrong").map((mark) => `${drawn.nameAt(mark)}: ${mark.text}`);
    assert.deepEqual(values.sort(), expected);
    assert.deepEqual(await crossed(page), expected.map((value) => value.slice(0, 2)));
    assertLegible(drawn);
  }
});

const ONE_WAY_COSTS = "--rules AB=2,BC,CA=3,BA -n 3 --algorithm dijkstra,bidirectional";

for (const [line, edges, arrowheads] of [
  [ONE_WAY_COSTS, 52, 52],
  ["--rules A-B,B-C,A-C=5 -n 3 --algorithm bfs,dijkstra", 39, 0],
]) {
  pageTest(`each edge has its cost, and arrowheads keep apart: ${line}`, line, async (page) => {
    const drawn = await drawing(page);
    assertLegible(drawn);
    assert.equal(costsOf(drawn).length, edges);
    const heads = drawn.all("arrowhead");
    assert.equal(heads.length, arrowheads);
    assert.ok(heads.every((a) => heads.every((b) => a === b || distance(a, b) > 9)));
  });
}

pageTest("the sides' meeting is marked, with the best so far and the reason to stop", ONE_WAY_COSTS, async (page) => {
  await page.keyboard.press("2");
  await page.fill("#slider", "21");
  assert.equal(await text(page, "#meeting"), "");
  await page.fill("#slider", "22");
  assert.equal(
    await text(page, "#meeting"),
    "The sides have met at BCB. The best so far is 19 + 17 = 36. " +
      "The least g's add up to 19 + 16 = 35, so a way may still cost less than 36.",
  );
  await page.fill("#slider", "24");
  assert.equal(
    await text(page, "#why"),
    "The least g's add up to 22 + 17 = 39, so no way can cost less than 36: the search ends.",
  );
  const { all, find, nameAt } = await drawing(page);
  assert.deepEqual([find("met"), ...all("circle", "backward")].map(nameAt), ["BCB", "BCB"]);
  assert.equal(await text(page, "#state-title"), "Current state: BCB");
});

const states = ({ all }) => all("circle", "unseen", "faint");
const numbersOf = ({ texts }) => texts.filter((mark) => mark.text.includes("="));

for (const [width, height] of [[1366, 650], [1280, 620], [1920, 1080]]) {
  pageTest(`each name is nearest to its own town at ${width} by ${height}`, `${ROMANIA} --algorithm greedy,astar`, async (page) => {
    const [drawn, { map, scene }] = [await drawing(page), JSON.parse(await page.textContent("#data"))];
    // The ground draws the states in their order.
    const towns = states(drawn);
    assert.equal(towns.length, scene.positions.length);
    map.labels.forEach((name, state) => {
      const mark = drawn.find(name);
      assert.equal(nearest(towns, mark), towns[state], name);
      assert.ok(towns.every((town) => gap(mark, town) >= gap(mark, towns[state])), name);
    });
  }, { viewport: { width, height } });
}

const IN_A_ROW = 'digraph { start=a; goal=e; a [pos="0,0"]; b [pos="1,0"]; c [pos="2,0"]; d [pos="3,0.1"]; e [pos="4,0"]; f [pos="2,0.8"]; a->b->c->d->e; a->c; a->e; e->b; b->e; b->f->d }';

for (const line of [inputFile("row.dot", IN_A_ROW), "--rules classic -p 4 -n 2", "docs/examples/london.json"]) {
  pageTest(`no edge passes behind a state: ${line.split("/").at(-1)}`, line, async (page) => {
    const drawn = await drawing(page);
    for (const edge of drawn.all("edge", "unseen")) {
      const others = states(drawn).filter((state) => [0, 2].every((end) => distance(state, edge.curve[end]) > 0.01));
      assert.ok(others.every((state) => pointsOf(edge).every((point) => distance(point, state) > state.radius)));
    }
  });
}

for (const line of [ROMANIA, "docs/examples/exercise.dot --repeats tree", "docs/examples/exercise.dot --algorithm greedy", `${ROMANIA} --algorithm bidirectional`]) {
  pageTest(`the page and the figure have the same numbers: ${line}`, line, async (page, args) => {
    for (const step of ["1", "2"]) {
      await page.fill("#slider", step);
      const drawn = await drawing(page);
      const figure = hanoi("trace", ...args, "--format", "svg", "--step", step).stdout;
      const printed = [...figure.matchAll(/>\s*([^<>\s]+=\d+(?: h=\d+)?)\s*<\/text>/g)].map((match) => match[1]);
      assert.deepEqual(numbersOf(drawn).map((mark) => mark.text).sort(), printed.sort());
      assert.ok(printed.length >= 3);
      assertLegible(drawn);
    }
  }, { viewport: { width: 1920, height: 1080 } });
}

pageTest("a cell shows h, and then g + h = f", "docs/examples/trap.maze", async (page) => {
  await page.keyboard.press("ArrowRight");
  const { find } = await drawing(page);
  assert.ok(find("0+12") && find("1+11") && find("h=10"));
});

pageTest("tree search is drawn as a tree, which grows", "docs/examples/exercise.dot --repeats tree", async (page) => {
  const names = async () => (await drawing(page)).texts.map((mark) => mark.text).filter((name) => /^[A-Z]$/.test(name)).sort().join("");
  assert.equal(await names(), "S");
  await page.keyboard.press("End");
  assert.equal(await names(), "ABCDDGGS");
  await page.click("#trees");
  assert.equal(await names(), "ABCDGS");
});
