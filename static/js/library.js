// A menu whose choice opens another screen, such as the monster to start a copy from.

document.addEventListener("change", ({ target }) => {
  if (target.dataset.opens) location.hash = target.dataset.opens + target.value;
});
