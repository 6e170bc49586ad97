// The address's hash names the open screen, so Back and reload work. An open drawer follows the table.
// htmx fetches and swaps it, as templates/drawer.html says.
import { redraw } from "./drafts/drafts.js";
import "./drafts/swap.js";
import { announce } from "./frames.js";
import { loadStyles, onDemand } from "./on-demand.js";

const drawer = document.getElementById("drawer");
const ADDRESS = /^[a-z-]+(\/[\w~-][\w.~-]*)?(\?.*)?$/;
const pending = [];
const styled = onDemand(() => loadStyles("drawer-styles"));
let shown = "";
let isCurrent = false;

const address = () => location.hash.slice(1).replace(/\/$/, "") || "table";
const isDrawer = (name) => !["table", "talk", "map"].includes(name);
const screenOf = (name) => name.split("?")[0];
// What is inside a fold marked data-fetched is sent only while it is open.
const openFolds = () => [...drawer.querySelectorAll("[data-fetched][open]")].map((fold) => fold.dataset.fetched).join();
const foldsOf = (name) => sessionStorage.getItem(`folds ${screenOf(name)}`) ?? "";
const withFolds = (name) => (foldsOf(name) ? `${name}${name.includes("?") ? "&" : "?"}open=${foldsOf(name)}` : name);

function toTheTop() {
  for (const scroller of document.querySelectorAll(".middle, .board")) scroller.scrollTop = 0;
}

const load = () => htmx.trigger(drawer, "stale");

// Settles once all that has been asked for so far is drawn, or has failed.
export const drawerDrawn = () => pending.at(-1)?.done;

// The requests of what is inside the drawer bubble up to it too.
function onRequest(name, listener) {
  drawer.addEventListener(`htmx:${name}`, (event) => event.target === drawer && listener(event.detail.ctx, event));
}

onRequest("config:request", (ctx, event) => {
  ctx.wanted = address();
  if (!isDrawer(ctx.wanted) || !ADDRESS.test(ctx.wanted)) return event.preventDefault();
  ctx.request.action += withFolds(ctx.wanted);
  // Its styles come alongside, and are there before it is drawn.
  ctx.fetch = async (...request) => (await Promise.all([fetch(...request), styled().catch(reportError)]))[0];
  ctx.done = new Promise((resolve) => (ctx.finish = resolve));
  pending.push(ctx);
  isCurrent = false;
});

onRequest("before:swap", (ctx, event) => {
  // One that failed is fetched again when the table next changes, or the connection returns.
  if (ctx.wanted !== address() || ctx.swap === "none") return event.preventDefault();
  ctx.isFresh = screenOf(ctx.wanted) !== shown;
  drawer.dataset.showing = shown = screenOf(ctx.wanted);
  isCurrent = true;
  if (ctx.isFresh && !matchMedia("(pointer: coarse)").matches) return;
  // htmx would focus it again on every refresh.
  for (const each of event.detail.tasks[0].fragment.querySelectorAll("[autofocus]")) each.autofocus = false;
});

onRequest("after:swap", (ctx) => {
  if (ctx.isFresh) {
    toTheTop();
    drawer.querySelector("[data-sought]")?.scrollIntoView();
  }
  announce("drawn");
});

// It answers for those before it, which htmx dropped from its queue.
onRequest("finally:request", (ctx) => {
  for (const each of pending.splice(0, pending.indexOf(ctx) + 1)) each.finish();
});

function route() {
  announce("leaving");
  const name = address();
  const pane = isDrawer(name) ? "drawer" : name;
  if (pane !== document.body.dataset.pane || /[?&](page|before)=/.test(name)) toTheTop();
  document.body.dataset.pane = pane;
  for (const tab of document.querySelectorAll("[data-covers]")) {
    tab.ariaCurrent = tab.dataset.covers.split(" ").includes(name.split(/[/?]/)[0]) ? "page" : null;
  }
  if (screenOf(name) !== shown) {
    redraw(() => drawer.replaceChildren());
    drawer.dataset.showing = shown = "";
  }
  announce("routed");
}

addEventListener("hashchange", route);
addEventListener("DOMContentLoaded", () => {
  // htmx itself would wait a moment longer, and miss the first address.
  htmx.process(drawer);
  route();
});
document.addEventListener("table:updated", (event) => {
  const isSpared = isCurrent && event.detail.spared?.includes(shown.split("/")[0]) && !openFolds();
  if (event.detail.moved && !isSpared) load();
  drawer.querySelector("iframe")?.contentWindow.postMessage("resync", location.origin);
});

drawer.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.dataset.fetched || !target.isConnected || openFolds() === foldsOf(shown)) return;
    sessionStorage.setItem(`folds ${shown}`, openFolds());
    load();
  },
  true,
);

// A search is part of the address. This listens before htmx does.
drawer.addEventListener("input", ({ target }) => {
  if (!target.dataset.search) return;
  const fields = [...drawer.querySelectorAll("[data-search]")].map((field) => [field.dataset.search, field.value]);
  history.replaceState(null, "", `#${shown}?${new URLSearchParams(fields)}`);
});
