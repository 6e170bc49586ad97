// Runs before the first paint, so that a chosen theme never flashes the other.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";

document.addEventListener("click", (event) => {
  const theme = event.target.closest("[data-theme-choice]")?.dataset.themeChoice;
  if (theme === undefined) return;
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
  markTheme();
});

function markTheme() {
  for (const each of document.querySelectorAll("[data-theme-choice]")) {
    each.ariaPressed = each.dataset.themeChoice === document.documentElement.dataset.theme;
  }
}
document.addEventListener("table:drawn", markTheme);
