// The address's hash names the open screen, so Back and reload work. An open drawer follows the table.
import { redraw } from "./drafts/drafts.js";
import { announce } from "./frames.js";

const drawer = document.getElementById("drawer");
const GONE = '<p class="empty">That is no longer here. <a href="#table">Back to the table</a>.</p>';
let shown = "";
let loading = null;
let again = null;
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

async function fetchDrawer() {
  const wanted = address();
  if (!isDrawer(wanted) || !/^[a-z-]+(\/[\w~-][\w.~-]*)?(\?.*)?$/.test(wanted)) return;
  isCurrent = false;
  try {
    const response = await fetch(`drawer/${withFolds(wanted)}`, { signal: AbortSignal.timeout(10000) });
    const text = response.ok ? await response.text() : GONE;
    if (wanted === address() && response.status < 500) place(wanted, text);
  } catch {
    // It is loaded again when the table next changes, or the connection returns.
  }
}

// One fetch at a time, and one more for all that happens meanwhile.
function load() {
  if (!loading) return (loading = fetchDrawer().finally(() => (loading = null)));
  return (again ??= loading.then(() => {
    again = null;
    return load();
  }));
}

export const drawerDrawn = () => again ?? loading;

function place(name, text) {
  const fresh = screenOf(name) !== shown;
  shown = screenOf(name);
  isCurrent = true;
  // htmx would focus it again on every refresh.
  if (!fresh || matchMedia("(pointer: coarse)").matches) text = text.replaceAll(" autofocus>", ">");
  redraw(() => {
    if (fresh) drawer.replaceChildren();
    htmx.swap({ text, target: drawer, sourceElement: drawer, swap: "innerMorph" });
    drawer.dataset.showing = shown;
  });
  if (fresh) {
    toTheTop();
    drawer.querySelector("[data-sought]")?.scrollIntoView();
  }
  announce("drawn");
}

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
  load();
}

addEventListener("hashchange", route);
addEventListener("DOMContentLoaded", route);
document.addEventListener("htmx:after:ws:connection", load);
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

drawer.addEventListener("input", ({ target }) => {
  if (!target.dataset.search) return;
  const fields = [...drawer.querySelectorAll("[data-search]")].map((field) => [field.dataset.search, field.value]);
  history.replaceState(null, "", `#${shown}?${new URLSearchParams(fields)}`);
  load();
});
