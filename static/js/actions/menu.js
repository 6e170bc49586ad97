// The menu that opens beside a creature, with what can be done to it now.
import { submit } from "../commands.js";
import { chosenBar, givesOrders } from "./actors.js";
import { arm, attackForm, setTargets, targets } from "./aim.js";
import { fetchInto } from "./fetching.js";
import { attackQuery } from "./forecast.js";

const GAP = 8;
const menu = document.getElementById("creature-menu");
let shown = null;

const within = (value, most) => Math.max(GAP, Math.min(value, most - GAP));

function fetchMenu() {
  const query = new URLSearchParams(attackQuery());
  if (givesOrders(chosenBar())) query.set("order", "");
  return fetchInto(menu, `menu/${chosenBar()?.dataset.for ?? "nobody"}/${shown.id}?${query}`);
}

// Over or under the creature, which leaves its neighbours in the line in sight. A roster's row has it beside.
function place({ left, right, top, bottom }) {
  menu.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = menu;
  const isBeside = right - left > 3 * (bottom - top) && right + width + 2 * GAP <= innerWidth;
  const over = top - GAP - height;
  const [x, y] = isBeside ? [right + GAP, top] : [(left + right - width) / 2, over >= GAP ? over : bottom + GAP];
  menu.style.left = `${within(x, innerWidth - width)}px`;
  menu.style.top = `${within(y, innerHeight - height)}px`;
}

export async function openMenu(id, anchor) {
  closeMenu();
  const opening = { id, from: document.activeElement };
  shown = opening;
  if (!(await fetchMenu()) || shown !== opening) return;
  menu.hidden = false;
  place(anchor);
  (menu.querySelector(".primary") ?? menu).focus({ preventScroll: true });
}

function closeMenu() {
  if (menu.contains(document.activeElement)) shown?.from?.focus({ preventScroll: true });
  menu.hidden = true;
  shown = null;
}

function refreshMenu() {
  // An attack's frame comes just ahead of its answer, which closes the menu.
  if (!menu.hidden && !menu.querySelector("input:focus") && !shown?.hasAttacked) fetchMenu();
}

menu.addEventListener("click", ({ target }) => {
  const [control, { id }] = [target.closest("a, button"), shown ?? {}];
  if (!control || control.dataset.command) return;
  const form = attackForm();
  const slot = chosenBar()?.querySelector(`[data-${control.dataset.arms}="${CSS.escape(control.value ?? "")}"]`);
  if ("attack" in control.dataset && form) {
    if (targets().join() !== id) setTargets([id]);
    shown.hasAttacked = !control.dataset.barred;
    return submit(form, control);
  }
  closeMenu();
  if (!slot) return;
  if (document.body.dataset.pane === "drawer") location.hash = "table";
  arm(slot, [id]);
  document.querySelector("#actions .aim[data-chosen] .go")?.focus();
});

addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && closeMenu());
document.addEventListener("table:updated", ({ detail }) => detail.moved && refreshMenu());
document.addEventListener("table:done", closeMenu);
addEventListener("hashchange", closeMenu);
addEventListener("pointerdown", ({ target }) => target.closest("#creature-menu, #refusal, #tap-shield") || closeMenu());
