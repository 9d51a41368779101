// The arrow keys and a presenter's clicker step through the open view, wherever the focus is.

import { byId } from "./dom.js";
import { pressInTrace } from "./search.js";

/** @type {Record<string, string | undefined>} */
const STEPS = { ArrowLeft: "back", ArrowRight: "forward", PageUp: "back", PageDown: "forward" };

/** @param {() => string} openView */
export function listenToClicker(openView) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    // A field keeps its own keys. The slider does not, as it has fewer stops than a long solution has moves.
    if (target.closest("textarea") || (target.closest("input:not([type])") && !key.startsWith("Page"))) return;
    if (openView() === "search" && (STEPS[key] || key === "Home" || key === "End")) pressInTrace(key);
    else if (openView() === "solution" && STEPS[key] && !byId("transport").hidden) byId(STEPS[key]).click();
    else return;
    event.preventDefault();
  });
}
