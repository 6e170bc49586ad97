// htmx fetches a name's article into a dialog. This opens it over the screen, which stays as it was.
import { showRefusal } from "./refusals.js";

const dialog = document.getElementById("reading");
const article = document.getElementById("article");

new MutationObserver(() => {
  if (!dialog.open) dialog.showModal();
  article.scrollTop = 0;
}).observe(article, { childList: true });

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target.closest("a[href]")) dialog.close();
});

document.addEventListener("htmx:error", ({ target }) => {
  if (target.matches?.(".term")) showRefusal(target, { error: "That could not be fetched. Try again in a moment." });
});
