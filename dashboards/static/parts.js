// Parts of a page that the server renders on request, so that the page itself need not wait.

import { drawCharts } from "./charts.js";
import { say } from "./words.js";

const asked = new WeakMap();

export function showProblem(element, message, tone = "error") {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: message });
  notice.role = "alert";
  element.replaceChildren(notice);
}

/** Fills an element from an address. Of several calls for one element, the latest stands. */
export async function showPart(element, address) {
  asked.set(element, address);
  let html, problem;
  try {
    // Asking for JSON changes only a refusal, whose message is then there to show.
    const response = await fetch(address, { headers: { Accept: "application/json" } });
    if (response.ok) html = await response.text();
    else problem = (await response.json()).error.message;
  } catch {
    problem = say("The server cannot be reached. Try again.");
  }
  if (asked.get(element) !== address) return;
  if (problem) return showProblem(element, problem);
  element.innerHTML = html;
  drawCharts(element);
}

for (const element of document.querySelectorAll("[data-part]")) showPart(element, element.dataset.part);
