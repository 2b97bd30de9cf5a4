// Keeps the address on the position. It adds nothing to the history, so Back leaves the replay.

// Safari refuses more than 100 changes of the history in 30 seconds.
const WINDOW_MS = 30_000;
const MOST_WRITES = 60;
const SETTLE_MS = 900;

let writes = [];
let waiting;

export function addressOf({ turn, action }, view = new URLSearchParams(location.search).get("view")) {
  return `?${new URLSearchParams({ turn, ...(action && { action }), ...(view && { view }) })}`;
}

export function writeAddress(place) {
  const now = performance.now();
  const write = () => history.replaceState(null, "", addressOf(place));
  clearTimeout(waiting);
  writes = writes.filter((time) => now - time < WINDOW_MS);
  if (writes.length < MOST_WRITES) {
    writes.push(now);
    write();
  } else {
    waiting = setTimeout(write, SETTLE_MS);
  }
}
