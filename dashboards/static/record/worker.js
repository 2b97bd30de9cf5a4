// Keeps a copy of the recorder's page, so that it opens again while the server cannot be reached.

const CACHE = "tortuga-record-v1";
const PATIENCE_MS = 5000;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// The page says what it is made of. Only the latest recording is kept.
self.addEventListener("message", (event) => event.waitUntil(keep(event.data, event.source)));

async function keep(urls, page) {
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(urls);
  } catch {
    return; // offline: the copy from before stays
  }
  for (const request of await cache.keys()) {
    if (!urls.includes(request.url)) await cache.delete(request);
  }
  page.postMessage("kept");
}

self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(freshOrKept(event.request));
});

async function freshOrKept(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  const fresh = fetch(request);
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  // A proxy answers 502 while the server behind it restarts.
  return Promise.race([fresh.then((answer) => (answer.status >= 500 ? kept : answer), () => kept), late]);
}
