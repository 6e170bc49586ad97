// Whose bar is shown. The bars of those whose turn it is are pushed; the GM fetches anyone else's, as a guest.
import { announce } from "../frames.js";
import { fetchInto } from "./fetching.js";

const isGm = document.body.classList.contains("gm");
let barId = "";
let guest = "";
// The drawer that the guest's bar comes from: "act", or "order" for one that gives orders.
let guestDrawer = "act";
let wasDue = false;
let turn = null;
// Those who attack along with the bar's own creatures, from other bars.
let allies = [];

const all = (selector) => [...document.querySelectorAll(`#actions ${selector}`)];
const ticksIn = (bar) => [...bar.querySelectorAll("[name='attackers[]']")];
const guestPlace = () => document.getElementById("guest-bar");
const isTyping = () => document.activeElement?.matches("#actions input:not([type=radio], [type=checkbox])");

export const chosenBar = () => document.getElementById(barId);
export const givesOrders = (bar) => Boolean(bar?.querySelector("[data-order]"));
export const isDue = (element) => Boolean(element) && "due" in element.dataset;

export function attackers() {
  const bar = chosenBar();
  if (!bar) return [];
  const ticks = ticksIn(bar);
  const own = ticks.length ? ticks.filter((tick) => tick.checked).map((tick) => tick.value) : [bar.dataset.for];
  return [...own, ...allies];
}

// The GM has asked for this bar out of its turn.
export const isGuest = () => Boolean(guest);
export const isMixed = () => allies.length > 0;

const tickOf = (id) => all("[name='attackers[]']").find((tick) => tick.value === id);
const ownBarOf = (id) => all("#bars .action-bar").find((bar) => bar.dataset.for === id && !ticksIn(bar).length);

// It is theirs to act, and this seat's to say how.
export function mayAct(id) {
  const tick = tickOf(id);
  return tick ? !tick.dataset.barred : isDue(document.getElementById(`actor-${id}`));
}

export function showBar(id) {
  barId = id;
  allies = [];
  wasDue = isDue(chosenBar());
  if (id !== `act-${guest}`) guest = "";
  announce("chosen");
}

export async function refreshGuest() {
  const asked = guest;
  if (asked && (await fetchInto(guestPlace(), `drawer/${guestDrawer}/${asked}`)) && asked === guest) announce("chosen");
}

export async function chooseActor(id, drawer = "act") {
  const bar = ownBarOf(id);
  if (bar && (drawer === "act" || givesOrders(bar))) return showBar(bar.id);
  [guest, guestDrawer] = [id, drawer];
  guestPlace().replaceChildren();
  showBar(`act-${id}`);
  await refreshGuest();
}

// Several creatures attack together, from the bar of the first.
export function chooseAttackers(ids) {
  const barOf = (id) => tickOf(id)?.closest(".action-bar") ?? ownBarOf(id);
  const able = ids.filter((id) => mayAct(id) && barOf(id));
  if (!able.length) return;
  const bar = barOf(able[0]);
  showBar(bar.id);
  for (const tick of ticksIn(bar)) tick.checked = able.includes(tick.value);
  allies = able.filter((id) => barOf(id) !== bar && barOf(id).dataset.side === bar.dataset.side);
  announce("chosen");
}

// After an update: a new turn, or a spent action, passes the bar to the next who can act.
export function settleActor() {
  const { turnToken } = document.getElementById("actors").dataset;
  const next = all("[data-leads]")[0] ?? (isGm ? null : chosenBar() ? null : all("[data-actor]")[0]);
  const isNewTurn = turn !== turnToken && !isTyping();
  const isSpent = wasDue && !isDue(chosenBar());
  turn = turnToken;
  if (isSpent) allies = [];
  if ((isNewTurn && (next || isGm)) || (isSpent && next) || (!chosenBar() && !guest)) {
    [barId, guest, allies] = [next?.dataset.bar ?? "", "", []];
  }
  wasDue = isDue(chosenBar());
  if (!guest) guestPlace().replaceChildren();
  for (const bar of all(".action-bar")) bar.toggleAttribute("data-chosen", bar.id === barId);
  for (const tab of all("[data-actor]")) {
    tab.setAttribute("aria-current", (tab.dataset.bar || `act-${tab.dataset.actor}`) === barId);
  }
}
