// Opens trace pages in Chromium, for tests to drive as a class would. `run` sets HANOI and CHROMIUM.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { recordCanvases } from "./canvas.js";

/** The README's page. */
export const FOUR_SEARCHES = "--rules classic -n 4 --algorithm bfs,bidirectional,astar,greedy";
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** With FIREFOX set to its path, the tests drive that browser. Playwright 1.65 needs a later one than Debian's. */
export const ENGINE = process.env.FIREFOX ? "firefox" : "chromium";
export const folder = mkdtempSync(join(tmpdir(), "hanoi-page-"));
const browser = await (process.env.FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  }));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Firefox cannot pretend to be a phone, beyond its size. */
export function newPage(screen) {
  return browser.newPage({ viewport: { width: 1280, height: 720 }, ...screen, ...(ENGINE === "firefox" && { isMobile: false }) });
}

export function hanoi(...args) {
  return spawnSync(process.env.HANOI, args, { encoding: "utf8" });
}

/** Tests the page for some arguments. Any console error or network request fails the test. */
export function pageTest(name, line, drive, { extra = [], status = 0, ...screen } = {}) {
  test(name, async (context) => {
    const [file, args] = [join(folder, "page.html"), line.split(" ")];
    const written = hanoi("trace", ...args, ...extra, "-o", file);
    assert.equal(written.status, status, written.stderr);
    const page = await newPage(screen);
    context.after(() => page.close());
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
    await page.addInitScript(recordCanvases);
    await page.goto(pathToFileURL(file).href);
    await drive(page, args);
    assert.deepEqual(problems, []);
  });
}

/** Writes a file for `hanoi` to read, and returns its path. */
export function inputFile(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export const text = (page, selector) => page.locator(selector).first().innerText();
export const frontier = (page) => page.locator("#frontier tbody button").allInnerTexts();
