// The log tells the story first. A finished round folds its bookkeeping away, and only the newest roll shows its working.

// By line, what the reader has opened or shut. It is kept here, since a snapshot draws the lines afresh.
const chosen = new Map();

function setOpen(button, isOpen) {
  if (button.getAttribute("aria-expanded") !== String(isOpen)) button.setAttribute("aria-expanded", isOpen);
}

function setHidden(element, isHidden) {
  if (element.hidden !== isHidden) element.hidden = isHidden;
}

// Each is a heading and its lines. The first has no heading, if that has scrolled off the top.
function rounds() {
  const found = [{ heading: null, lines: [] }];
  for (const line of document.getElementById("lines").children) {
    if (line.classList.contains("round")) found.push({ heading: line, lines: [] });
    else found.at(-1).lines.push(line);
  }
  return found;
}

function foldRound({ heading, lines }, isOver) {
  const routine = lines.filter((line) => line.classList.contains("bookkeeping"));
  const isOpen = !heading || !isOver || Boolean(chosen.get(heading.id));
  for (const line of lines) setHidden(line, !isOpen && line.classList.contains("bookkeeping"));
  if (!heading) return;
  const button = heading.querySelector(".fold");
  const words = isOpen ? "Fewer" : `${routine.length} more`;
  setHidden(button, !isOver || !routine.length);
  setOpen(button, isOpen);
  if (button.textContent !== words) button.textContent = words;
}

const LONG_GAP = 20 * 60 * 1000;

// A line shows its times if either has moved on since the last that did, or if the reader has opened it.
function markLater() {
  let last = null;
  for (const when of document.querySelectorAll("#lines > :not([hidden]) > .when")) {
    const now = { real: Date.parse(when.firstChild.dateTime), game: when.children[1]?.textContent };
    const isLater = !last || now.game !== last.game || now.real - last.real > LONG_GAP;
    when.parentElement.classList.toggle("later", isLater || Boolean(chosen.get(when.parentElement.id)));
    if (isLater) last = now;
  }
}

export function fold() {
  const all = rounds();
  // Time can pass in the same step as something is noted, so a round is over only when a later one has lines.
  const current = all.findLastIndex((round) => round.lines.length);
  for (const [place, round] of all.entries()) foldRound(round, place < current);
  const rolls = [...document.querySelectorAll("#lines .faces")];
  for (const roll of rolls) setOpen(roll, chosen.get(roll.parentElement.id) ?? roll === rolls.at(-1));
  markLater();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#lines :is(.faces, .fold)");
  if (!button) return;
  chosen.set(button.parentElement.id, button.getAttribute("aria-expanded") !== "true");
  fold();
});
