// Keeps the address on the position.

// Steps this close together share one history entry, so Back returns to where the eye rested.
const BURST_MS = 800;
// Safari refuses more than 100 changes of the history in 30 seconds.
const WINDOW_MS = 30_000;
const MOST_WRITES = 60;
const SETTLE_MS = 900;

let lastStep = -Infinity;
let writes = [];
let waiting;
let pushDue = false;

export function readAddress() {
  const query = new URLSearchParams(location.search);
  const number = (name) => (query.get(name) ? Number(query.get(name)) : null);
  return { turn: number("turn"), action: number("action") };
}

export function addressOf({ turn, action }, view = new URLSearchParams(location.search).get("view")) {
  return `?${new URLSearchParams({ turn, ...(action && { action }), ...(view && { view }) })}`;
}

/** `how` is `jump`, `step` or `play`. */
export function writeAddress(place, how) {
  const now = performance.now();
  pushDue ||= how === "jump" || (how === "step" && now - lastStep > BURST_MS);
  lastStep = how === "step" ? now : -Infinity;
  const write = () => {
    history[pushDue ? "pushState" : "replaceState"](null, "", addressOf(place));
    pushDue = false;
  };
  clearTimeout(waiting);
  writes = writes.filter((time) => now - time < WINDOW_MS);
  if (writes.length < MOST_WRITES) {
    writes.push(now);
    write();
  } else {
    waiting = setTimeout(write, SETTLE_MS);
  }
}

addEventListener("popstate", () => {
  clearTimeout(waiting);
  pushDue = false;
  lastStep = -Infinity;
});
