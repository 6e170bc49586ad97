// Shows what has been chosen: in the bar, and on every token, card and row of those who act or are aimed at.
import { attackers, chosenBar } from "./actors.js";
import { activeForm, armedForm, nameOf, shapeWords, slotOf, standingFoes, takes, takesDead, targets } from "./aim.js";

const PROMPTS = { one: "Point at its target.", some: "Point at each target.", "": "" };

function write(element, words) {
  if (element && element.textContent !== words) element.textContent = words;
}

function promptFor(form, aimed) {
  if (shapeWords()) return shapeWords();
  if (aimed.length > 1) return aimed.map(nameOf).join(", ");
  const canDrag = slotOf(form).dataset.shape && document.querySelector("[data-shows=map]");
  return canDrag && !aimed.length ? "Aim it on the map, or point at each target." : PROMPTS[takes()];
}

function markCreatures(aimed) {
  const acting = activeForm() ? attackers() : [];
  const named = chosenBar()?.querySelector("[data-ordered]")?.dataset.ordered.split(" ") ?? [];
  for (const each of document.querySelectorAll("[data-creature]")) {
    each.toggleAttribute("data-named", named.includes(each.dataset.creature));
    each.toggleAttribute("data-targeted", aimed.includes(each.dataset.creature));
    each.toggleAttribute("data-acting", acting.includes(each.dataset.creature));
  }
  for (const side of document.querySelectorAll(".target-side")) {
    side.classList.toggle("own", side.dataset.side === chosenBar()?.dataset.side);
  }
  for (const chip of document.querySelectorAll("#targets [data-target]")) {
    chip.setAttribute("aria-pressed", aimed.includes(chip.dataset.target));
  }
}

export function showChoices() {
  const [root, bar, armed, form] = [document.getElementById("actions"), chosenBar(), armedForm(), activeForm()];
  const aimed = targets();
  for (const each of root.querySelectorAll(".aim")) {
    each.toggleAttribute("data-chosen", each === armed);
    slotOf(each).setAttribute("aria-expanded", each === armed);
  }
  for (const button of bar?.querySelectorAll("[data-unfolds]") ?? []) {
    button.setAttribute("aria-expanded", root.dataset.unfolded === button.dataset.unfolds);
  }
  root.dataset.aims = takes() && (takesDead() ? "dead" : takes());
  document.body.toggleAttribute("data-aiming", Boolean(armed && takes()));
  markCreatures(aimed);
  if (!form) return;
  const whom = aimed.length > 1 ? `${armed ? "" : "all "}${aimed.length}` : nameOf(aimed[0]);
  const together = !armed && attackers().length > 1 ? ` with ${attackers().length}` : "";
  write(form.querySelector("[data-aimed-at]"), `${armed && whom ? "on " : ""}${whom}${together}`);
  if (armed) write(form.querySelector("[data-prompt]"), promptFor(form, aimed));
  form.toggleAttribute("data-aimed", aimed.length > 0);
  form.querySelector("[data-spread]")?.toggleAttribute("hidden", standingFoes().length < 2);
}
