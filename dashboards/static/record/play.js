// The recorder: turns touches into taps, sends them, and shows the screen that the server answers.

import { call } from "../jobs.js";
import { Outbox, recall, remember } from "./outbox.js";
import { Screen } from "./screen.js";
import "./steppers.js";

const PATIENCE_MS = 8000;
const SLOW_MS = 1500;
const RETRY_MS = 2000;
const POLL_MS = 10000;
const BOUNCE_MS = 350;
const LAST_SCREEN = "tortuga.screen.v1";

const root = document.querySelector("#recorder");
const { draft, url } = root.dataset;
const turn = root.dataset.turn ? Number(root.dataset.turn) : null;
const outbox = new Outbox(draft);
const screen = new Screen(root, outbox);

let revision = Number(root.dataset.revision);
let sending = null;
let timer;
let last = { key: "", at: 0 };

function tap(fields, label) {
  const key = JSON.stringify(fields);
  const repeatable = fields.do === "undo" || fields.do === "redo";
  // A thumb that bounces before the screen has answered must not end two turns.
  if (!repeatable && sending && key === last.key && performance.now() - last.at < BOUNCE_MS) return;
  last = { key, at: performance.now() };
  outbox.add({ turn, ...fields }, label);
  screen.closeMenus();
  screen.say("");
  screen.showWaiting();
  sync();
}

/** Sends all that waits, and resolves to whether the server now has everything. */
function sync() {
  clearTimeout(timer);
  sending ??= drain().then((done) => {
    sending = null;
    screen.showWaiting();
    if (done && outbox.taps.length) return sync();
    timer = setTimeout(() => document.hidden || sync(), done ? POLL_MS : RETRY_MS);
    return done;
  });
  return sending;
}

async function drain() {
  const sent = outbox.taps.slice(0, 100);
  const slow = setTimeout(() => sent.length && screen.setOffline(true), SLOW_MS);
  let answer;
  try {
    const json = { taps: sent.map((one) => one.tap), revision, turn };
    answer = await call(url, { method: "POST", json, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!answer) throw new Error("The answer was cut short.");
  } catch (error) {
    screen.setOffline(true);
    if (error.status === 401) screen.say("You were signed out. Your taps are kept: reload, and sign in.");
    else if (error.status && ![502, 503, 504].includes(error.status)) screen.say(error.message);
    return false;
  } finally {
    clearTimeout(slow);
  }
  if (answer.finished) return leave(answer.finished);
  outbox.remove(sent);
  screen.setOffline(false);
  if (answer.html) {
    revision = answer.revision;
    screen.show(answer.html);
    if (turn === null) remember(LAST_SCREEN, { draft, revision, html: answer.html });
  }
  if (answer.notices.length) screen.say(answer.notices.join(" "), answer.typed);
  return true;
}

function leave(game) {
  const left = outbox.standing().map(({ label }) => label);
  if (!left.length) location.replace(game);
  else screen.say(`This game was finished elsewhere, without: ${left.join(", ")}. Reload to see it, and add them with Edit.`);
  return false;
}

function tapSector(hex) {
  const name = hex.dataset.sector;
  if (name !== screen.here || outbox.taps.length) tap({ do: "act", text: `move ${name}` }, `move ${name}`);
}

root.addEventListener("click", ({ target }) => {
  const hex = target.closest("[data-sector]");
  const button = target.closest("button, a");
  if (hex) tapSector(hex);
  else if (target instanceof HTMLDialogElement) screen.closeMenus(); // the backdrop
  else if (!button) return;
  else if (button.dataset.menu) screen.openMenu(button.dataset.menu);
  else if ("close" in button.dataset) screen.closeMenus();
  else if ("back" in button.dataset) button.closest("dialog").close();
  else if (button.dataset.do) {
    const { do: what, text = "", index = 0 } = button.dataset;
    tap({ do: what, text, index: Number(index) }, what === "act" ? text : `${what} ${text}`.trim());
  }
});

root.addEventListener("keydown", (event) => {
  const hex = event.target.closest("[data-sector]");
  if (hex && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    tapSector(hex);
  }
});

root.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const what = form.dataset.do;
  if (what) {
    const fields = fieldsOf(form);
    tap({ do: what, ...fields }, [what === "act" ? fields.text : what, fields.card].filter(Boolean).join(" "));
    form.reset();
  } else if (await sync()) {
    // Finishing or discarding: only once the server has every tap.
    remember(LAST_SCREEN, null);
    form.submit();
  } else {
    screen.closeMenus();
    screen.say("That needs the connection. Everything is kept until it is back.");
  }
});

function fieldsOf(form) {
  const data = new FormData(form);
  const number = (text) => (text ? Number(text) : null);
  const changed = [...form.querySelectorAll("select[data-holds]")].filter((one) => !one.selectedOptions[0].defaultSelected);
  return {
    text: data.get("text") ?? "",
    card: data.get("card") ?? "",
    amount: number(data.get("amount")),
    scores: data.getAll("score").map(number),
    holds: Object.fromEntries(changed.map((one) => [one.dataset.holds, Number(one.value)])),
  };
}

addEventListener("online", sync);
document.addEventListener("visibilitychange", () => document.hidden || sync());
addEventListener("beforeunload", (event) => {
  if (!outbox.durable && outbox.taps.length) event.preventDefault();
});

// A page that came from the worker's copy is older than the last screen that was shown.
const kept = recall(LAST_SCREEN);
if (turn === null && kept?.draft === draft && kept.revision > revision) {
  revision = kept.revision;
  screen.show(kept.html);
}
screen.showWaiting();
sync();

// Browsers allow a worker only over HTTPS or on localhost. Without one the taps are still kept.
addEventListener("load", async () => {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.onmessage = () => (root.dataset.kept = "yes");
  await workers.register(root.dataset.worker).catch(() => {});
  const parts = performance.getEntriesByType("resource").map((one) => one.name);
  const files = parts.filter((name) => name.includes("/static/"));
  (await workers.ready).active.postMessage([location.origin + location.pathname, ...new Set(files)]);
});
