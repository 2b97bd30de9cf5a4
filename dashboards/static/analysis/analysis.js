// The questions under a replay's win chances: a sector in other hands, another move, a review.

import { call, followJob } from "../jobs.js";
import { showPart, showProblem } from "../parts.js";

const panel = document.getElementById("analysis").dataset;
const position = () => document.getElementById("replay").dataset;

function followSector(details) {
  const sector = details.querySelector("select");
  let shown, pause;
  function show() {
    // After the last turn the game is over, so the last open position stands in for it.
    const turn = Math.min(position().turn, panel.turns - 1);
    const address = `${panel.game}/other-hands?${new URLSearchParams({ turn, sector: sector.value })}`;
    if (details.open && address !== shown) showPart(details.querySelector(".answer"), (shown = address));
  }
  details.addEventListener("toggle", show);
  sector.addEventListener("change", show);
  document.addEventListener("replay:position", () => {
    clearTimeout(pause);
    pause = setTimeout(show, 150);
  });
}

async function follow(button, start) {
  const answer = document.getElementById(`${button.id}-answer`);
  // Not `disabled`, which would take the keyboard's focus away.
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    const job = await start();
    await followJob(job, answer);
    await showPart(answer, `${panel.results}/${job.id}`);
    if (document.activeElement === button) answer.focus({ preventScroll: true });
  } catch (error) {
    showProblem(answer, error.message, error.code === "cancelled" ? "" : "error");
  } finally {
    button.ariaDisabled = "false";
  }
}

function startsJob(button, body) {
  const start = () => call(`${panel.api}/${button.id}`, { method: "POST", json: body() });
  button.addEventListener("click", () => follow(button, start));
  if (button.dataset.job) follow(button, () => JSON.parse(button.dataset.job));
}

const [otherHands, whatIf, review] = ["other-hands", "what-if", "review"].map((id) => document.getElementById(id));
if (otherHands) followSector(otherHands);
if (whatIf) startsJob(whatIf, () => ({ action: Number(position().step) }));
if (review) startsJob(review, () => ({}));
