// The replay page. The server has drawn every position; this only chooses which one is shown.

import { writeAddress, addressOf } from "./address.js";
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
const playFrom = root.querySelector("[data-play-from]");
const loading = root.querySelector("[data-loading]");
const failure = root.querySelector("[data-load-failed]");
let step = Number(root.dataset.step);
let timer;

function show(target) {
  step = timeline.clamp(target);
  // Until the frames are here nothing moves, so that the story never runs ahead of the board.
  loading.hidden = Boolean(stage.film);
  if (!stage.film) return;
  stage.draw(step);
  const game = new URLSearchParams(playFrom.search).get("game");
  playFrom.search = `${addressOf(timeline.placeOf(step), null)}&game=${game}`;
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

function go(target) {
  pause();
  if (timeline.clamp(target) === step) return;
  if (!failure.hidden) return location.replace(addressOf(timeline.placeOf(timeline.clamp(target))));
  show(target);
  writeAddress(timeline.placeOf(step));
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
    writeAddress(timeline.placeOf(step));
    playOn();
  }, seconds * 1000);
}

function togglePlay() {
  if (timer !== undefined || !stage.film) return pause();
  show(step === timeline.last ? timeline.first : step + 1);
  writeAddress(timeline.placeOf(step));
  playButton.setAttribute("aria-pressed", true);
  stage.announce(false);
  timer = 0;
  playOn();
}

function jumpTo({ turn, step: target }) {
  go(target === undefined ? timeline.endOf(Number(turn)) : Number(target));
}

bindTabs(root.querySelector("[role=tablist]"), () => stage.film && stage.draw(step));
bindInputs(root, {
  move: (name) => go(timeline.after(step, name)),
  go,
  jumpTo,
  togglePlay,
  savePicture: () => savePicture(root),
});
document.addEventListener("replay:go", (event) => jumpTo(event.detail));
stage.follow(step);

stage.load(root.dataset.frames).then(
  () => {
    show(step);
    root.dataset.ready = "";
  },
  () => {
    loading.hidden = true;
    failure.hidden = false;
    step = stage.step;
    writeAddress(timeline.placeOf(step));
  },
);
