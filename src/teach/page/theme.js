// Light or dark: as the system has it, until the reader chooses.

import { byId, recall, remember } from "./dom.js";

/** @param {() => void} changed */
export function followTheme(changed) {
  const [prefersDark, { classList }] = [matchMedia("(prefers-color-scheme: dark)"), document.documentElement];
  const follow = () => {
    classList.toggle("dark", recall("localStorage", "dark") ?? prefersDark.matches);
    changed();
  };
  prefersDark.addEventListener("change", follow);
  byId("theme").addEventListener("click", () => {
    remember("localStorage", "dark", classList.toggle("dark"));
    changed();
  });
  follow();
}
