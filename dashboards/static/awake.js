// Keeps the screen on while the page shows. Browsers allow that only over HTTPS and on localhost.

let lock = null;

async function stayAwake() {
  if (lock || document.hidden || !("wakeLock" in navigator)) return;
  lock = navigator.wakeLock.request("screen");
  try {
    (await lock).addEventListener("release", () => (lock = null));
  } catch {
    lock = null; // a low battery, or a browser that wants a tap first
  }
}

// The lock is lost whenever the page is hidden.
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake);
stayAwake();
