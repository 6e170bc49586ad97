// The card that says what was missed, and the mark in the log where that begins.
import { announce } from "./frames.js";
import { addStyles } from "./on-demand.js";

const MOST_PAGES = 30;
const talk = document.querySelector(".talk");
const log = () => document.getElementById("log");
const card = () => document.getElementById("coming-back");
const mark = Object.assign(document.createElement("li"), {
  className: "unread-mark",
  textContent: "New since you were last here",
});
const phone = matchMedia("(max-width: 899.98px)");
const nextFrame = () => new Promise(requestAnimationFrame);
let styled;
let first = "";
let unread = 0;
// Whether the log is still to be kept at the mark, against whatever would scroll it to its end.
let isHeld = false;

const firstLine = () => document.getElementById(`line-${first}`);
const lacksLines = () => !firstLine() && log().querySelectorAll(".line").length < unread;
const logIsOpen = () => !phone.matches || document.body.dataset.pane === "talk";

async function fetchBackToFirst() {
  for (let pages = 0; pages < MOST_PAGES && lacksLines(); pages++) {
    const earlier = log().querySelector(".earlier");
    if (!earlier) return;
    const response = await fetch(earlier.firstElementChild.getAttribute("hx-get"));
    if (!response.ok) return;
    const html = await response.text();
    // A snapshot may have drawn the log afresh meanwhile.
    if (earlier.isConnected) earlier.outerHTML = html;
  }
}

async function openAtMark() {
  if (!isHeld || !logIsOpen()) return;
  await fetchBackToFirst().catch(() => {});
  const earlier = log().querySelector(".earlier");
  if (earlier) htmx.process(earlier);
  // A page that has just woken may not have the line yet. The update that brings it tries again.
  const line = lacksLines() && earlier ? log().querySelector(".line") : firstLine();
  if (!line) return;
  line.before(mark);
  announce("drawn");
  // The log scrolls to its end in the next frame.
  await nextFrame();
  if (isHeld) log().scrollTop = mark.offsetTop - 4;
}

function dismiss() {
  card()?.remove();
  delete talk.dataset.withCard;
}

export async function show(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  styled ??= addStyles(fresh.dataset.styles).catch(() => {});
  await styled;
  dismiss();
  talk.prepend(fresh);
  talk.dataset.withCard = "";
  announce("drawn");
  if (!fresh.dataset.first) return;
  first = fresh.dataset.first;
  unread = Number(fresh.dataset.unread);
  mark.remove();
  isHeld = true;
  await openAtMark();
}

talk.addEventListener("click", ({ target }) => {
  if (target.closest("#coming-back [data-dismiss]")) {
    // A phone has yet to show the mark.
    isHeld &&= !logIsOpen();
    dismiss();
  }
  if (!target.closest("#coming-back [data-read]")) return;
  isHeld = true;
  card().dataset.reading = "";
  if (logIsOpen()) openAtMark().then(() => log().focus({ preventScroll: true }));
  else location.hash = "talk";
});

function letReaderScroll({ target }) {
  if (target.closest("#log")) isHeld = false;
}

for (const name of ["wheel", "touchmove", "keydown", "pointerdown"]) {
  talk.addEventListener(name, letReaderScroll, { passive: true });
}
document.addEventListener("table:routed", openAtMark);
document.addEventListener("table:updated", ({ detail }) => {
  // Its line has made way for newer ones.
  if (!mark.nextElementSibling?.matches(".line")) mark.remove();
  if (detail.isSnapshot || !mark.isConnected) openAtMark();
});
// On a phone it lies over the actions, so it makes way for whoever has begun to choose one.
for (const name of ["table:pointed", "change"]) {
  document.addEventListener(name, () => logIsOpen() || dismiss());
}
// Whoever acts has caught up, and wants to see what comes of it.
document.addEventListener("table:done", () => {
  if (card() || isHeld) log().scrollTop = log().scrollHeight;
  isHeld = false;
  dismiss();
});
