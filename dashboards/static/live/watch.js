// Follows a recording: asks for its scene, and shows it whenever it has changed.

import "../awake.js";
import { call } from "../jobs.js";

const POLL_MS = 2000;
const PATIENCE_MS = 8000;

const scene = document.querySelector("#scene");

function show({ tag, html }) {
  const story = () => scene.querySelector(".so-far");
  const { scrollTop } = story();
  const focused = document.activeElement === story();
  scene.innerHTML = html;
  scene.dataset.tag = tag;
  story().scrollTop = scrollTop;
  if (focused) story().focus({ preventScroll: true });
  document.querySelector("#spoken").textContent = scene.querySelector(".told bdi:last-child")?.textContent ?? "";
}

/** Resolves to whether there is more to follow. */
async function catchUp() {
  const patience = new AbortController();
  const late = setTimeout(() => patience.abort(), PATIENCE_MS);
  let offline = false;
  try {
    const answer = await call(`${scene.dataset.url}?seen=${scene.dataset.tag}`, { signal: patience.signal });
    if (answer.html) show(answer);
    if (answer.finished) location.reload(); // the link itself now leads to the replay
    return !answer.finished;
  } catch ({ status, code }) {
    offline = status !== 404 || code === "failed"; // a proxy's own 404 says nothing of the link
    if (!offline) {
      scene.remove();
      document.querySelector("#spoken").remove();
      document.querySelector("#gone").hidden = false;
    }
    return offline;
  } finally {
    clearTimeout(late);
    document.querySelector("#offline").hidden = !offline;
  }
}

async function follow() {
  if (document.hidden || (await catchUp())) setTimeout(follow, POLL_MS);
}
setTimeout(follow, POLL_MS);
