// Line numbers and marks behind the log's field, and dropping files. The form works without this.

import { say } from "../words.js";
import { restoreDraft } from "./draft.js";

const MOST_LINES_NUMBERED = 3000;

const form = document.querySelector("#log");
const field = form.elements.text;
const chooser = form.elements.file;
const backdrop = Object.assign(document.createElement("div"), { className: "backdrop", ariaHidden: "true" });

const checked = field.defaultValue.split("\n");
const marks = new Map();
for (const problem of document.querySelectorAll(".problem[data-line]")) {
  const line = Number(problem.dataset.line) - 1;
  if (marks.get(line) !== "error") marks.set(line, problem.matches(".error") ? "error" : "warning");
}

function draw() {
  const lines = field.value.split("\n");
  const rows = (lines.length > MOST_LINES_NUMBERED ? [] : lines).map((text, at) =>
    // A mark goes once its line is edited or has moved.
    Object.assign(document.createElement("div"), { textContent: text, className: (text === checked[at] && marks.get(at)) || "" }),
  );
  backdrop.replaceChildren(...rows);
  follow();
}

function follow() {
  backdrop.style.width = `${field.clientWidth}px`;
  backdrop.scrollTop = field.scrollTop;
}

function scrollTo(line) {
  const row = backdrop.children[line];
  if (row) field.scrollTop = row.offsetTop - field.clientHeight / 3;
}

function guardEdits() {
  // These send a game as it was checked, which would leave out what has been typed since.
  for (const button of document.querySelectorAll("[data-as-checked] button")) button.disabled = field.value !== field.defaultValue;
}

restoreDraft();
field.before(backdrop);
field.addEventListener("input", draw);
field.addEventListener("input", guardEdits);
field.addEventListener("scroll", follow);
new ResizeObserver(follow).observe(field);
draw();
guardEdits();
scrollTo([...marks].find(([, severity]) => severity === "error")?.[0]);

document.addEventListener("click", ({ target }) => {
  const line = Number(target.closest("[data-go-line]")?.dataset.goLine) - 1;
  if (Number.isNaN(line)) return;
  const lines = field.value.split("\n");
  const end = lines.slice(0, line + 1).join("\n").length;
  field.focus();
  field.setSelectionRange(end, end);
  scrollTo(line);
});

document.addEventListener("change", ({ target }) => {
  // The games on show were read the old way, so they are checked again before they are stored.
  const store = document.querySelector("[data-as-read]");
  if (store && target.matches("[data-reads]")) store.disabled = true;
});

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((done, failed) => entry.file(done, failed))];
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise((done, failed) => reader.readEntries(done, failed))).length; ) {
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
  return files;
}

if (chooser) {
  const check = () => chooser.files.length && form.requestSubmit(form.querySelector("[value=check]"));
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  chooser.addEventListener("change", check);
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dropping");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
    });
    const all = new DataTransfer();
    for (const file of (await Promise.all(found)).flat()) all.items.add(file);
    chooser.files = all.files;
    check();
  });

  form.addEventListener("submit", (event) => {
    // Said here, the refusal comes at once and the typed text stays in its field.
    const most = Number(form.dataset.mostMb);
    const size = [...chooser.files].reduce((sum, file) => sum + file.size, 0);
    const problem = document.querySelector("#upload-problem");
    problem.hidden = size <= most * 2 ** 20;
    problem.textContent = say('An upload may be {most} MB at most. Split it, run "tortuga import" on the server, or raise TORTUGA_MAX_UPLOAD_MB.', { most });
    if (!problem.hidden) event.preventDefault();
    else document.querySelector("#sending").textContent = say("Sending…");
  });
  addEventListener("pageshow", () => (document.querySelector("#sending").textContent = ""));
}
