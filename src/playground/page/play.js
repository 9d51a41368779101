// The game. The page keeps only what the player did, and the library replays that.

/** @import { Shape } from "./puzzle.js" */
import { setting } from "./address.js";
import { byId, html, recall, remember } from "./dom.js";
import { problemOf } from "./examples.js";
import { Hand } from "./hand.js";
import { Lane } from "./lane.js";
import { Towers, pegLetter } from "./towers.js";

/** @typedef {{ state: string, made: string, remark: string, tone: string, hint: number[] | null }} Position */

export const playing = new Lane(byId("play"));

const board = /** @type {SVGSVGElement} */ (document.querySelector("#board"));
const hand = new Hand(board, true, (_, from, to) => act({ move: [from, to] }));
/** @type {(string | object)[]} */
let actions = [];

/** @param {Shape | null} shape */
export function startGame(shape) {
  if (shape) hand.use(new Towers(board, shape));
  if (shape) new Towers(byId("target"), shape).showGoal(shape);
  const buttons = (shape?.room ?? []).map((_, peg) => {
    const button = html("button", { "aria-label": `Peg ${pegLetter(peg)}` }, pegLetter(peg));
    button.addEventListener("click", () => {
      const wasHolding = hand.held !== undefined;
      hand.tap(peg);
      if (hand.held) say(`Where does disk ${hand.held.disk} go?`, "plain");
      else if (!playing.isBusy) act(wasHolding ? undefined : { move: [peg, peg] });
    });
    return button;
  });
  byId("peg-buttons").replaceChildren(...buttons);
  const game = recall("sessionStorage", "game");
  actions = game?.problem === problemOf(setting) ? game.actions : [];
  act();
}

function restart() {
  actions = [];
  act();
}

/** @param {string | object} [action] */
function act(action) {
  hand.putBack();
  // A hint changes nothing, and would cost a search at each later move.
  actions = [...actions.filter((own) => own !== "hint"), ...(action ? [action] : [])];
  if (actions.length > 0 || recall("sessionStorage", "game")?.problem === problemOf(setting)) {
    remember("sessionStorage", "game", { problem: problemOf(setting), actions });
  }
  playing.ask({ play: actions }, show, { again: () => act() });
}

/** @param {Position} position */
function show({ state, made, remark, tone, hint }) {
  const lifted = hand.held?.peg;
  hand.putBack();
  hand.towers?.show(state, 180);
  // A quick player has lifted the next disk already.
  if (lifted !== undefined) hand.tap(lifted);
  board.ariaLabel = `The state ${state}`;
  byId("made").textContent = made;
  say(remark, tone);
  const [disk, peg] = hint ?? [];
  for (const own of board.querySelectorAll(".disk")) own.classList.toggle("hinted", own.matches(`[data-disk="${disk}"]`));
  [...byId("peg-buttons").children].forEach((own, index) => own.classList.toggle("hinted", index === peg));
}

/**
 * @param {string} words
 * @param {string} tone
 */
function say(words, tone) {
  Object.assign(byId("remark"), { textContent: words, className: tone });
}

byId("undo").addEventListener("click", () => act("undo"));
byId("hint").addEventListener("click", () => act("hint"));
byId("restart").addEventListener("click", restart);
byId("play").addEventListener("keydown", ({ key }) => key === "Escape" && act());
