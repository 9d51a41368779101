// The setting lives in the page's address, so that reload, Back and a link all work.

/** @typedef {"puzzle" | "graph" | "grid"} Domain */

/** The exam's sample. */
export const OPENING = "v=1&disks=3&from=BAA&to=ABB";

export let setting = fromAddress();
let isPreview = false;
let listener = () => {};
/** @type {unknown} */
let lastGesture;

function fromAddress() {
  return new URLSearchParams(location.hash.slice(1) || OPENING);
}

/** @param {() => void} onChange */
export function follow(onChange) {
  listener = onChange;
  addEventListener("hashchange", () => {
    [setting, lastGesture] = [fromAddress(), undefined];
    listener();
  });
  listener();
}

/**
 * Shows a setting without storing it yet. Browsers limit how often an address may change.
 * @param {URLSearchParams} next
 */
export function preview(next) {
  [setting, isPreview] = [next, true];
  listener();
}

/**
 * @param {URLSearchParams} next
 * @param {unknown} [gesture] Changes in a row with the same gesture are one step for Back.
 */
export function adopt(next, gesture) {
  const keys = [...next].filter(([key]) => key !== "v");
  const hash = `#${new URLSearchParams([["v", next.get("v") ?? "1"], ...keys])}`;
  const goesOn = gesture !== undefined && gesture === lastGesture;
  if (hash !== location.hash) history[goesOn ? "replaceState" : "pushState"](null, "", hash);
  lastGesture = gesture;
  // A stroke has been shown already.
  if (next !== setting || !isPreview) preview(next);
  isPreview = false;
}

/**
 * The setting with some keys changed, or taken out where they are null.
 * @param {Record<string, string | null>} values
 */
export function changed(values, from = setting) {
  const next = new URLSearchParams(from);
  for (const [key, value] of Object.entries(values)) {
    if (value === null) next.delete(key);
    else next.set(key, value);
  }
  return next;
}

/** @returns {Domain} */
export function domainOf(link = setting) {
  return link.has("dot") || link.has("csv") ? "graph" : link.has("maze") ? "grid" : "puzzle";
}

/**
 * Adopts another problem, and stays in the same view and with the same algorithms.
 * @param {URLSearchParams} next
 * @param {unknown} [gesture]
 */
export function adoptProblem(next, gesture) {
  const kept = domainOf(next) === domainOf() ? ["view", "algorithm", "depth_limit", "beam_width"] : [];
  const missing = kept.filter((key) => !next.has(key)).map((key) => [key, setting.get(key)]);
  adopt(changed(Object.fromEntries(missing), next), gesture);
}
