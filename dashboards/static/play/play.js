// The play page. It sends a choice, shows the bots' actions one by one, then the new screen.

import { call } from "../jobs.js";
import { showProblem } from "../parts.js";
import { showJob } from "./answers.js";

const PACE = "tortuga-pace";
const form = document.getElementById("play");
const spoken = document.getElementById("spoken");
const pace = document.querySelector("[data-pace]");
const find = (selector) => form.querySelector(selector);
let skip;

async function choose(choice) {
  if (form.dataset.busy) return;
  form.dataset.busy = "waiting";
  let reply;
  try {
    reply = await call(`${form.dataset.api}?screen=1`, { method: "POST", json: { choice } });
  } catch (error) {
    // A stale choice is answered with the present position.
    reply = { screen: error.answer?.screen, beats: [], problem: error.message };
  }
  await watch(reply.beats);
  if (reply.screen) show(reply.screen);
  if (reply.problem) showProblem(find("[data-problem]"), reply.problem, "warning");
  delete form.dataset.busy;
}

async function watch(beats) {
  if (!beats.length || !Number(pace.value)) return;
  form.dataset.busy = "watching";
  find(".board-card").scrollIntoView({ block: "nearest" });
  const skipped = new Promise((resume) => (skip = () => resume(true)));
  for (const { caption, marks, parts } of beats) {
    for (const [slot, html] of Object.entries(parts)) find(`[data-slot="${slot}"]`).innerHTML = html;
    find(".board .marks").innerHTML = marks;
    find("[data-caption]").innerHTML = caption;
    spoken.textContent = find("[data-caption]").textContent;
    if (await Promise.race([skipped, new Promise((resume) => setTimeout(resume, pace.value))])) break;
  }
}

function show(screen) {
  const opened = [...form.querySelectorAll("[data-kept][open]")].map((one) => one.dataset.kept);
  form.innerHTML = screen;
  // Once read, it would only keep the hand off a phone's screen.
  document.querySelector("details.invented")?.removeAttribute("open");
  for (const name of opened) find(`[data-kept="${name}"]`).open = true;
  find("#question").focus({ preventScroll: true });
  spoken.textContent = find(".asking").textContent;
}

async function hint(button) {
  // If a move is made meanwhile, this element has left the page and takes the old hint with it.
  const answer = find("[data-hint-answer]");
  const hinted = await showJob(button, answer, `${form.dataset.api}/hint`);
  if (!hinted || !answer.isConnected) return;
  find(`[name="choice"][value$="-${hinted.moves[0].number}"]`).classList.add("hinted");
  answer.scrollIntoView({ block: "nearest" });
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const sector = target.closest("g[data-sector], g[data-above]");
  if (button?.name === "choice") choose(button.value);
  else if (button?.matches("[data-hint]")) hint(button);
  else if (button?.matches("[data-skip]")) skip();
  else if (sector) find(`button[data-sector="${sector.dataset.sector ?? sector.dataset.above}"]`)?.click();
});

try {
  pace.value = localStorage.getItem(PACE) ?? pace.value;
  pace.addEventListener("change", () => localStorage.setItem(PACE, pace.value));
} catch {
  // A browser that keeps nothing starts at the usual pace.
}
