// The roster and the log fold away. Play and prep each remember their own choice, and prep begins with both folded.

const page = document.body;
const AT_FIRST = { play: "", prep: "roster log" };

function activity() {
  const isDraftingAMap = page.dataset.pane === "map" && document.querySelector(".map-title.secret");
  return isDraftingAMap || document.querySelector("#prep [aria-current]") ? "prep" : "play";
}

const folded = () => (localStorage.getItem(`folded in ${activity()}`) ?? AT_FIRST[activity()]).split(" ");

function arrange() {
  const [doing, columns] = [activity(), folded()];
  // Setting these restyles the whole page, even to the same values.
  if (page.dataset.activity === doing && page.dataset.folded === columns.join(" ")) return;
  Object.assign(page.dataset, { activity: doing, folded: columns.join(" ") });
  for (const button of document.querySelectorAll("[data-folds]")) {
    button.setAttribute("aria-expanded", !columns.includes(button.dataset.folds));
  }
}

document.addEventListener("click", ({ target }) => {
  const column = target.closest("[data-folds]")?.dataset.folds;
  if (!column) return;
  const others = folded().filter((each) => each && each !== column);
  localStorage.setItem(`folded in ${activity()}`, (folded().includes(column) ? others : [...others, column]).join(" "));
  arrange();
});

// A style sheet could find these with :has(), but then every change would restyle the whole page.
function noteWhatShows() {
  const has = (selector) => Boolean(document.querySelector(selector));
  document.querySelector(".if-map")?.toggleAttribute("hidden", !has("#map-tools[data-sheet]"));
  document.querySelector(".talk").toggleAttribute("data-under-alert", has("#alerts > .alert"));
  document.getElementById("status").toggleAttribute("data-setting-up", has("#first-steps"));
  document.getElementById("stage").toggleAttribute("data-drawing", has("#map-drawing[open]"));
}

document.addEventListener("toggle", noteWhatShows, true);
document.addEventListener("table:updated", noteWhatShows);
noteWhatShows();

document.addEventListener("table:routed", arrange);
document.addEventListener("table:updated", arrange);
arrange();
