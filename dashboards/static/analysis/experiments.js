// The experiments page: shows the fields of the chosen kind, and follows those that are running.

import { followJob } from "../jobs.js";
import { showProblem } from "../parts.js";
import { say } from "../words.js";

const form = document.getElementById("design");

function showFields() {
  for (const field of form.querySelectorAll("[data-for]")) {
    field.hidden = !field.dataset.for.split(" ").includes(form.elements.kind.value);
  }
}

async function follow(card) {
  const answer = card.querySelector(".answer");
  try {
    const { id, title } = await followJob(JSON.parse(card.dataset.job), answer);
    const href = `${form.action}/${id}`;
    if ("asked" in card.dataset) location.replace(href);
    else answer.append(Object.assign(document.createElement("a"), { href, textContent: say("Finished: {title}", { title }) }));
  } catch (error) {
    showProblem(answer, error.message, error.code === "cancelled" ? "" : "error");
  }
}

form.addEventListener("change", showFields);
showFields();
document.querySelectorAll("[data-job]").forEach(follow);
