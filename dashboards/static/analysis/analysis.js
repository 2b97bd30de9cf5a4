// The questions under a replay's win chances: a sector in other hands, another move, a review.

import { call, cancelJob, followJob } from "../jobs.js";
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

/** Makes a button start a job. The answer is always to the last question that was asked. */
function startsJob(button, body) {
  const answer = document.getElementById(`${button.id}-answer`);
  let latest;
  async function follow(start, question) {
    if (latest?.running && latest.question === question) return;
    const earlier = latest;
    const mine = (latest = { question, running: true, starting: start() });
    // Each job draws in a box of its own, so that a late one cannot draw over a newer one.
    const box = document.createElement("div");
    answer.replaceChildren(box);
    try {
      const job = await mine.starting;
      if (earlier?.running) earlier.starting.then((old) => old.id !== job.id && cancelJob(old)).catch(() => {});
      await followJob(job, box);
      await showPart(box, `${panel.results}/${job.id}`);
      if (mine === latest && document.activeElement === button) answer.focus({ preventScroll: true });
    } catch (error) {
      showProblem(box, error.message, error.code === "cancelled" ? "" : "error");
    } finally {
      mine.running = false;
    }
  }
  button.addEventListener("click", () => {
    const json = body();
    follow(() => call(`${panel.api}/${button.id}`, { method: "POST", json }), JSON.stringify(json));
  });
  if (button.dataset.job) follow(async () => JSON.parse(button.dataset.job));
}

/** The button compares the move that is named beside it: the last choice up to the position. */
function comparesMoves(box) {
  const choices = JSON.parse(box.dataset.choices);
  let action;
  function name() {
    const [number, words] = choices.filter(([at]) => at <= position().step).pop() ?? choices[0];
    action = number;
    document.getElementById("compared-move").textContent = words;
  }
  document.addEventListener("replay:position", name);
  name();
  startsJob(document.getElementById("what-if"), () => ({ action }));
}

const [otherHands, compare, review] = ["other-hands", "compare", "review"].map((id) => document.getElementById(id));
if (otherHands) followSector(otherHands);
if (compare) comparesMoves(compare);
if (review) startsJob(review, () => ({}));
