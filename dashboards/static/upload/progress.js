// Follows a big upload. However it ends, the server's page says what became of it.

import { followJob } from "../jobs.js";

const box = document.querySelector("#progress");
followJob(JSON.parse(box.dataset.job), box)
  .catch(() => {})
  .then(() => location.reload());
