// Questions to the library. A lane serves one part of the page: its latest question ends the one
// before, and it shows that part's progress and failures.

/** @import { Failure } from "./message.js" */
import { OPENING, adopt, setting } from "./address.js";
import { byId, html } from "./dom.js";
import { send } from "./engine.js";
import { blameField, explain, reveal } from "./message.js";

/** Work this young may finish, which is cheaper than ending it. In milliseconds. */
const GRACE = 50;
/** A shorter wait shows no progress. */
const NOTICEABLE = 300;

/** @type {Failure} */
const NO_ANSWER = { kind: "limit", cause: "the work ended without an answer, probably for lack of memory", fix: "make it smaller" };

/** Its region is `stale` while the contents belong to an earlier question. */
export class Lane {
  status = html("div", { class: "status" });
  latest = new AbortController();
  /** @type {Promise<unknown>} Resolves when the last question has ended, or has had its grace. */
  clear = Promise.resolve();
  /** Takes back the message beside a field. */
  unblame = () => {};
  timer = 0;
  hasAnswered = false;

  /** @param {HTMLElement} region */
  constructor(region) {
    this.region = region;
    region.append(this.status);
  }

  get isBusy() {
    return this.region.ariaBusy === "true";
  }

  /**
   * @param {string | object} question About the setting as it is now.
   * @param {(answer: any) => void} show Called only for the latest question.
   * @param {{ link?: URLSearchParams, onTerm?: (term: any) => void, onFailure?: (failure: Failure) => boolean | void, again?: () => void }} more
   *   `onFailure` gives true if it has told the user itself.
   */
  async ask(question, show, more = {}) {
    const request = JSON.stringify({ link: [...(more.link ?? setting)], question });
    const again = more.again ?? (() => this.ask(question, show, more));
    const [before, own] = [this.latest, new AbortController()];
    const [bar, count] = [html("progress", { "aria-label": "Working" }), html("span", {}, "Working…")];
    const isLatest = () => this.latest === own;
    this.latest = own;
    clearTimeout(this.timer);
    this.region.ariaBusy = "true";
    const cancel = button("Cancel", () => {
      this.stop();
      this.settle("failed", html("span", {}, "Cancelled."), button("Try again", again));
      this.status.querySelector("button")?.focus();
    });
    this.timer = setTimeout(() => this.mark("waiting", bar, count, cancel), NOTICEABLE);
    await this.clear;
    before.abort();
    if (!isLatest()) return;

    /** @type {{ answer?: unknown, failure?: Failure }} */
    let last = { failure: NO_ANSWER };
    const onEvent = (/** @type {string} */ line) => {
      const event = JSON.parse(line);
      if (!isLatest()) return;
      if (event.progress) showProgress(event.progress, bar, count);
      else if (event.term) more.onTerm?.(event.term);
      else last = event;
    };
    const sent = send(request, onEvent, own.signal).catch((error) => {
      last = { failure: { kind: "error", cause: error.message } };
    });
    this.clear = Promise.race([sent, new Promise((resolve) => setTimeout(resolve, GRACE))]);
    await sent;
    if (!isLatest()) return;
    if (last.failure) return more.onFailure?.(last.failure) ? this.settle("") : this.fail(last.failure, again);
    this.settle("");
    this.region.classList.remove("stale");
    this.hasAnswered = true;
    show(last.answer);
  }

  /** Drops the question, if there is one, and any message. */
  stop() {
    const before = this.latest;
    this.latest = new AbortController();
    this.clear.then(() => before.abort());
    this.settle("");
  }

  /**
   * @param {Failure} failure
   * @param {() => void} again
   */
  fail(failure, again) {
    const parts = [explain(failure)];
    this.settle("failed");
    // After a slip in typing, the last result stays in view.
    if (failure.kind !== "input") this.region.classList.add("stale");
    const unblame = blameField(failure);
    if (unblame) {
      this.unblame = unblame;
      const shows = this.region.querySelector(":scope > .content");
      parts.splice(0, 1, ...(shows ? [html("span", { class: "aside" }, `${this.region.matches(".blank") || !this.hasAnswered ? "" : "This is the last result. "}Correct the marked field to go on.`)] : []));
    } else if (failure.kind === "error") {
      parts.push(button("Try again", again));
    } else if (failure.kind === "input" && this.region.id === "result") {
      parts.push(button("Start afresh", startAfresh));
    }
    this.status.append(...parts);
    if (!unblame && this.region.closest("#settings")) reveal(this.status);
  }

  /**
   * @param {"" | "failed"} state
   * @param {HTMLElement[]} parts
   */
  settle(state, ...parts) {
    clearTimeout(this.timer);
    this.region.ariaBusy = "false";
    this.mark(state, ...parts);
  }

  /**
   * @param {"" | "waiting" | "failed"} state
   * @param {HTMLElement[]} parts
   */
  mark(state, ...parts) {
    this.unblame();
    this.unblame = () => {};
    if (state === "waiting") this.region.classList.add("stale");
    for (const own of ["waiting", "failed"]) this.region.classList.toggle(own, own === state);
    this.status.replaceChildren(...parts);
  }
}

function startAfresh() {
  adopt(new URLSearchParams(OPENING));
  byId("examples").focus();
}

/**
 * @param {{ states: number, steps: [number, number] | null }} progress
 * @param {HTMLProgressElement} bar
 * @param {HTMLElement} count
 */
function showProgress({ states, steps }, bar, count) {
  if (steps) bar.value = steps[0] / (steps[1] || 1);
  else bar.removeAttribute("value");
  if (states > 0) count.textContent = `${states.toLocaleString("en")} states so far`;
}

/**
 * @param {string} text
 * @param {() => void} action
 */
function button(text, action) {
  return Object.assign(html("button", {}, text), { onclick: action });
}
