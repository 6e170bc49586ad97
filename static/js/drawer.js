// The address's hash names the open screen, so Back and reload work. An open drawer follows the table.
import { announce } from "./frames.js";

const drawer = document.getElementById("drawer");
const GONE = '<p class="empty">That is no longer here. <a href="#table">Back to the table</a>.</p>';
let shown = "";
let loading = false;
let again = false;

const address = () => location.hash.slice(1).replace(/\/$/, "") || "table";
const isDrawer = (name) => !["table", "talk", "map"].includes(name);
const screenOf = (name) => name.split("?")[0];

function toTheTop() {
  for (const scroller of document.querySelectorAll(".middle, .board")) scroller.scrollTop = 0;
}

async function load() {
  const wanted = address();
  if (!isDrawer(wanted) || !/^[a-z-]+(\/[\w~-][\w.~-]*)?(\?.*)?$/.test(wanted)) return;
  if (loading) return void (again = true);
  loading = true;
  try {
    const response = await fetch(`drawer/${wanted}`, { signal: AbortSignal.timeout(10000) });
    const text = response.ok ? await response.text() : GONE;
    if (wanted === address() && response.status < 500) place(wanted, text);
  } catch {
    // It is loaded again when the table next changes, or the connection returns.
  }
  loading = false;
  if (again) {
    again = false;
    load();
  }
}

function place(name, text) {
  const fresh = screenOf(name) !== shown;
  shown = screenOf(name);
  if (fresh) drawer.replaceChildren();
  // htmx would focus it again on every refresh.
  if (!fresh || matchMedia("(pointer: coarse)").matches) text = text.replaceAll(" autofocus>", ">");
  htmx.swap({ text, target: drawer, sourceElement: drawer, swap: "innerMorph" });
  drawer.dataset.showing = shown;
  if (fresh) {
    toTheTop();
    drawer.querySelector("[data-sought]")?.scrollIntoView();
  }
  announce("drawn");
}

function route() {
  const name = address();
  const pane = isDrawer(name) ? "drawer" : name;
  if (pane !== document.body.dataset.pane) toTheTop();
  document.body.dataset.pane = pane;
  for (const tab of document.querySelectorAll("[data-covers]")) {
    tab.ariaCurrent = tab.dataset.covers.split(" ").includes(name.split(/[/?]/)[0]) ? "page" : null;
  }
  if (screenOf(name) !== shown) {
    drawer.replaceChildren();
    drawer.dataset.showing = shown = "";
  }
  announce("routed");
  load();
}

addEventListener("hashchange", route);
addEventListener("DOMContentLoaded", route);
document.addEventListener("htmx:after:ws:connection", () => shown || load());
document.addEventListener("table:updated", (event) => {
  if (event.detail.moved) load();
  drawer.querySelector("iframe")?.contentWindow.postMessage("resync", location.origin);
});

// An update passes over the field that has the focus, so that field catches up when it is left.
let passedOver = null;
document.addEventListener("table:drawn", () => (passedOver = document.activeElement));
drawer.addEventListener("focusout", ({ target }) => {
  if (target === passedOver && target.matches("input, textarea") && !("onChange" in (target.form?.dataset ?? {}))) load();
});

drawer.addEventListener("input", ({ target }) => {
  if (!target.dataset.search) return;
  const fields = [...drawer.querySelectorAll("[data-search]")].map((field) => [field.dataset.search, field.value]);
  history.replaceState(null, "", `#${shown}?${new URLSearchParams(fields)}`);
  load();
});
