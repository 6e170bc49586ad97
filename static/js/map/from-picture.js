// One of an adventure's own pictures goes into the form for a map's file, as if it had been chosen there.
import { showRefusal } from "../refusals.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-as-map]");
  if (!button) return;
  const answer = await fetch(button.dataset.asMap).catch(() => null);
  if (!answer?.ok) return showRefusal(button, { error: "That picture did not come. Try again." });
  const chosen = new DataTransfer();
  chosen.items.add(new File([await answer.blob()], `${button.dataset.name}.webp`));
  const field = document.querySelector("#adventure-map [type=file]");
  field.files = chosen.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
