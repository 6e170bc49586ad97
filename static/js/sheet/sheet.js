import "./dragging.js";
import "./slots.js";

// Opening an item closes the last one, which keeps the list short.
document.addEventListener("click", ({ target }) => {
  const line = target.closest("[data-holder] summary[draggable]");
  if (!line || line.parentElement.open) return;
  for (const other of line.closest("[data-holder]").querySelectorAll("[data-fetched][open]")) other.open = false;
  line.scrollIntoView({ block: "nearest" });
});

// Enter on a name over the stash would press the first Give button.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.closest("#sharing")) event.preventDefault();
});
