import "./dragging.js";
import "./slots.js";

// Opening an item closes the last one, which keeps the list short.
document.addEventListener("click", ({ target }) => {
  const line = target.closest("[data-holder] summary[draggable]");
  if (!line || line.parentElement.open) return;
  for (const other of line.closest("[data-holder]").querySelectorAll("[data-fetched][open]")) other.open = false;
  line.scrollIntoView({ block: "nearest" });
});
