// Keeps the page in step with the seat's numbered frames. On any gap it fetches a snapshot.
import { redraw } from "./drafts/drafts.js";

const page = document.body;
let number = Number(page.dataset.frame);
let epoch = page.dataset.epoch;
let early = [];
let fetching = null;

export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));

// A reload would cancel a form on its way out, such as the one that has just deleted the campaign.
let submitted = -Infinity;
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.method === "post") submitted = performance.now();
});

export function reload() {
  if (performance.now() - submitted > 10000) location.reload();
}

function show(frame, isSnapshot = false) {
  announce("updating");
  // With no transitions or delays, htmx has changed the page by the time this call returns.
  if (frame.content) redraw(() => htmx.swap({ text: frame.content, target: page, sourceElement: page, swap: "none" }));
  page.dataset.frame = number = frame.n;
  epoch = frame.epoch;
  announce("updated", { moved: frame.moved ?? true, spared: frame.spared ?? [], isSnapshot });
}

// The log lines that a frame will add, if it is the next to be shown.
export function linesIn({ content = "", ...frame }) {
  const start = content.lastIndexOf('<hx-partial hx-target="#lines"');
  if (start < 0 || fetching || frame.epoch !== epoch || frame.n !== number + 1) return [];
  const parsed = Object.assign(document.createElement("template"), { innerHTML: content.slice(start) });
  return [...parsed.content.firstElementChild.children];
}

export function take(frame) {
  if (fetching) early.push(frame);
  else if (frame.epoch !== epoch || frame.beat > number) resync();
  else if (frame.n === number + 1) {
    show(frame);
    for (const next of early.splice(0)) take(next);
  } else if (frame.n > number) {
    // When two people click at once, one's own frame can overtake the other's by a moment.
    early.push(frame);
    setTimeout(() => early.includes(frame) && resync(), 150);
  }
}

export const resync = () => (fetching ??= fetchSnapshot());
export const snapshotShown = async () => fetching;

// Says whether the table answered.
async function fetchSnapshot() {
  let answered = false;
  try {
    const response = await fetch(`snapshot${location.search}`, { signal: AbortSignal.timeout(10000) });
    if (response.status === 404) reload();
    answered = response.ok;
    if (answered) show(await response.json(), true);
  } catch {
    // The next heartbeat shows the gap again.
    early = [];
  }
  fetching = null;
  for (const frame of early.splice(0)) if (frame.epoch === epoch) take(frame);
  return answered;
}
