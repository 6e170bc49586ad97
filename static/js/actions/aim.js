// What the chosen bar is about to do, and to whom: its attack, unless a spell, an item or a power has been chosen.
import { announce } from "../frames.js";
import { attackers, chosenBar, isMixed } from "./actors.js";

const attackTargets = new Map();
// The id of its form, its targets, and what a shape on the map has added.
let armed = null;

const chips = () => [...document.querySelectorAll("#targets [data-target]")];
const chipOf = (id) => document.getElementById(`target-${id}`);
const idOf = (chip) => chip.dataset.target;
const isDead = (chip) => chip.classList.contains("dead");

export const nameOf = (id) => chipOf(id)?.dataset.name ?? "";
export const isFoe = (id) => Boolean(chipOf(id)) && chipOf(id).parentElement.dataset.side !== chosenBar()?.dataset.side;
export const armedForm = () => armed && chosenBar()?.querySelector(`[id="${armed.id}"]`);
export const attackForm = () => chosenBar()?.querySelector(".attack[data-command]");
export const activeForm = () => armedForm() ?? attackForm();
export const slotOf = (form) => document.querySelector(`[aria-controls="${form.id}"]`);
export const shapeWords = () => armed?.words ?? "";
const useOf = (form) => form.querySelector("[name=use]:checked") ?? slotOf(form) ?? form;

// "one", "some", or "" for an action that takes no targets.
export function takes() {
  const form = activeForm();
  return (form && useOf(form).dataset.takes) || "";
}

export const takesDead = () => Boolean(armedForm()) && "dead" in useOf(armedForm()).dataset;
const mayTarget = (id) => Boolean(chipOf(id)) && isDead(chipOf(id)) === takesDead();

export function standingFoes() {
  return chips()
    .filter((chip) => chip.matches(".standing:not(.secret)"))
    .map(idOf)
    .filter(isFoe);
}

// An attack goes on at the last target, or at the only one.
export function targets() {
  if (!takes()) return [];
  if (armed) return armed.targets.filter(mayTarget).slice(0, takes() === "one" ? 1 : undefined);
  const bar = chosenBar();
  const kept = (attackTargets.get(bar.id) ?? [bar.dataset.lastTarget]).filter(mayTarget);
  const foes = standingFoes();
  return kept.length || foes.length !== 1 ? kept : foes;
}

export function setTargets(ids) {
  const valid = ids.filter(mayTarget);
  if (armed) armed = { id: armed.id, targets: valid };
  else attackTargets.set(chosenBar().id, valid);
  announce("chosen");
}

// Pointing at those who are chosen already lets them go.
export function toggleTargets(ids) {
  const [now, valid] = [targets(), ids.filter(mayTarget)];
  if (!valid.length) return;
  if (valid.every((id) => now.includes(id))) setTargets(now.filter((id) => !valid.includes(id)));
  else setTargets(takes() === "one" ? valid.slice(0, 1) : [...new Set([...now, ...valid])]);
}

export function stepTarget(step) {
  const ids = armed ? chips().map(idOf).filter(mayTarget) : standingFoes();
  const place = ids.indexOf(targets().at(-1));
  if (ids.length) setTargets([ids.at(place < 0 ? Math.min(step, 0) : (place + step) % ids.length)]);
}

// The slot takes on the shape of the use that is chosen, for the map to draw.
export function offerShape() {
  const form = armedForm();
  const [button, use] = [slotOf(form), useOf(form)];
  for (const name of use === button ? [] : ["shape", "size", "width", "range", "catches"]) {
    if (name in use.dataset) button.dataset[name] = use.dataset[name];
    else delete button.dataset[name];
  }
  armed = { id: armed.id, targets: armed.fields ? [] : armed.targets };
  announce("armed", { button, form, creature: JSON.parse(form.dataset.command ?? "{}").creature });
}

export function arm(slot, ids = []) {
  disarm();
  armed = { id: slot.getAttribute("aria-controls"), targets: ids };
  offerShape();
  announce("chosen");
}

export function disarm() {
  if (!armed) return;
  armed = null;
  announce("disarmed");
}

document.addEventListener("table:aimed", ({ detail: { fields, ids, words = "" } }) => {
  if (!armed) return;
  armed = { id: armed.id, targets: ids ?? armed.targets, fields, words };
  announce("chosen");
});

// What pointing adds to the fields of the form.
export function aimedFields() {
  if (armed) return { ...(takes() && { targets: targets() }), ...armed.fields };
  // Each of a mixed group uses its own weapon.
  return { attackers: attackers(), targets: targets(), ...(isMixed() && { weapon: "" }) };
}
