// Calls to the JSON routes, and following a background job with a progress bar and a Cancel button.

import { inLanguage, say } from "./words.js";

/** The answer's JSON. A failure throws an Error with the server's `message`, `code` and `status`. */
export async function call(url, { method = "GET", json, body, signal } = {}) {
  const headers = { Accept: "application/json" };
  if (json !== undefined) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(json);
  }
  let response;
  try {
    response = await fetch(inLanguage(url), { method, headers, body, signal });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw failure({ code: "offline", message: say("The server cannot be reached. Try again.") }, 0);
  }
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const unknown = { code: "failed", message: say("The server answered {status}.", { status: response.status }) };
  throw Object.assign(failure(answer?.error ?? unknown, response.status), { answer });
}

/**
 * Follows a job (the JSON of a 202) to its end, and gives its result. Progress is drawn inside
 * `element`, if given. A failed job throws; so does a cancelled one, with the code "cancelled".
 */
export async function followJob(job, element, onProgress = () => {}) {
  const bar = element && progressBar(job, element);
  try {
    let misses = 0;
    for (let pause = 150; job.status === "queued" || job.status === "running"; ) {
      bar?.show(job);
      onProgress(job);
      await new Promise((resume) => setTimeout(resume, pause));
      pause = Math.min(pause * 1.5, 1000);
      try {
        job = await call(job.url);
        misses = 0;
      } catch (error) {
        // A phone's connection drops for a moment, and the job runs on meanwhile.
        if (error.code !== "offline" || ++misses > 30) throw error;
      }
    }
  } finally {
    bar?.remove();
  }
  if (job.status === "done") return job.result;
  throw failure(job.error ?? { code: "cancelled", message: say("Cancelled.") }, 0);
}

export function cancelJob(job) {
  return call(job.url, { method: "DELETE" });
}

function failure({ code, message }, status) {
  return Object.assign(new Error(message), { code, status });
}

function progressBar(job, element) {
  const counted = (done, total) =>
    "percent" in element.dataset ? `${Math.floor((100 * done) / total)}%` : say("{done} of {total}", { done, total });
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const box = make("div", { className: "job" });
  const bar = make("progress", { ariaLabel: job.title });
  const words = make("span");
  const cancel = make("button", { type: "button", textContent: say("Cancel") });
  cancel.addEventListener("click", () => {
    cancel.textContent = say("Cancelling…");
    cancelJob(job).catch((error) => (cancel.textContent = error.message));
  });
  box.append(bar, " ", words, " ", cancel);
  element.replaceChildren(box);
  return {
    remove: () => box.remove(),
    show({ status, done, total, note, title }) {
      if (total) Object.assign(bar, { max: total, value: done });
      const count = total ? `: ${counted(done, total)}` : "…";
      words.textContent = status === "queued" ? say("Waiting in the queue…") : (note || title) + count;
    },
  };
}
