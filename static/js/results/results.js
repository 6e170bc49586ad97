// Shows each new log line where people look: its dice and its damage on the target. Both are copied from the line.
import { rectOf } from "../creatures.js";
import { soundOf } from "../sound.js";

const SHOWN_MS = 2600;
const BETWEEN_MS = 160;
const MOST_BEATS = 8;
const MOST_CALLOUTS = 24;
// With more targets than this, there is no room for sentences.
const MOST_CAPTIONS = 2;
// In pixels. Among tokens as narrow as this, there is no room for dice either.
const NARROW = 64;
const GAP = 4;

function element(className, ...children) {
  const made = Object.assign(document.createElement("div"), { className });
  made.append(...children);
  return made;
}

const layer = document.getElementById("results");
const callouts = new Map();
// By what they show, the callouts whose lines have not reached the log yet.
const ahead = new Map();

const facesOf = (line) => [...line.querySelectorAll(".thrown")].map((face) => face.cloneNode(true));
const hasBeat = (line) => line.dataset.verdict || line.querySelector(".thrown");

function beat(line, place, { length }) {
  const faces = facesOf(line).slice(0, length > 1 ? 1 : undefined);
  // The log cuts a big handful short, and so these faces may not add up to the damage.
  if (length === 1 && line.querySelector(".faces")?.textContent.trimEnd().endsWith("…")) faces.push("…");
  const verdict = line.dataset.verdict ? [element("verdict", line.dataset.verdict)] : [];
  const made = element(line.className.replace("line", "beat"), ...faces, ...verdict);
  made.style.setProperty("--wait", `${place * BETWEEN_MS}ms`);
  return made;
}

// On its target, a blow needs no words. What follows from it does, and so does whatever has no target in sight.
function caption(lines, isOnTarget) {
  const line = lines.findLast((each) => !isOnTarget || !each.dataset.verdict || each.matches(".roll"));
  if (!line) return [];
  const words = [...line.querySelectorAll(".speaker, .words")].map((each) => each.textContent).join(": ");
  return [element(line.className.replace("line", "caption"), words)];
}

function isInView(box) {
  return box?.width > 0 && box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
}

function stageBox() {
  const boxes = ["#map-view", "#battle", "#scene", "main", "body"].map((name) =>
    document.querySelector(name)?.getBoundingClientRect(),
  );
  return boxes.find(isInView);
}

// By target. Those with none in sight share the head of the stage.
function gather(lines) {
  const groups = new Map();
  for (const line of lines) {
    const { target } = line.dataset;
    const box = groups.get(target)?.box ?? (target && rectOf(target));
    const key = isInView(box) ? target : "";
    if (!groups.has(key)) groups.set(key, { box: key ? box : null, lines: [] });
    groups.get(key).lines.push(line);
  }
  // An arrival is the day's news, whatever was rolled on the way.
  const arrival = groups.get("")?.lines.findLast((line) => line.matches(".arrival"));
  if (arrival) groups.get("").lines = [arrival];
  return [...groups].slice(0, MOST_CALLOUTS);
}

function showFor(made, key) {
  callouts.get(key)?.remove();
  callouts.set(key, made);
  layer.append(made);
  setTimeout(
    () => {
      made.remove();
      if (callouts.get(key) === made) callouts.delete(key);
    },
    SHOWN_MS + MOST_BEATS * BETWEEN_MS,
  );
  return made;
}

function cheer(lines) {
  const twenty = lines.map((line) => line.querySelector(".twenty")).find(Boolean);
  return twenty ? [element("moment", element("rays"), twenty.cloneNode(true), element("cheer", "Natural 20"))] : [];
}

// A token has no room for a track of its own, so it borrows its row's for a moment.
function track(id, lines) {
  const drawn = lines.some((line) => line.matches(".fall, .heal")) && document.querySelector(`#row-${id} .death-track`);
  return drawn ? [drawn.cloneNode(true)] : [];
}

function callout(key, { box, lines }, hasRoom) {
  const beats = lines.filter(hasBeat).slice(-MOST_BEATS).map(beat);
  const made = element("callout", ...cheer(lines), element("beats", ...beats));
  made.classList.toggle("tray", !box);
  made.classList.toggle("tight", !hasRoom && box?.width < NARROW);
  if (hasRoom || !box) made.append(...caption(lines, Boolean(box)));
  if (made.matches(".tight")) made.style.setProperty("--room", `${box.width}px`);
  made.style.setProperty("--stay", `${SHOWN_MS + beats.length * BETWEEN_MS}ms`);
  return showFor(made, key);
}

const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

const liesOnToken = (made) => made.matches(".tight:has(.verdict)");
const headOf = (box) => box.top + (box.width < NARROW ? -GAP : Math.min(box.height / 3, 50));

function topFor(height, box, stage, isTight) {
  if (!box) return Math.max(stage.top, 0) + 3 * GAP;
  if (isTight) return box.top + (box.height - height) / 2;
  const above = headOf(box) - height;
  return above > 0 ? above : Math.min(box.bottom, box.top + 50);
}

// Over its target's head or else below it, inside the window, and clear of those that are placed already.
// In a pack, the space over a head is someone else's, so each figure lies on its own token and makes way for none.
function spotFor(made, box, stage, taken) {
  const [width, height, isTight] = [made.offsetWidth, made.offsetHeight, liesOnToken(made)];
  const { left, width: across } = box ?? stage;
  const x = Math.max(GAP, Math.min(left + (across - width) / 2, innerWidth - width - GAP));
  const spot = { x, y: topFor(height, box, stage, isTight), width, height };
  for (const other of taken.sort((one, another) => one.y - another.y)) {
    if (!isTight && overlap(spot, other)) spot.y = other.y + other.height + 1;
  }
  taken.push(spot);
  return spot;
}

// A tail tells its target from the neighbours that it covers.
function put(made, { x, y, height }, box) {
  made.style.translate = `${x}px ${y}px`;
  const isAbove = Boolean(box) && y + height <= box.top + box.height / 2;
  made.classList.toggle("tailed", isAbove);
  if (isAbove) made.style.setProperty("--tail", `${box.left + box.width / 2 - x}px`);
}

// The same spot, if nothing is in the way. A percentage here is of the callout's own size.
function putUnmeasured(made, box) {
  const x = `clamp(${GAP}px, ${box.left + box.width / 2}px - 50%, 100vw - ${GAP}px - 100%)`;
  const y = liesOnToken(made) ? `${box.top + box.height / 2}px - 50%` : `${headOf(box)}px - 100%`;
  made.style.translate = `${x} max(0px, ${y})`;
}

function strike(box, lines) {
  const kind = ["fall", "hit", "heal"].find((name) => lines.some((line) => line.classList.contains(name)));
  if (!kind) return;
  const ring = element(`impact ${kind}`);
  for (const side of ["left", "top", "width", "height"]) ring.style[side] = `${box[side]}px`;
  ring.classList.toggle("round", Math.abs(box.width - box.height) < 2);
  showFor(ring, ring);
}

const nameFor = (key, { lines }, hasRoom) => [key, hasRoom, ...lines.map((line) => line.id)].join();

// For lines whose frame is still to be drawn. Says whether any has a target in sight, and so is shown.
export function showAhead(lines) {
  const all = document.hidden ? [] : gather(lines);
  const [groups, hasRoom] = [all.filter(([key]) => key), all.length <= MOST_CAPTIONS];
  for (const [key, group] of groups) {
    const made = callout(key, group, hasRoom);
    putUnmeasured(made, group.box);
    ahead.set(nameFor(key, group, hasRoom), made);
  }
  return groups.length > 0;
}

// What was shown ahead stays, and goes to where its target now is.
// Everything is measured before anything is moved, so that the page is laid out no more than twice.
function show(lines) {
  const [groups, stage, taken] = [gather(lines), stageBox(), []];
  const hasRoom = groups.length <= MOST_CAPTIONS;
  const made = groups.map(([key, group]) => ahead.get(nameFor(key, group, hasRoom)) ?? callout(key, group, hasRoom));
  for (const each of ahead.values()) if (!made.includes(each)) each.remove();
  ahead.clear();
  for (const [place, [key, group]] of groups.entries()) {
    if (hasRoom && group.box?.width < NARROW) made[place].append(...track(key, group.lines));
  }
  const spots = made.map((each, place) => spotFor(each, groups[place][1].box, stage, taken));
  for (const [place, spot] of spots.entries()) put(made[place], spot, groups[place][1].box);
  for (const [, group] of groups) if (group.box) strike(group.box, group.lines);
}

const waiting = [];

export function showLogged(lines) {
  soundOf(lines);
  // A tab in the background draws no frames, and would show them all on its return.
  if (document.hidden) return;
  if (!waiting.length) requestAnimationFrame(() => show(waiting.splice(0)));
  waiting.push(...lines);
}
