// Drafts and kept sheets may hold secrets, so they do not stay behind for the next person at this browser.

async function removeSheets() {
  for (const name of (await globalThis.caches?.keys()) ?? []) if (name.startsWith("sheet ")) await caches.delete(name);
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!("signsOut" in form.dataset)) return;
  event.preventDefault();
  if (form.dataset.signsOut && !confirm(form.dataset.signsOut)) return;
  const kept = Object.keys(localStorage).filter((item) => item.startsWith("seat/"));
  if (kept.length && !confirm("Some of what you typed is not saved yet. Sign out and discard it?")) return;
  for (const item of kept) localStorage.removeItem(item);
  sessionStorage.clear();
  removeSheets().finally(() => form.submit());
});
