// The controls that set a puzzle. The library makes each change, and gives back the new setting.

/** @import { Failure } from "./message.js" */
import { adopt, changed, setting } from "./address.js";
import { drawArcs } from "./arcs.js";
import { byId, html } from "./dom.js";
import { SEARCH_KEYS, problemOf } from "./examples.js";
import { fieldsNamed, reword, wordingOf } from "./fields.js";
import { Hand } from "./hand.js";
import { Lane } from "./lane.js";
import { refuse, reveal } from "./message.js";
import { Towers, pegLetter } from "./towers.js";

/**
 * @typedef {object} Shape What is needed to draw a state, with the start and a goal.
 * @property {number[]} room
 * @property {[number, number | null][]} looks
 * @property {string} from
 * @property {string} to
 * @property {number[]} free The disks that the goal leaves free.
 * @property {boolean} faces_count
 * @property {number} goals
 * @property {(boolean | null)[] | null} posts
 */
/** @typedef {{ pegs: number, disks: number, arcs: number[][], allow_if: string | null, towers: Shape | null }} Puzzle */

export const editing = new Lane(byId("editing"));

/** Each edit waits for the one before, as it builds on its result. */
let lastEdit = Promise.resolve();
/** The moves that the diagram shows. Most changes leave them alone, and many pegs are slow to draw. */
let shownArcs = "";

/** @type {Puzzle | undefined} The last that was read, to which the controls return after a refusal. */
let shown;

/** Steps of one count in a row all begin from the same setting, so that − and + lose nothing. */
let steps = { key: "", from: setting, result: "" };

/**
 * @param {object} change
 * @param {Element} control
 */
function edit(change, control) {
  const [key] = Object.keys(change);
  const show = (/** @type {Record<string, string>} */ link) => {
    const others = ["view", ...SEARCH_KEYS].map((own) => [own, setting.get(own)]);
    adopt(changed(Object.fromEntries(others), new URLSearchParams(link)));
    steps.result = problemOf(setting);
  };
  const onFailure = (/** @type {Failure} */ failure) => {
    if (shown) showNumbers(shown, true);
    refuse(failure, control);
    return true;
  };
  lastEdit = lastEdit.then(() => {
    const goesOn = control.id === "counts" && key === steps.key && steps.result === problemOf(setting);
    if (!goesOn) steps = { key, from: setting, result: "" };
    return editing.ask({ edit: change }, show, { link: steps.from, onFailure });
  });
}

const ends = ["start", "goal"].map((id) => {
  const picture = /** @type {SVGSVGElement} */ (document.querySelector(`#${id}`));
  return new Hand(picture, false, (disk, _, peg) => edit({ place: { in_goal: id === "goal", disk, peg } }, picture));
});

const counts = ["disks", "pegs"].map((key) => {
  const field = /** @type {HTMLInputElement} */ (byId(key));
  field.addEventListener("change", () => edit({ [key]: field.value }, byId("counts")));
  for (const button of field.parentElement?.querySelectorAll("button") ?? []) {
    button.addEventListener("click", () => {
      const count = (Number(field.value) || 0) + Number(button.dataset.step);
      if (count >= 0) edit({ [key]: (field.value = String(count)) }, byId("counts"));
    });
  }
  return field;
});

/**
 * Until the library has read a link, its counts stand as they are written.
 * @param {URLSearchParams} link
 */
export function showCounts(link) {
  for (const field of counts) field.value = link.get(field.name) ?? (field.value || "3");
}

/** @param {Puzzle} puzzle */
export function showPuzzle(puzzle) {
  const { pegs, arcs, allow_if, towers } = (shown = puzzle);
  reword("allow_if", allow_if ?? "");
  showNumbers(puzzle, false);
  showRuleParts();
  if (shownArcs !== `${pegs} ${arcs}`) {
    shownArcs = `${pegs} ${arcs}`;
    drawArcs(pegs, arcs, (from, to, allow) => edit({ arc: { from, to, cost: allow ? "1" : null } }, byId("arcs")));
  }
  const remarks = [towers?.free.length && "A faded disk may be anywhere.", towers && towers.goals > 1 && `This is one of ${towers.goals} goals.`];
  byId("other-goals").textContent = remarks.filter(Boolean).join(" ");
  ends.forEach((hand, end) => {
    hand.picture.toggleAttribute("hidden", !towers);
    if (!towers) return;
    hand.picture.style.setProperty("--disks", String(puzzle.disks));
    hand.use(new Towers(hand.picture, towers));
    if (end === 0) hand.towers?.show(towers.from, 0);
    else hand.towers?.showGoal(towers);
  });
}

/** Names each part of the rule that is set, since their fields are folded away. */
function showRuleParts() {
  const fields = [...byId("more-rules").querySelectorAll("input[name]")].map((field) => field.getAttribute("name") ?? "");
  const part = (/** @type {string} */ key) => {
    const [field] = fieldsNamed(key);
    const value = key === "flip_disks" ? [] : [" ", html("code", {}, wordingOf(key))];
    const button = html("button", { title: "Change it" }, field.parentElement?.textContent?.trim() ?? "", ...value);
    button.addEventListener("click", () => {
      reveal(field);
      field.focus();
    });
    return button;
  };
  byId("rule-parts").replaceChildren(...fields.filter((key) => !["", "false"].includes(wordingOf(key))).map(part));
}

/**
 * @param {Puzzle} puzzle
 * @param {boolean} isRefusal Whether even the field that has the focus is put right.
 */
function showNumbers({ disks, pegs, arcs }, isRefusal) {
  [disks, pegs].forEach((count, index) => (counts[index].value = String(count)));
  const list = /** @type {HTMLElement} */ (byId("costs").lastElementChild);
  const names = arcs.map(([from, to]) => `${pegLetter(from)}→${pegLetter(to)}`);
  // The fields stay while the moves do, so that the keyboard keeps its place.
  if (list.textContent !== names.join("")) {
    list.replaceChildren(...names.map((name) => html("label", {}, name, html("input", { inputmode: "numeric" }))));
  }
  list.querySelectorAll("input").forEach((field, index) => {
    const [from, to, cost] = arcs[index];
    if (isRefusal || field !== document.activeElement) field.value = String(cost);
    field.onchange = () => edit({ arc: { from, to, cost: field.value } }, byId("costs"));
  });
}
