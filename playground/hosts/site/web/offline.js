// The service worker, which keeps one release whole. The builder puts RELEASE, its files and pages, in front.
/* global RELEASE */

// A slow network should not hold up a visitor who has all that is needed.
const PATIENCE_MS = 1000;
const root = registration.scope, openCache = () => caches.open(`svm-playground ${root}`);
const FILES = RELEASE.files.map((path) => root + path);

// A file's name changes with its content, so what is there already is right. The older release stays till all is in.
addEventListener("install", (event) =>
  event.waitUntil((async () => {
    const cache = await openCache(), held = (await cache.keys()).map(({ url }) => url);
    await cache.addAll(FILES.filter((url) => !held.includes(url)));
    await skipWaiting();
  })()));

addEventListener("activate", (event) =>
  event.waitUntil((async () => {
    const cache = await openCache();
    for (const request of await cache.keys()) if (!FILES.includes(request.url)) await cache.delete(request);
    await clients.claim();
  })()));

addEventListener("fetch", (event) => {
  const { request } = event, path = request.url.split(/[?#]/)[0].slice(root.length);
  const copy = request.mode === "navigate" && RELEASE.pages[path.replace(/\/?(index\.html)?$/, "")];
  if (typeof copy === "string") event.respondWith(newestPage(request, root + copy));
  else if (request.url.startsWith(`${root}assets/`)) event.respondWith(keptOrFetched(request));
});

/** A lecturer's new link may need the new release, so the host is asked first. */
async function newestPage(request, copy) {
  const asked = fetch(request, { cache: "no-cache" }), kept = await (await openCache()).match(copy);
  if (!kept) return asked;
  const late = new Promise((done) => setTimeout(done, PATIENCE_MS));
  const reply = await Promise.race([asked, late]).catch(() => null);
  return reply?.ok || reply?.type === "opaqueredirect" ? reply : kept;
}

async function keptOrFetched(request) {
  return await (await openCache()).match(request, { ignoreVary: true }) ?? fetch(request);
}
