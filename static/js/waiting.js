// The GM's screen for nudges and deadlines.

// The box holds a time in the GM's zone, which only the browser knows.
document.addEventListener("table:sending", ({ detail: { form, command } }) => {
  const at = new Date(command.at);
  if (form.id === "deadline" && !Number.isNaN(at.getTime())) command.at = at.toISOString();
});

// A nudge bars its button for a while, and changes nothing else that would have the drawer fetched again.
const NUDGES_APART_MS = 10 * 60 * 1000;
const drawer = document.getElementById("drawer");
const refresh = () => drawer.dataset.showing === "waiting" && htmx.trigger(drawer, "stale");

document.addEventListener("table:logged", ({ detail: lines }) => {
  if (!lines.some((line) => line.matches(".nudge"))) return;
  refresh();
  setTimeout(refresh, NUDGES_APART_MS);
});
