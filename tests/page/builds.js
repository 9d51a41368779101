// Opens both builds of the playground: `hanoi playground`, and the static files in SITE.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, dirname, extname, join } from "node:path";
import { after, test } from "node:test";
import { ENGINE, folder, newPage } from "./browser.js";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const served = spawn(process.env.HANOI, ["playground", "--port", "0", "--no-open"]);
const [address] = await once(served.stdout, "data");
// A plain web server, with the files in a folder below its root.
const files = createServer(async ({ url }, response) => {
  const name = url.endsWith("/") ? "index.html" : basename(url);
  const body = await readFile(join(process.env.SITE, name)).catch(() => undefined);
  const isFound = body && url.startsWith("/course/");
  response.writeHead(isFound ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
});
await once(files.listen(0, "127.0.0.1"), "listening");
after(() => {
  served.kill();
  files.close().closeAllConnections();
});

export const BUILDS = { served: String(address).trim(), static: `http://127.0.0.1:${files.address().port}/course/` };

/** Waits until every answer is shown. */
export async function settled(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
}

/** Runs a scenario on both builds. A script error or a request to another place fails it. */
export function scenario(name, link, drive, { waits = true, ...screen } = {}) {
  for (const [build, base] of Object.entries(BUILDS)) {
    test(`${build}: ${name}`, async (context) => {
      const page = await newPage(screen);
      context.after(() => page.close());
      const problems = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      page.on("request", (request) => request.url().startsWith(base) || problems.push(request.url()));
      await page.goto(`${base}#${typeof link === "string" ? link : new URLSearchParams({ v: 1, ...link })}`);
      if (waits) await settled(page);
      await drive(page);
      assert.deepEqual(problems, []);
    });
  }
}

/** Runs the command that the page shows, in a shell in `folder`. */
export async function runCommand(page, more = "") {
  const command = await page.locator("#command").textContent();
  const env = { ...process.env, PATH: `${dirname(process.env.HANOI)}:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", `${command} ${more}`], { encoding: "utf8", cwd: folder, env });
  assert.equal(status, 0, stderr);
  return stdout;
}

export const linkOf = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

/** The text of the file that a click saves. */
export async function saved(page, selector) {
  // Firefox does not tell Playwright of a download, so there the file is read in the page.
  if (ENGINE === "firefox") {
    await page.evaluate(() => {
      window.saved = new Promise((done) => (URL.createObjectURL = (file) => (done(file.text()), "")));
      HTMLAnchorElement.prototype.click = () => {};
    });
    await page.click(selector);
    return page.evaluate(() => window.saved);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFile(await download.path(), "utf8");
}
