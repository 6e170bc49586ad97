// Every box shows its draft if it has one, and otherwise what the server last drew. A draft is what someone has typed
// or chosen, with the value that it began from. It ends when the server has taken it, or when it is discarded.
import { onDemand } from "../on-demand.js";
import { findBoxes } from "./boxes.js";
import { holdCaret } from "./caret.js";
import { StoredMap } from "./stored.js";

export const DAY = 24 * 60 * 60 * 1000;
const lasting = new StoredMap(localStorage, "draft", 90 * DAY);
const fleeting = new StoredMap(sessionStorage, "draft", DAY / 2);
// By key, the values that are on their way to the server.
const sending = new Map();
let boxes = new Map();
let isDrawing = false;
let notices;
const loadNotices = onDemand(async () => {
  notices = await import("./notices.js");
  notices.onNoticeAnswered(answerNotice);
  tell();
});

const draftOf = (key) => lasting.get(key) ?? fleeting.get(key);
const drop = (key) => draftOf(key) && (lasting.delete(key) || fleeting.delete(key));
const amend = (key, fields) => (lasting.has(key) ? lasting : fleeting).set(key, { ...draftOf(key), ...fields });
const draftedIn = (root) => [...boxes.values()].filter((box) => draftOf(box.key) && root.contains(box.field));
export const savesItself = (form) => "onChange" in (form?.dataset ?? {});

const clashes = (box) => box.isText && !box.isFleeting && !sending.has(box.key) && draftOf(box.key).base !== box.saved;

function stateOf(box) {
  if (box.isFleeting || !box.form || "clears" in box.form.dataset) return "";
  if (savesItself(box.form)) return sending.has(box.key) ? "queued" : draftOf(box.key).refused ? "unsaved" : "";
  return box.isRestored || "changes" in box.form.dataset || box.field.type === "textarea" ? "unsaved" : "";
}

function tell() {
  const wanted = new Map();
  for (const box of draftedIn(document)) {
    const [form, state] = [box.field.closest("fieldset[data-drafts], form"), stateOf(box)];
    if (!form || !(state || clashes(box))) continue;
    if (!wanted.has(form)) wanted.set(form, { clashes: [], state });
    if (!clashes(box)) continue;
    const label = box.field.ariaLabel || box.field.labels[0]?.textContent.trim() || "This";
    const [isLong, isData] = [box.field.type === "textarea", "json" in box.field.dataset];
    wanted.get(form).clashes.push({ key: box.key, label, saved: box.saved, isLong, isData });
  }
  if (notices) notices.showNotices(wanted);
  else if (wanted.size) loadNotices();
}

// It compares, and does not rely on events, so that what a script fills in is kept too.
function noteEdits() {
  if (isDrawing) return;
  const edited = [...boxes.values()].filter((box) => box.value !== box.shown);
  for (const box of edited) {
    const { key, value, saved } = box;
    box.shown = value;
    if (value === saved && !sending.has(key)) drop(key);
    else (box.isFleeting ? fleeting : lasting).set(key, { value, base: draftOf(key)?.base ?? saved });
  }
  if (edited.length) tell();
}

function fill() {
  for (const box of boxes.values()) {
    if (draftOf(box.key)?.value === box.saved && !sending.has(box.key)) drop(box.key);
    const draft = draftOf(box.key);
    const value = draft && box.offers(draft.value) ? draft.value : box.saved;
    if (box.value !== value) box.value = value;
    box.shown = box.value;
    box.isRestored &&= Boolean(draft);
  }
  tell();
}

function unfold(element) {
  const details = element?.closest("details");
  if (!details) return;
  details.open = true;
  unfold(details.parentElement);
}

// Whatever adds, changes or removes fields does so in `draw`.
export function redraw(draw) {
  noteEdits();
  const [before, putCaretBack] = [boxes, holdCaret(boxes)];
  isDrawing = true;
  try {
    draw();
    boxes = findBoxes();
    for (const key of before.keys()) if (!boxes.has(key) && fleeting.has(key)) fleeting.delete(key);
    for (const [key, box] of boxes) box.isRestored = before.get(key)?.isRestored ?? true;
    fill();
    for (const [key, box] of boxes) if (box.isRestored && !before.has(key)) unfold(box.field);
    putCaretBack(boxes);
  } finally {
    isDrawing = false;
  }
}

function changeDrafts(change) {
  redraw(change);
  document.dispatchEvent(new Event("table:refilled"));
}

// The boxes of a form whose drafts have not gone to the server, each with the value that the server should have.
export function unsentIn(form) {
  if (isDrawing) return [];
  noteEdits();
  return draftedIn(form)
    .filter(({ key }) => sending.get(key) !== draftOf(key).value)
    .map((box) => {
      const { base, refused } = draftOf(box.key);
      return { ...box, was: sending.get(box.key) ?? base, isRefused: refused, clashes: clashes(box) };
    });
}

// By key, the values that sending this form uses up.
export function draftsIn(form) {
  const spent = unsentIn(form).filter((box) => !box.isSticky);
  return Object.fromEntries(spent.map(({ key }) => [key, draftOf(key).value]));
}

export const isSending = (form) => draftedIn(form).some(({ key }) => sending.has(key));

export function markSent(sent) {
  for (const [key, value] of Object.entries(sent)) sending.set(key, value);
  tell();
}

function release(sent, settle) {
  changeDrafts(() => {
    for (const [key, value] of Object.entries(sent)) {
      if (sending.get(key) === value) sending.delete(key);
      if (draftOf(key)) settle(key, value, draftOf(key).value, boxes.get(key));
    }
  });
}

export function markTaken(sent) {
  release(sent, (key, value, now, box) => {
    if (now === value) return drop(key);
    // Someone has typed on. In a box that sending empties, only the new words are left.
    const isNext = box?.isText && !box.saved && !savesItself(box.form) && now.startsWith(value);
    amend(key, { base: box?.saved ?? value, value: isNext ? now.slice(value.length) : now });
  });
}

export function markRefused(sent) {
  release(sent, (key, value, now, box) => {
    // A menu that saves itself shows how things are, and there is no typing in it to lose.
    if (box && !box.isText && savesItself(box.form)) drop(key);
    else if (now === value) amend(key, { refused: true });
  });
}

export const discard = (sent) => changeDrafts(() => Object.keys(sent).forEach(drop));

// Puts discarded words back, in front of any that have been typed since.
export function giveBack(sent) {
  changeDrafts(() => {
    for (const [key, words] of Object.entries(sent)) {
      lasting.set(key, { value: [words, draftOf(key)?.value].join(" ").trim(), base: "" });
    }
  });
}

const keysUnder = (start) => [...lasting.keys()].filter((key) => key.startsWith(start));

// Their keys and values.
export const draftsUnder = (start) => keysUnder(start).map((key) => [key, lasting.get(key).value]);

// Every draft whose data-drafts begins so, on the page or not.
export const discardUnder = (start) => changeDrafts(() => keysUnder(start).forEach(drop));

// For a part of the page that is about to be drawn under a new data-drafts.
export function moveDrafts(from, to) {
  for (const key of keysUnder(`${from}\n`)) {
    lasting.set(to + key.slice(from.length), lasting.get(key));
    lasting.delete(key);
  }
}

function joined(theirs, mine) {
  const known = new Set(theirs.split("\n"));
  return [theirs, ...mine.split("\n").filter((line) => !line || !known.has(line))].join("\n").trim();
}

function answerNotice(answer, key, form) {
  if (answer === "discard") return discard(draftsIn(form));
  const { saved, value, field } = boxes.get(key);
  const kept = answer === "theirs" ? saved : answer === "both" ? joined(saved, value) : value;
  changeDrafts(() => lasting.set(key, { value: kept, base: saved }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

// They may be needed in an outage, when it is too late to fetch them.
for (const name of ["focusin", "table:drawn"]) document.addEventListener(name, loadNotices);

// These reach the window last, after any script that fills in one field from another.
for (const name of ["input", "change", "click", "pagehide"]) addEventListener(name, noteEdits);
addEventListener("storage", ({ key, storageArea }) => {
  if (storageArea === localStorage && lasting.reread(key)) changeDrafts(() => {});
});

addEventListener("DOMContentLoaded", () => {
  htmx.registerExtension("drafts", {
    htmx_before_morph_node(oldNode, { newNode }) {
      notices?.carryNotice(oldNode, newNode);
      // htmx writes over a field whose saved value it finds changed, which would break off a word being composed.
      if (oldNode.defaultValue !== newNode.defaultValue) oldNode.defaultValue = newNode.defaultValue;
    },
  });
});
redraw(() => {});
