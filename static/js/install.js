// Registers the service worker, and loads what keeps sheets once there is one to keep.

const sheets = () => import("./offline/sheets.js");
// Browsers have no service workers on plain HTTP, and some refuse them in a private window. The table works without.
const unheeded = () => {};

function keepOpenSheet() {
  if (document.querySelector("[data-keeps]")) sheets().then((module) => module.keepOpen(), unheeded);
}

async function start() {
  keepOpenSheet();
  await navigator.serviceWorker.register("/service-worker.js");
  if ((await caches.keys()).some((name) => name.startsWith("sheet "))) await (await sheets()).refreshAll();
}

if (navigator.serviceWorker) {
  addEventListener("load", () => start().catch(unheeded));
  document.addEventListener("table:drawn", keepOpenSheet);
}
