// A form with data-on-change is sent when a box is left. It queues while the table is away, and never waits its turn.
import { drawerDrawn } from "../drawer.js";
import { commandOf, fieldsOf } from "../fields.js";
import { hideRefusal, showRefusal } from "../refusals.js";
import { draftsIn, isSending, markRefused, savesItself, unsentIn } from "./drafts.js";
import { deliver } from "./outbox.js";

// What the edited boxes began from, so that the server can refuse to write over someone else's change.
function replaced(edits) {
  const pairs = edits.map(({ field, was }) => [field.name.split(".")[1], was]);
  return pairs[0][0] ? Object.fromEntries(pairs) : pairs[0][1];
}

async function post(form, command, sent) {
  hideRefusal();
  form.ariaBusy = "true";
  const answer = await deliver(command, sent);
  if (!isSending(form)) form.ariaBusy = null;
  if (answer.ok) return;
  // A clash has a notice of its own, whose buttons the refusal would cover.
  await drawerDrawn();
  if (!unsentIn(form).some((each) => each.clashes)) showRefusal(form, answer, (again) => post(form, again, sent));
}

// `insists` is for Enter, which tries again what has been refused.
export function autosave(form, insists = false) {
  if (!savesItself(form)) return;
  const edits = unsentIn(form);
  if (!edits.some((each) => insists || !each.isRefused) || edits.some((each) => each.clashes)) return;
  if (edits.some(({ field }) => !field.validity.valid)) return markRefused(draftsIn(form));
  const was = "was" in form.dataset ? { was: replaced(edits) } : {};
  post(form, { ...commandOf(form), ...fieldsOf(form), ...was }, draftsIn(form));
}

const forms = () => [...document.querySelectorAll("form[data-on-change]")];

function saveAll() {
  for (const form of forms()) autosave(form);
}

// A draft that comes back with its screen was never sent: the page went while the cursor was in it.
function saveRestored() {
  for (const form of forms()) {
    if (!form.contains(document.activeElement) && unsentIn(form).some((each) => each.isRestored)) autosave(form);
  }
}

for (const name of ["change", "focusout"]) document.addEventListener(name, ({ target }) => autosave(target.form));
// On an iPhone, neither a tap on a link nor locking the screen takes the cursor out of a box.
document.addEventListener("table:leaving", saveAll);
document.addEventListener("visibilitychange", () => document.hidden && saveAll());
document.addEventListener("table:drawn", saveRestored);
saveRestored();
