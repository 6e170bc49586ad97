// The log follows its newest line, unless the reader has scrolled back. Its oldest lines make way, and can be
// fetched again.
import { announce } from "./frames.js";
import { fold } from "./log-folds.js";
import "./times.js";

const MOST_LINES = 200;
// So that a log which is left scrolled back does not grow for ever.
const MOST_UNFOLLOWED_UPDATES = 500;
const log = () => document.getElementById("log");
const newestLine = () => document.getElementById("lines").lastElementChild;
// For the earlier lines, which come with no update.
const fetched = new MutationObserver(fold);
let newest = null;
let following = true;
let unfollowed = 0;
let isDue = false;

// Scrolling lays the page out, so it waits for the frame that would do that anyway.
function follow() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    log().scrollTop = log().scrollHeight;
  });
}

function trim() {
  const lines = [...log().querySelectorAll(".line")];
  if (lines.length <= MOST_LINES) return;
  for (const each of [...lines.slice(0, -MOST_LINES), ...log().querySelectorAll(".earlier")]) each.remove();
  const oldest = lines.at(-MOST_LINES);
  const markup = document.getElementById("earlier-button").innerHTML;
  oldest.insertAdjacentHTML("beforebegin", markup.replaceAll("LINE", oldest.id.replace("line-", "")));
  htmx.process(oldest.previousElementSibling);
}

function offerEdits() {
  for (const link of document.querySelectorAll(`[data-author="${document.body.dataset.me}"][hidden]`)) {
    link.hidden = false;
  }
}

function linesAfter(line) {
  const lines = [...document.getElementById("lines").children];
  return lines.slice(lines.findLastIndex((each) => each.id === line?.id) + 1);
}

document.addEventListener("table:updating", () => {
  following = isDue || log().scrollHeight - log().scrollTop - log().clientHeight < 60;
  newest = newestLine();
});
document.addEventListener("table:updated", ({ detail }) => {
  // What a snapshot brings is old news.
  if (!detail.isSnapshot) announce("logged", linesAfter(newest));
  if (following || ++unfollowed >= MOST_UNFOLLOWED_UPDATES) {
    unfollowed = 0;
    trim();
    follow();
  }
  fold();
  fetched.takeRecords();
});
fetched.observe(document.getElementById("lines"), { childList: true });
document.addEventListener("table:routed", follow);
addEventListener("resize", follow);
// A fold that opens in an alert takes its room from the log.
document.addEventListener("toggle", ({ target }) => target.closest("#alerts") && follow(), true);
for (const name of ["table:updated", "table:drawn", "htmx:after:swap"]) document.addEventListener(name, offerEdits);
offerEdits();
fold();
follow();
