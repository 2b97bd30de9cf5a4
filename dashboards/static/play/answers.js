// A question that bots answer by playing games out.

import { call, followJob } from "../jobs.js";
import { showPart, showProblem } from "../parts.js";

/** Shows the job's progress in `answer`, and then its result, which it also gives. */
export async function showJob(button, answer, address, json = {}) {
  const { answers } = answer.closest("[data-answers]").dataset;
  button.disabled = true;
  try {
    const job = await call(address, { method: "POST", json });
    const result = await followJob(job, answer);
    await showPart(answer, answers.replace("JOB", job.id));
    return result;
  } catch (error) {
    if (error.code !== "cancelled") showProblem(answer, error.message);
  } finally {
    button.disabled = false;
  }
}
