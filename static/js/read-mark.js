// Tells the server how far the log has been read, and asks what was missed. Only a page that is in view reads.
import { announce } from "./frames.js";

const REPORT_MS = 30000;
// A glance at another window is no absence.
const AWAY_MS = 5 * 60 * 1000;
const SEEN = `seen by ${document.body.dataset.me}`;
let hasCaughtUp = false;
let isAsking = false;
let leftAt = 0;
let reported = null;
let timer = null;

function report() {
  clearTimeout(timer);
  timer = null;
  const line = sessionStorage.getItem(SEEN);
  if (line === reported) return;
  reported = line;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ line, csrfmiddlewaretoken });
  fetch("read", { method: "POST", body, keepalive: true }).catch(() => (reported = null));
}

async function showCard(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.status);
  const html = await response.text();
  if (html) await (await import("./coming-back.js")).show(html);
}

async function read() {
  if (document.hidden || isAsking) return;
  const isArriving = !hasCaughtUp;
  if (isArriving) {
    isAsking = true;
    // If this fails, nothing is marked, and the next update asks again.
    await showCard(`missed?seen=${sessionStorage.getItem(SEEN) ?? ""}`).then(
      () => (hasCaughtUp = true),
      () => {},
    );
    isAsking = false;
    if (!hasCaughtUp) return;
  }
  const newest = document.getElementById("lines").lastElementChild;
  sessionStorage.setItem(SEEN, newest?.id.replace("line-", "") ?? "");
  if (isArriving) report();
  else timer ??= setTimeout(report, REPORT_MS);
}

function leave() {
  leftAt = Date.now();
  if (hasCaughtUp) report();
}

function comeBack() {
  if (Date.now() - leftAt > AWAY_MS) hasCaughtUp = false;
  read();
}

function noticeNudge({ detail: lines }) {
  if (document.body.classList.contains("gm") || !lines.some((line) => line.matches(".nudge"))) return;
  announce("chime", "turn");
  showCard("nudged").catch(() => {});
}

if (!("watching" in document.body.dataset)) {
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : comeBack()));
  addEventListener("pagehide", leave);
  document.addEventListener("table:updated", read);
  document.addEventListener("table:logged", noticeNudge);
  read();
}
