// Runs before the first paint, so that a chosen theme never flashes the other.
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const chosenTheme = () => localStorage.getItem("theme") ?? "";

function applyTheme() {
  document.documentElement.dataset.theme = chosenTheme() || (systemIsDark.matches ? "dark" : "light");
}
applyTheme();
systemIsDark.addEventListener("change", applyTheme);

document.addEventListener("click", (event) => {
  const theme = event.target.closest("[data-theme-choice]")?.dataset.themeChoice;
  if (theme === undefined) return;
  localStorage.setItem("theme", theme);
  applyTheme();
  markTheme();
});

function markTheme() {
  for (const each of document.querySelectorAll("[data-theme-choice]")) {
    each.ariaPressed = each.dataset.themeChoice === chosenTheme();
  }
}
document.addEventListener("table:drawn", markTheme);
