// The server writes a <time> in UTC, and this puts it in the reader's zone. With data-day, it is only a date.
const format = (options) => new Intl.DateTimeFormat(undefined, options).format;
const HOUR = { hour: "numeric", minute: "2-digit" };
const hour = format(HOUR);
const dayAndHour = format({ day: "numeric", month: "short", ...HOUR });
const day = format({ dateStyle: "medium" });
const whole = format({ dateStyle: "medium", timeStyle: "short" });
let shownOn = "";

function wordsFor(at, now) {
  if (at.toDateString() === now.toDateString()) return hour(at);
  return at.getFullYear() === now.getFullYear() ? dayAndHour(at) : whole(at);
}

function showTimes() {
  const now = new Date();
  const isNewDay = shownOn !== now.toDateString();
  shownOn = now.toDateString();
  for (const time of document.querySelectorAll("time[datetime]")) {
    if (!isNewDay && !time.textContent.endsWith("UTC")) continue;
    const at = new Date(time.dateTime);
    time.textContent = "day" in time.dataset ? day(at) : wordsFor(at, now);
  }
  // The recap is text to be copied, with the date at the end of its first line.
  for (const box of document.querySelectorAll("[data-dated]")) {
    const date = day(new Date(box.dataset.dated));
    const dated = box.defaultValue.replace(/^(.*)\d{4}-\d\d-\d\d\n/, (_, title) => `${title}${date}\n`);
    if (box.defaultValue !== dated) box.defaultValue = dated;
  }
}

for (const name of ["table:updated", "table:drawn", "htmx:after:swap", "visibilitychange"]) {
  document.addEventListener(name, showTimes);
}
showTimes();
