// The recorder: turns touches into taps, sends them, and shows the screen that the server answers.

import { call } from "../jobs.js";
import { say } from "../words.js";
import { counts } from "./bounce.js";
import { Outbox, recall, remember } from "./outbox.js";
import { Screen } from "./screen.js";
import "../awake.js";
import "./steppers.js";

const PATIENCE_MS = 8000;
const SLOW_MS = 1500;
const RETRY_MS = 2000;
const POLL_MS = 10000;
const OFFLINE = say("No connection.");
const LAST_SCREEN = "tortuga.screen.v1";

const root = document.querySelector("#recorder");
const { draft, url } = root.dataset;
const turn = root.dataset.turn ? Number(root.dataset.turn) : null;
const outbox = new Outbox(draft);
const screen = new Screen(root, outbox);

let revision = Number(root.dataset.revision);
let sending = null;
let timer;

function tap(fields, label) {
  outbox.add({ turn, ...screen.seen, ...fields }, label);
  screen.closeMenus();
  screen.notify("");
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
  const slow = setTimeout(() => sent.length && screen.setTrouble(OFFLINE), SLOW_MS);
  const patience = new AbortController();
  const late = setTimeout(() => patience.abort(), PATIENCE_MS);
  let answer;
  try {
    const json = { taps: sent.map((one) => one.tap), revision, turn };
    answer = await call(url, { method: "POST", json, signal: patience.signal });
    if (!answer) throw new Error("The answer was cut short.");
  } catch (error) {
    explain(error);
    return false;
  } finally {
    clearTimeout(slow);
    clearTimeout(late);
  }
  if (answer.finished) return leave(answer.finished);
  outbox.remove(sent);
  if (answer.html) {
    revision = answer.revision;
    screen.show(answer.html);
    if (turn === null) remember(LAST_SCREEN, { draft, revision, html: answer.html });
  }
  screen.setGone(false);
  screen.setTrouble("");
  if (answer.notices.length) screen.notify(answer.notices.join(" "), answer.typed);
  return true;
}

/** Only silence, or a proxy with no server behind it, is a lost connection. Taps are kept anyway. */
function explain({ status, code, message }) {
  if (!status || (code === "failed" && [502, 503, 504].includes(status))) return screen.setTrouble(OFFLINE);
  screen.setTrouble(status === 401 ? say("Signed out.") : say("Not being saved."));
  if (code === "no-such-draft") screen.setGone(true);
  else screen.notify(status === 401 ? say("You were signed out. Your taps are kept: reload, and sign in.") : message);
}

function leave(game) {
  const left = outbox.standing().map(({ label }) => label);
  if (!left.length) location.replace(game);
  else screen.notify(say("This game was finished elsewhere, without: {taps}. Reload to see it, and add them with Edit.", { taps: left.join(", ") }));
  screen.setTrouble(left.length ? say("Finished elsewhere.") : "");
  return false;
}

function tapSector(hex) {
  const name = hex.dataset.sector;
  if (name !== screen.here || outbox.taps.length) tap({ do: "act", text: `move ${name}` }, `move ${name}`);
}

/** The field beside a suggested name, if influence was typed into it. */
function amountFor(button) {
  const field = button.closest(".keys") && button.closest("dialog")?.querySelector(".amount");
  return field && (field.value || field.validity.badInput) ? field : null;
}

function tapScored({ dataset }, field) {
  const text = dataset.scored ?? dataset.text;
  if (field.reportValidity()) tap({ do: "act", text, amount: Number(field.value) }, `${text} +${field.value}`);
}

function touched({ target }) {
  const hex = target.closest("[data-sector]");
  const button = target.closest("button, a");
  if (hex) tapSector(hex);
  else if (target instanceof HTMLDialogElement) screen.closeMenus(); // the backdrop
  else if (!button) return;
  else if (amountFor(button)) tapScored(button, amountFor(button));
  else if (button.dataset.menu) screen.openMenu(button.dataset.menu);
  else if ("close" in button.dataset) screen.closeMenus();
  else if ("back" in button.dataset) button.closest("dialog").close();
  else if (button.dataset.do) {
    const { do: what, text = "", index = 0 } = button.dataset;
    tap({ do: what, text, index: Number(index) }, what === "act" ? text : `${what} ${text}`.trim());
  }
}
root.addEventListener("click", touched);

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
    // The line began as the screen's, and would wipe out even this phone's own later taps.
    if (what === "rewrite") fields.revision = screen.revision;
    tap({ do: what, ...fields }, [what === "act" ? fields.text : what, fields.card].filter(Boolean).join(" "));
    form.reset();
  } else if (await sync()) {
    // Finishing or discarding: only once the server has every tap.
    remember(LAST_SCREEN, null);
    form.submit();
  } else {
    screen.closeMenus();
    if (screen.trouble === OFFLINE) screen.notify(say("That needs the connection. Everything is kept until it is back."));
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

// These were made on the screen that the page came with, so they go before any other is shown.
const early = window.earlyTaps ?? [];
window.earlyTaps = null;
root.querySelector("#early").hidden = true;
for (const event of early.filter(counts)) {
  screen.closeMenus();
  touched(event);
}

// A page that came from the worker's copy is older than the last screen that was shown.
const kept = recall(LAST_SCREEN);
if (turn === null && kept?.draft === draft && kept.revision > revision) {
  revision = kept.revision;
  screen.show(kept.html);
}
screen.showWaiting();
if (location.hash === "#finish-again" && turn === null) {
  history.replaceState(null, "", location.pathname);
  screen.askAgainToFinish();
}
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
