// On a table log's replay: what bots make of the sectors that a turn could have taken.

import { say } from "../words.js";
import { showJob } from "./answers.js";

const panel = document.getElementById("alternatives");
const button = panel.querySelector("button");
const turn = () => Math.max(1, document.getElementById("replay").dataset.turn);

document.addEventListener("replay:position", () => {
  button.textContent = say("Compare the sectors in turn {turn}", { turn: turn() });
});
button.addEventListener("click", () => {
  showJob(button, panel.querySelector("[data-answer]"), panel.dataset.api, { turn: turn() });
});
