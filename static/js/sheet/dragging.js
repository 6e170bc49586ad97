// An item is given by dragging it to someone: their place over the stash, or their row or card.
import { run } from "../commands.js";

let dragged = null;

function takerAt(target) {
  const element = target.closest?.("[data-taker], [data-creature]");
  const to = element?.dataset.taker ?? element?.dataset.creature;
  return dragged?.takers.includes(to) ? { element, to } : null;
}

function highlight(element) {
  document.querySelector(".taking")?.classList.remove("taking");
  element?.classList.add("taking");
}

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (!target.matches?.("[data-holder] summary")) return;
  const { holder, takers } = target.closest("[data-holder]").dataset;
  dragged = { line: target, holder, item: target.parentElement.dataset.fetched, takers: takers.split(" ") };
  dataTransfer.effectAllowed = "move";
  // Safari starts no drag that carries nothing. Plain text could be dropped into a box.
  dataTransfer.setData("application/x-rushlight-item", dragged.item);
});

for (const name of ["dragenter", "dragover"]) {
  document.addEventListener(name, (event) => {
    const taker = takerAt(event.target);
    highlight(taker?.element);
    if (taker) event.preventDefault();
  });
}

function finish() {
  dragged = null;
  highlight(null);
}

document.addEventListener("drop", (event) => {
  const taker = takerAt(event.target);
  if (!taker) return;
  event.preventDefault();
  const { line, holder, item } = dragged;
  finish();
  run(line, line, { command: "give", holder, item, to: taker.to });
});

document.addEventListener("dragend", finish);
