// Drafts may hold a GM's secrets, so they do not stay behind for the next person at this browser.

addEventListener("submit", (event) => {
  if (!("signsOut" in event.target.dataset)) return;
  const kept = Object.keys(localStorage).filter((item) => item.startsWith("seat/"));
  if (kept.length && !confirm("Some of what you typed is not saved yet. Sign out and discard it?")) {
    return event.preventDefault();
  }
  for (const item of kept) localStorage.removeItem(item);
  sessionStorage.clear();
});
