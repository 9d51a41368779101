// The quiz: what it takes as an answer, and what it counts.

import assert from "node:assert/strict";
import { FOUR_SEARCHES, PHONE, pageTest, text } from "./browser.js";
import { drawing } from "./canvas.js";

const row = (page, state) => page.locator("#frontier").getByRole("button", { name: state, exact: true });
const pick = (page, state) => row(page, state).click();
const score = async (page) => (await text(page, "#story-title")).split("quiz: ")[1];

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
  await page.mouse.click(...(await drawing(page)).pointAt("B"));
  assert.match(await text(page, "#feedback"), /^✓ B is right/);
});

pageTest("a second try does not count, even after a step back", "--rules classic -n 2", async (page) => {
  await page.fill("#slider", "1");
  await page.click("#quiz");
  await pick(page, "BA");
  for (let again = 0; again < 2; again++) {
    await pick(page, "CA");
    assert.equal(await score(page), "0 of 1 right");
    await page.click("#back");
  }
});

pageTest("a double click is one answer, and a right click none", "--rules classic -n 2", async (page) => {
  await page.click("#quiz");
  const { pointAt } = await drawing(page);
  await page.mouse.dblclick(...pointAt("AA"));
  await page.mouse.click(...pointAt("BA"), { button: "right" });
  await row(page, "BA").click({ button: "right" });
  assert.equal(await score(page), "1 of 1 right");
});

pageTest(
  "a double tap is one answer",
  "--rules classic -n 2",
  async (page) => {
    await page.tap("#quiz");
    const { x, y } = await row(page, "AA").boundingBox();
    await Promise.all([page.touchscreen.tap(x + 5, y + 5), page.touchscreen.tap(x + 5, y + 5)]);
    assert.equal(await score(page), "1 of 1 right");
  },
  PHONE,
);

pageTest("Space answers with the focused row, and does not play", "--rules classic -n 2", async (page) => {
  await page.click("#quiz");
  await row(page, "AA").press("Space");
  assert.equal(await score(page), "1 of 1 right");
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  assert.equal(await text(page, ":focus"), "BA");
});

pageTest(
  "the quiz says why the decomposition has no question",
  "--rules classic -n 3 --algorithm structural,astar",
  async (page) => {
    await page.click("#quiz");
    assert.ok(await page.isVisible("#why"));
    assert.equal(await text(page, "#why"), "There is no question: the decomposition expands no states. Select a search.");
    await page.keyboard.press("2");
    assert.equal(await text(page, "#why"), "Pick the state that is expanded next.");
  },
);

/** Checks at each question that every row, with its f, is on the screen and can be tapped. */
async function rowsFitThePhone(page) {
  await page.tap("#quiz");
  let questions = 0;
  for (; (await text(page, "#why")).includes("Pick"); questions++) {
    const footer = await page.locator("footer").boundingBox();
    const boxes = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const [rows, values] = [await boxes("#frontier tbody tr"), await boxes("#frontier [data-column=f]")];
    assert.equal(values.filter(({ width }) => width > 0).length, rows.length);
    for (const { top, right, bottom } of [...rows, ...values]) {
      assert.ok(top >= 0 && right <= footer.width && bottom <= footer.y, `question ${questions}`);
    }
    assert.ok(rows.every(({ height }) => height >= 44));
    await page.keyboard.press("ArrowRight");
  }
  assert.ok(questions > 3);
}

pageTest(
  "on a phone the quiz shows every f without scrolling, in rows to tap",
  FOUR_SEARCHES,
  async (page) => {
    await page.locator("[data-algorithm=astar] .link").tap();
    await rowsFitThePhone(page);
  },
  PHONE,
);

pageTest(
  "a state that was expanded before is dropped, and is no answer",
  "--rules classic -n 2 --algorithm bfs --repeats closed --goal-test expanded",
  async (page) => {
    await page.fill("#slider", "4");
    assert.match(await text(page, "#why"), /^Dropped \(expanded before\): CA\. CB is next/);
    assert.match(await text(page, "#pseudocode"), /if s was expanded: drop it/);
    await page.click("#quiz");
    await pick(page, "CA");
    assert.equal(await text(page, "#feedback"), "✗ CA is dropped: expanded before.");
  },
);
