// Files that are opened, dropped or pasted, and files that are saved.

import { OPENING, adoptProblem, domainOf, setting } from "./address.js";
import { byId, html, recall, remember } from "./dom.js";
import { problemOf } from "./examples.js";
import { Lane } from "./lane.js";
import { editing } from "./puzzle.js";

/** One byte past the library's limit is enough for it to refuse the file. */
const MAX_BYTES = 1_000_001;

export const saving = new Lane(byId("saving"));

const examText = /** @type {HTMLTextAreaElement} */ (byId("exam-text"));
const saveOutput = /** @type {HTMLButtonElement} */ (byId("save-output"));
const [openedName, saveOpened] = /** @type {NodeListOf<HTMLElement>} */ (byId("opened").querySelectorAll("code, button"));
/** The problem that the exam's text gave. */
let pasted = "";

/** A file's name, and the text above the button, are shown only with the problem that they gave. */
export function forgetOtherExam() {
  const [problem, opened] = [problemOf(setting), recall("sessionStorage", "file")];
  if (problem !== pasted) examText.value = "";
  saveOutput.disabled = false;
  byId("opened").hidden = opened?.problem !== problem;
  openedName.textContent = opened?.name;
  saveOpened.hidden = !opened?.isExam;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The library gets the bytes, as it knows the encodings.
 * @param {File | undefined} file
 * @param {unknown} [gesture]
 */
async function open(file, gesture) {
  if (!file) return;
  saveOutput.disabled = true;
  const bytes = [...new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer())];
  const show = (/** @type {Record<string, string>} */ link) => {
    const next = new URLSearchParams(link);
    const isExam = domainOf(next) === "puzzle" && !file.name.match(/\.(json|toml)$/i);
    pasted = gesture === examText ? problemOf(next) : "";
    remember("sessionStorage", "file", { problem: problemOf(next), name: file.name, isExam });
    adoptProblem(next, gesture);
    forgetOtherExam();
  };
  // The present setting may be a bad one, and is replaced anyway.
  editing.ask({ import: { name: file.name, bytes } }, show, { link: new URLSearchParams(OPENING), onFailure: () => void (saveOutput.disabled = gesture === examText) });
}

export function listenForFiles() {
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  const readExamText = () => {
    if (examText.value.trim()) return open(new File([examText.value], "input.txt"), examText);
    editing.stop();
    saveOutput.disabled = false;
  };
  for (const button of document.querySelectorAll("[data-open]")) button.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => open(picker.files?.[0]).then(() => (picker.value = "")));
  examText.addEventListener("input", readExamText);
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.closest("input, textarea")) return;
    if (clipboardData?.files.length) return open(clipboardData.files[0]);
    const text = clipboardData?.getData("text") ?? "";
    if (domainOf() === "grid") return open(new File([text], "pasted.maze"));
    if (domainOf() === "graph") return open(new File([text], text.includes("{") ? "pasted.dot" : "pasted.csv"));
    examText.value = text;
    readExamText();
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
  for (const button of [saveOutput, saveOpened]) {
    button.addEventListener("click", () => saving.ask("exam_output", (text) => save("output.txt", text)));
  }
}
