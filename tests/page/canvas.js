// Reads a panel's picture back, from the calls that drew it.

/** Runs in the page. Each canvas keeps a list of the marks made since it was last cleared. */
export function recordCanvases() {
  const before = (owner, name, listener) => {
    const original = owner[name];
    owner[name] = function (...args) {
      listener(this, ...args);
      return original.apply(this, args);
    };
  };
  const pen = CanvasRenderingContext2D.prototype;
  const mark = (context, colour, marks) => {
    for (const each of marks) context.canvas.marks?.push({ ...each, colour });
  };
  // The page scales a canvas right after it clears it.
  before(pen, "scale", (context) => (context.canvas.marks = []));
  before(pen, "beginPath", (context) => (context.path = []));
  before(pen, "moveTo", (context, x, y) => (context.from = { x, y }));
  before(pen, "arc", (context, x, y, radius) => context.path.push({ kind: "circle", x, y, radius }));
  before(pen, "lineTo", (context, x, y) => {
    if (context.from) context.path.push({ kind: "line", x: (context.from.x + x) / 2, y: (context.from.y + y) / 2 });
  });
  before(pen, "quadraticCurveTo", (context, cx, cy, x, y) => {
    context.path.push({ kind: "edge", curve: [context.from, { x: cx, y: cy }, { x, y }] });
  });
  before(pen, "stroke", (context) => mark(context, context.strokeStyle, context.path));
  before(pen, "fill", (context, arrowhead) => {
    const { e, f } = context.getTransform();
    const head = { kind: "arrowhead", x: e / devicePixelRatio, y: f / devicePixelRatio };
    mark(context, context.fillStyle, arrowhead ? [head] : context.path);
  });
  before(pen, "drawImage", (context, image, x, y, width, height) => {
    mark(context, "", [{ kind: "image", x: x + width / 2, y: y + height / 2, width, height }]);
  });
  before(pen, "fillText", (context, text, x, y, most = Infinity) => {
    const size = Number(/([\d.]+)px/.exec(context.font)[1]);
    const box = { x, y: y - 1, width: Math.min(context.measureText(text).width, most), height: size * 0.8 };
    mark(context, context.fillStyle, [{ kind: "text", text, size, ...box }]);
  });
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The selected panel's marks. A mark's place is its centre, and its colour a name from the style sheet. */
export async function drawing(page) {
  const view = page.locator(".selected .view");
  const marks = await view.evaluate(async (element) => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const style = getComputedStyle(element);
    const names = ["wrong", "backward", "current", "unseen", "faint"];
    const nameOf = (colour) => names.find((name) => style.getPropertyValue(`--${name}`) === colour);
    const all = [...element.children].flatMap((canvas) => canvas.marks ?? []);
    return all.map((mark) => ({ ...mark, colour: nameOf(mark.colour) }));
  });
  const bounds = await view.boundingBox();
  const all = (kind, ...colours) =>
    marks.filter((mark) => mark.kind === kind && (colours.length === 0 || colours.includes(mark.colour)));
  // A name is written again on each layer over its state.
  const texts = [...new Map(all("text").map((mark) => [[mark.text, mark.x, mark.y].join(), mark])).values()];
  const find = (text) => texts.find((mark) => mark.text === text);
  return {
    bounds,
    all,
    texts,
    find,
    /** The name of the Hanoi state that is nearest to a mark. */
    nameAt: (mark) => nearest(texts.filter(({ text }) => /^[A-C]+$/.test(text)), mark).text,
    /** Where a text is in the window, for the mouse. */
    pointAt: (text) => [bounds.x + find(text).x, bounds.y + find(text).y],
  };
}

export function nearest(marks, to) {
  return marks.reduce((best, mark) => (distance(mark, to) < distance(best, to) ? mark : best));
}
