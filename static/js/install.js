// Browsers have no service workers on plain HTTP, and some refuse them in a private window. The table works without.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
