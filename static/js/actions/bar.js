// The action bar: choose a weapon, a spell, an item or a power, and point at its targets.
import { onDemand, onFirstTouch } from "../on-demand.js";
import {
  attackers,
  chooseActor,
  chooseAttackers,
  chosenBar,
  isDue,
  isGuest,
  mayAct,
  refreshGuest,
  settleActor,
  showBar,
} from "./actors.js";
import * as aim from "./aim.js";
import { refreshForecast } from "./forecast.js";
import { showChoices } from "./marks.js";

// What these scripts set, which an update must leave alone.
const KEPT = ["data-chosen", "data-unfolded", "data-aims", "data-aimed", "data-targeted", "data-acting", "data-named"];
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const root = document.getElementById("actions");
const menu = onDemand(() => import("./menu.js"));
let declaration = "";
let guestDrawn = null;

const slotFor = (kind, key) => chosenBar()?.querySelector(`.slot[data-${kind}="${CSS.escape(key)}"]`);

// A spell that was declared is ready to aim as soon as its moment comes.
function armDeclaredSpell() {
  const slot = slotFor("spell", chosenBar()?.dataset.declared ?? "");
  const now = slot && !slot.matches(".unavailable") ? slot.id : "";
  if (now === declaration) return;
  declaration = now;
  if (now) aim.arm(slot);
}

function show(hasMoved = false) {
  settleActor();
  if (!aim.armedForm()) aim.disarm();
  armDeclaredSpell();
  showChoices();
  refreshForecast(hasMoved);
}

function point({ ids, anchor }) {
  if (aim.armedForm() && aim.takes()) return aim.toggleTargets(ids);
  aim.disarm();
  const [id] = ids;
  const canStrike = aim.attackForm() && ids.every(aim.isFoe) && (isDue(chosenBar()) || isGuest() || !ids.some(mayAct));
  if (canStrike) aim.setTargets(aim.takes() === "one" ? [id] : ids);
  if (ids.length > 1) return canStrike || chooseAttackers(ids);
  if (canStrike || !mayAct(id) || attackers().join() === id) {
    return menu().then(({ openMenu }) => openMenu(id, anchor));
  }
  guestDrawn = chooseActor(id);
}

function disarm() {
  const slot = aim.armedForm() && aim.slotOf(aim.armedForm());
  const hadFocus = root.contains(document.activeElement);
  aim.disarm();
  show();
  if (hadFocus) slot?.focus();
}

function unfold(part) {
  root.dataset.unfolded = part;
  show();
}

function press(button) {
  const { actor, bar, target, unfolds } = button.dataset;
  if (actor) return bar ? showBar(bar) : chooseActor(actor);
  if (unfolds) return unfold(root.dataset.unfolded === unfolds ? "" : unfolds);
  if (target) return aim.toggleTargets([target]);
  if ("dismiss" in button.dataset) return showBar("");
  if ("disarm" in button.dataset) return disarm();
  if ("wholeSide" in button.dataset) {
    return aim.toggleTargets(
      [...button.parentElement.querySelectorAll("[data-target]")].map((it) => it.dataset.target),
    );
  }
  if (!button.matches(".slot[aria-controls]")) return;
  aim.arm(button);
  aim.armedForm().querySelector(".go, input").focus({ preventScroll: true });
}

// A link to #act/ID, perhaps with ?spell=, ?item= or ?power=, leads to the table with that in the bar.
// One to #order/ID leads to the bar that gives it orders.
async function followLink() {
  const [, drawer, id, query] = location.hash.match(/^#(act|order)\/([\w-]+)\/?(?:\?(.*))?$/) ?? [];
  if (!id) return;
  history.replaceState(null, "", "#table");
  await chooseActor(id, drawer);
  const [kind, key] = [...new URLSearchParams(query)][0] ?? [];
  const slot = ["spell", "item", "power"].includes(kind) && slotFor(kind, key);
  if (slot) aim.arm(slot);
  requestAnimationFrame(() => root.scrollIntoView({ block: "nearest" }));
}

root.addEventListener("click", ({ target }) => target.closest("button") && press(target.closest("button")));

root.addEventListener("change", ({ target }) => {
  if (target.name === "use") aim.offerShape();
  show();
});

// With nobody to attack yet, the button lists those who could be.
root.addEventListener("submit", (event) => {
  const isSpread = event.submitter && "spread" in event.submitter.dataset;
  if (isSpread) aim.setTargets(aim.standingFoes());
  if (event.target !== aim.attackForm() || aim.targets().length || event.submitter?.dataset.barred) return;
  event.preventDefault();
  event.stopPropagation();
  unfold("targets");
});

root.addEventListener("focusin", ({ target }) => {
  if (target.matches(".attack .go:focus-visible") && !aim.targets().length) aim.stepTarget(1);
});

root.addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || !event.target.matches(".go") || !aim.takes()) return;
  event.preventDefault();
  aim.stepTarget(STEPS[event.key]);
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  root.dataset.unfolded = "";
  disarm();
});

document.addEventListener("table:pointed", async ({ detail }) => {
  // A quick hand may point at the target before the attacker's bar has come.
  if (guestDrawn) await guestDrawn;
  guestDrawn = null;
  point(detail);
});

document.addEventListener("table:sending", ({ detail: { form, command } }) => {
  if (form === aim.activeForm()) Object.assign(command, aim.aimedFields());
});

document.addEventListener("table:done", ({ detail: { source } }) => {
  if (!source.closest(".aim, .attack")) return;
  root.dataset.unfolded = "";
  // By now the bar may have passed to someone else, with a spell in hand.
  if (aim.armedForm()?.contains(source)) disarm();
  else show();
});

document.addEventListener("table:updated", ({ detail }) => {
  if (!detail.moved) return;
  show(true);
  refreshGuest();
});

onFirstTouch(menu);
for (const name of ["table:chosen", "table:refilled"]) document.addEventListener(name, () => show());
// Ahead of the drawers, which would take the address for theirs.
document.addEventListener("table:leaving", followLink);
document.addEventListener("DOMContentLoaded", () => {
  htmx.config.morphIgnore.push(...KEPT);
  show();
  followLink();
});
