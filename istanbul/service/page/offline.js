// A service worker that keeps the page's own files, so that it opens without the service.
// Browsers run one only over HTTPS and on localhost.

const worker = /** @type {any} */ (self);
const opened = () => caches.open("page");

worker.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(opened().then((cache) => cache.addAll(event.data))),
);

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (new URL(event.request.url).pathname.includes("/api/")) return;
  const kept = async () => (await caches.match(event.request)) ?? Response.error();
  event.respondWith(fetch(event.request).catch(kept));
});
