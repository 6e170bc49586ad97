// Keeps the printable copy of each sheet that is opened, with its styles and portrait, in a cache of its own.
// worker/offline.js answers from those caches, and list.js lists them.

const PREFIX = "sheet ";
const MOST_KEPT = 30;
// Blows come in flurries, and the table's own requests go first.
const OPEN_PAUSE_MS = 500;
const CHANGED_PAUSE_MS = 15000;
const LINKS = "link[rel=stylesheet], link[rel=icon], img, use";
// By a sheet's path: what the page last showed of it, and when it is next saved.
const seen = new Map();
const timers = new Map();
let queue = Promise.resolve();

const keptPaths = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));

function savedNotice(page) {
  const [notice, time, link] = ["p", "time", "a"].map((tag) => page.createElement(tag));
  time.dateTime = new Date().toISOString();
  time.textContent = new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  Object.assign(link, { href: "/offline/", textContent: "All sheets on this device" });
  notice.id = "saved";
  notice.append("A copy, saved ", time, ". ", link);
  return notice;
}

// Makes the page need nothing but the files that it gives, which are marked for the worker.
function detach(page, base) {
  for (const each of page.querySelectorAll("script, link[rel=manifest], link[rel=apple-touch-icon]")) each.remove();
  page.body.prepend(savedNotice(page));
  return [...page.querySelectorAll(LINKS)].map((each) => {
    const name = each.localName === "img" ? "src" : "href";
    const address = Object.assign(new URL(each.getAttribute(name), base), { search: "?offline" });
    each.setAttribute(name, address);
    return address.href.split("#")[0];
  });
}

async function keepFile(cache, address) {
  // A file's name changes when it does.
  if (await cache.match(address, { ignoreVary: true })) return;
  const file = await fetch(address.replace("?offline", ""));
  if (file.ok) await cache.put(address, file);
}

async function save(path, isNew) {
  if (!isNew && !(await caches.has(PREFIX + path))) return;
  // Opened first: if someone signs out meanwhile, what follows goes into a cache that is already gone.
  const cache = await caches.open(PREFIX + path);
  const answer = await fetch(path, { redirect: "manual", signal: AbortSignal.timeout(20000) });
  if (answer.type === "opaqueredirect" || [403, 404].includes(answer.status)) return caches.delete(PREFIX + path);
  if (!answer.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const [address, files] = [`${answer.url}?offline`, detach(page, answer.url)];
  await Promise.all([...new Set(files)].map((each) => keepFile(cache, each)));
  const headers = ["Content-Type", "Content-Security-Policy"].map((name) => [name, answer.headers.get(name)]);
  await cache.put(address, new Response(`<!doctype html>${page.documentElement.outerHTML}`, { headers }));
  for (const each of await cache.keys()) if (![address, ...files].includes(each.url)) await cache.delete(each);
  for (const oldest of (await keptPaths()).slice(0, -MOST_KEPT)) await caches.delete(PREFIX + oldest);
}

// One at a time. Offline, or with the storage full, the copy stays as it was.
function saveInTurn(path, isNew = false) {
  clearTimeout(timers.get(path));
  timers.delete(path);
  queue = queue.then(() => save(path, isNew)).catch(() => seen.delete(path));
}

function saveSoon(path, pause, isNew) {
  clearTimeout(timers.get(path));
  timers.set(path, setTimeout(saveInTurn, pause, path, isNew));
}

export function keepOpen() {
  const sheet = document.querySelector("[data-keeps]");
  const path = sheet && new URL(sheet.dataset.keeps, location).pathname;
  if (!sheet || seen.get(path) === sheet.textContent) return;
  seen.set(path, sheet.textContent);
  saveSoon(path, OPEN_PAUSE_MS, true);
}

// This also removes those that are no longer this browser's to read.
export async function refreshAll() {
  for (const path of await keptPaths()) if (!timers.has(path)) saveInTurn(path);
}

// A sheet changes while it is shut too. A GM has many, and every step would fetch them all.
document.addEventListener("table:updated", async ({ detail }) => {
  if (!detail.moved) return;
  const pause = CHANGED_PAUSE_MS * (document.body.classList.contains("gm") ? 8 : 1);
  for (const path of await keptPaths()) {
    if (path.startsWith(location.pathname) && !timers.has(path)) saveSoon(path, pause, false);
  }
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) for (const path of [...timers.keys()]) saveInTurn(path, seen.has(path));
});
