// Sends a command, and settles the drafts that went into it. One that is unanswered is sent again after a reload,
// under the same key, so it acts once.
import { drawerDrawn } from "../drawer.js";
import { snapshotShown } from "../frames.js";
import { showRefusal } from "../refusals.js";
import { newKey, send } from "../wire.js";
import { DAY, discard, giveBack, markRefused, markSent, markTaken } from "./drafts.js";
import { StoredMap } from "./stored.js";

const STALE_MS = 10 * 60 * 1000;
const unanswered = new StoredMap(localStorage, "sent", 90 * DAY);

async function finish(key, { sent, clears, waits }, answering) {
  const answer = await answering;
  // Until the page shows what the server made of it, the old values would come back, and could be sent again.
  if (answer.ok && waits) await snapshotShown().then(drawerDrawn);
  unanswered.delete(key);
  if (!clears) (answer.ok ? markTaken : markRefused)(sent);
  else if (!answer.ok) giveBack(sent);
  return answer;
}

// `clears` frees the boxes at once, and `waits` holds the answer back until the page has caught up.
export function deliver(command, sent, { clears = false, waits = true } = {}) {
  const [key, parcel] = [newKey(), { command, sent, clears, waits }];
  unanswered.set(key, parcel);
  (clears ? discard : markSent)(sent);
  return finish(key, parcel, send(command, key));
}

async function resume(key, parcel) {
  if (!parcel.clears) markSent(parcel.sent);
  // Play has moved on. Only a command that says what it replaces is safe at any age.
  const isStale = Date.now() - parcel.at > STALE_MS && !("was" in parcel.command);
  const answer = await finish(key, parcel, isStale ? { ok: false } : send(parcel.command, key));
  if (answer.error) showRefusal(document.getElementById("status"), { ...answer, retry: null });
}

for (const [key, parcel] of [...unanswered].sort(([, one], [, other]) => one.at - other.at)) resume(key, parcel);
