// Shows the offline page when the server is out of reach, and answers for addresses that end in ?offline.
// It keeps nothing of a table, and leaves every other request to the browser. offline/sheets.js keeps the sheets.

const OFFLINE_CACHE = "offline page";
// Pages end in a slash. Downloads do not.
const OFFLINE_PAGES = /\/(print-[\w-]+)?$/;
const LOBBY_PATIENCE_MS = 10000;

const keptCopy = (address) => caches.match(address, { ignoreVary: true });
// What a proxy says when nothing answers behind it.
const isServerDown = ({ status }) => status >= 502 && status <= 530;

async function keepOfflinePage() {
  const cache = await caches.open(OFFLINE_CACHE);
  const wanted = [self.offlinePage, ...self.offlineFiles].map((path) => new URL(`${path}?offline`, location).href);
  await cache.addAll(wanted);
  for (const each of await cache.keys()) if (!wanted.includes(each.url)) await cache.delete(each);
}

async function pageOrStandIn(request, path) {
  const standIn = async () => (await keptCopy(`${path}?offline`)) ?? keptCopy(`${self.offlinePage}?offline`);
  const asked = fetch(request).then(
    async (response) => (isServerDown(response) && (await standIn())) || response,
    async () => (await standIn()) ?? Response.error(),
  );
  if (path !== "/") return asked;
  // The app starts at the lobby, and a weak signal can hang for minutes. A table is given as long as it takes.
  const late = new Promise((resolve) => setTimeout(resolve, LOBBY_PATIENCE_MS));
  return Promise.race([asked, late.then(async () => (await standIn()) ?? asked)]);
}

self.addEventListener("install", (event) => event.waitUntil(keepOfflinePage().then(() => self.skipWaiting())));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (search === "?offline") event.respondWith(keptCopy(request.url).then((kept) => kept ?? fetch(request)));
  else if (request.destination === "document" && OFFLINE_PAGES.test(pathname)) {
    event.respondWith(pageOrStandIn(request, pathname));
  }
});
