// The demo's tour: one step at a time, with a ring on what it asks for. The browser remembers how far it got.
const tour = document.getElementById("tour");
const steps = [...tour.querySelectorAll("li")];
const KEY = `tour ${document.body.dataset.me}`;
const CLOSED = steps.length;
let at = Number(localStorage.getItem(KEY));

function ring() {
  for (const each of document.querySelectorAll("[data-ringed]")) delete each.dataset.ringed;
  const wanted = steps[at]?.dataset.rings;
  if (wanted) document.querySelector(wanted)?.toggleAttribute("data-ringed", true);
}

function show(step) {
  at = step;
  localStorage.setItem(KEY, at);
  tour.hidden = at >= CLOSED;
  document.body.toggleAttribute("data-touring", !tour.hidden);
  for (const each of steps) each.hidden = each !== steps[at];
  document.getElementById("tour-count").textContent = `Tour: ${at + 1} of ${steps.length}`;
  tour.querySelector('[data-tour="back"]').hidden = at === 0;
  tour.querySelector('[data-tour="next"]').textContent = at === steps.length - 1 ? "Done" : "Next";
  ring();
  document.querySelector("[data-ringed]")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const move = target.closest("[data-tour]")?.dataset.tour;
  if (move) show({ start: 0, back: at - 1, next: at + 1, close: CLOSED }[move]);
});
document.addEventListener("table:updated", ring);
show(at);
