// The replay page. The server has drawn every position; this only chooses which one is shown.

import { readAddress, writeAddress, addressOf } from "./address.js";
import { bindInputs } from "./inputs.js";
import { savePicture } from "./picture.js";
import { Stage } from "./stage.js";
import { bindTabs } from "./tabs.js";
import { Timeline } from "./timeline.js";

const SECONDS_A_STEP = 1.1;
const root = document.getElementById("replay");
const timeline = new Timeline(JSON.parse(root.dataset.timeline));
const stage = new Stage(root, timeline);
const playButton = root.querySelector("[data-play]");
const speed = root.querySelector("[data-speed]");
const moveLinks = root.querySelectorAll("[data-move]");
const viewLinks = root.querySelectorAll("[data-view]");
let step = Number(root.dataset.step);
let timer;

function show(target) {
  step = timeline.clamp(target);
  stage.draw(step);
  for (const link of moveLinks) {
    const goal = timeline.after(step, link.dataset.move);
    link.href = addressOf(timeline.placeOf(goal));
    link.setAttribute("aria-disabled", goal === step);
  }
  for (const link of viewLinks) {
    link.href = addressOf(timeline.placeOf(step), link.dataset.view);
  }
  const detail = { turn: timeline.turnOf(step), step, x: timeline.turnsPlayed(step) };
  Object.assign(root.dataset, { turn: detail.turn, step });
  document.dispatchEvent(new CustomEvent("replay:position", { detail }));
}

/** Shows a step. A `jump` always gets a place of its own in the browser's history. */
function go(target, { jump = false } = {}) {
  pause();
  if (timeline.clamp(target) === step) return;
  show(target);
  writeAddress(timeline.placeOf(step), jump ? "jump" : "step");
}

function pause() {
  if (timer === undefined) return;
  timer = clearTimeout(timer);
  playButton.setAttribute("aria-pressed", false);
  stage.announce(true);
}

function playOn() {
  if (step === timeline.last) return pause();
  const seconds = (SECONDS_A_STEP * (stage.isMinor(step) ? 0.4 : 1)) / Number(speed.value);
  timer = setTimeout(() => {
    show(step + 1);
    writeAddress(timeline.placeOf(step), "play");
    playOn();
  }, seconds * 1000);
}

function togglePlay() {
  if (timer !== undefined) return pause();
  show(step === timeline.last ? timeline.first : step + 1);
  writeAddress(timeline.placeOf(step), "jump");
  playButton.setAttribute("aria-pressed", true);
  stage.announce(false);
  timer = 0;
  playOn();
}

function jumpTo({ turn, step: target }) {
  go(target === undefined ? timeline.stepOf({ turn: Number(turn) }) : Number(target), { jump: true });
}

bindTabs(root.querySelector("[role=tablist]"), () => stage.draw(step));
bindInputs(root, {
  move: (name) => go(timeline.after(step, name), { jump: name === "first" || name === "last" }),
  go,
  jumpTo,
  togglePlay,
  savePicture: () => savePicture(root),
});
document.addEventListener("replay:go", (event) => jumpTo(event.detail));
addEventListener("popstate", () => {
  pause();
  show(timeline.stepOf(readAddress()));
});
stage.draw(step);

// Until the frames are here, the address alone moves; the position is drawn when they arrive.
try {
  await stage.load(root.dataset.frames);
  show(step);
  root.dataset.ready = "";
} catch {
  root.querySelector("[data-load-failed]").hidden = false;
}
