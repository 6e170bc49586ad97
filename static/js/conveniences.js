// Small things that need no server: copying, ticking a whole side, the curtain, and who is connected.

document.addEventListener("click", ({ target }) => {
  const copy = target.closest("[data-copy]");
  if (copy) {
    document.getElementById(copy.dataset.copy).select();
    // navigator.clipboard is missing on plain HTTP.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  }
  const boxes = [...(target.closest("[data-tick-all]")?.parentElement.querySelectorAll("input") ?? [])];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  if (target.closest("[data-curtain]")) document.getElementById("curtain").showModal();
});

let here = [];

function markPresence() {
  for (const each of document.querySelectorAll("[data-seat]")) {
    each.toggleAttribute("data-here", here.includes(each.dataset.seat));
  }
}

document.addEventListener("table:presence", (event) => {
  here = event.detail;
  markPresence();
});
document.addEventListener("table:updated", markPresence);
document.addEventListener("table:drawn", markPresence);

// A running total of what the number boxes in a group leave of a budget.
function addUp() {
  for (const group of document.querySelectorAll("[data-budget]")) {
    const spent = [...group.querySelectorAll("input")].reduce((sum, box) => sum + Number(box.value), 0);
    group.querySelector("output").value = group.dataset.budget - spent;
  }
}

for (const name of ["input", "table:drawn", "table:refilled"]) document.addEventListener(name, addUp);

// The menu of a door or a trap.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-menu]");
  if (button) (await import("./actions/menu.js")).openMenu(button.dataset.menu, button.getBoundingClientRect());
});
