// Runs the rehearsal whose drawer is open, and draws each chart as it comes. Hanging up is what cancels it.

let running = null;
const begun = new WeakSet();

async function* reports(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read; !(read = await reader.read()).done; ) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest) yield JSON.parse(rest);
}

async function rehearse(section) {
  running?.control.abort();
  const run = (running = { section, control: new AbortController() });
  const [form, chart, error, status, stop, again] = ["form", ".chart", ".error", "[role=status]", "[data-stop]", "[data-again]"].map(
    (selector) => section.querySelector(selector),
  );
  const show = (words, busy) => {
    const focused = [stop, again].includes(document.activeElement);
    [status.textContent, stop.hidden, again.hidden] = [words, !busy, busy];
    if (focused) (busy ? stop : again).focus();
  };
  show("Rehearsing…", true);
  error.hidden = true;
  chart.classList.add("stale");
  let failure = "";
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form), signal: run.control.signal });
    for await (const report of reports(response)) {
      if (report.error) failure = report.error;
      else {
        htmx.swap({ text: report.chart, target: chart, sourceElement: chart, swap: "innerMorph" });
        chart.classList.remove("stale");
      }
    }
  } catch {
    if (!run.control.signal.aborted) failure = "The rehearsal did not get through. Run it again.";
  }
  if (running !== run) return;
  [error.textContent, error.hidden] = [failure, !failure];
  show(failure || run.control.signal.aborted ? "Stopped" : "Finished", false);
}

document.addEventListener("table:drawn", () => {
  const section = document.getElementById("rehearsal");
  if (!section || begun.has(section)) return;
  begun.add(section);
  section.addEventListener("change", () => rehearse(section));
  section.addEventListener("submit", (event) => {
    event.preventDefault();
    rehearse(section);
  });
  section.querySelector("[data-stop]").addEventListener("click", () => running.control.abort());
  rehearse(section);
});

document.addEventListener("table:routed", () => running?.section.isConnected || running?.control.abort());
