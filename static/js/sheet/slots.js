// Counts the spells that are ticked in a list with `data-room`, and keeps them within it.
import { showRefusal } from "../refusals.js";

const tickedIn = (list) => [...list.querySelectorAll("input:checked")];

function count() {
  for (const list of document.querySelectorAll("[data-room]")) {
    const [ticked, room] = [tickedIn(list).length, Number(list.dataset.room)];
    list.querySelector("output").value = ticked;
    // With room for one, a tick takes the other's place.
    list.toggleAttribute("data-full", room > 1 && ticked >= room);
  }
}

// A spell has a box for each copy. They fill from the first, and unticking the first clears them all.
function closeUp(box) {
  const copies = [...box.closest(".spell-choice").querySelectorAll("input")];
  const wanted = copies[0].checked ? copies.filter((each) => each.checked).length : 0;
  for (const [place, copy] of copies.entries()) copy.checked = place < wanted;
}

document.addEventListener("input", ({ target: box }) => {
  const list = box.closest("[data-room]");
  if (!list) return;
  const room = Number(list.dataset.room);
  if (box.checked && room === 1) {
    for (const other of tickedIn(list)) other.checked = other === box;
  } else if (box.checked && tickedIn(list).length > room) {
    box.checked = false;
    showRefusal(box, { error: `There is room for ${room}. Untick one first.` });
  }
  closeUp(box);
  count();
});

for (const name of ["table:drawn", "table:refilled"]) document.addEventListener(name, count);

count();
