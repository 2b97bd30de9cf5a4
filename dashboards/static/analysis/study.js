// Follows a pack's study. However it ends, the page that is loaded again says so.

import { followJob } from "../jobs.js";
import { showProblem } from "../parts.js";

const box = document.querySelector("[data-study]");
followJob(JSON.parse(box.dataset.study), box).then(
  () => location.reload(),
  (error) => (error.code === "offline" ? showProblem(box, error.message, "error") : location.reload()),
);
