// The box that Ctrl-K opens. htmx fetches its results; this is the keyboard, and closing it once one is chosen.
import { run } from "./commands.js";
import { commandOf } from "./fields.js";

const dialog = document.getElementById("find");
const box = document.getElementById("find-words");
const opener = document.querySelector("a[href='#find']");
const results = () => [...dialog.querySelectorAll(".match")];
const refresh = () => htmx.trigger(box, "refresh");
let isCurrent = false;
let isEntered = false;

function open() {
  if (document.querySelector("dialog[open]")) return;
  dialog.showModal();
  box.select();
  isCurrent = isEntered = false;
  refresh();
}

// Enter may come before the results do, and must not take one of the last search's.
function takeFirst() {
  if (!isEntered || !isCurrent) return;
  isEntered = false;
  if (box.value.trim() && dialog.open) results()[0]?.click();
}

function step(by) {
  const all = results();
  const at = all.indexOf(document.activeElement.closest("li")?.firstElementChild);
  // From the box, the first result already stands chosen.
  const from = at < 0 && box.value.trim() && all.length > 1 ? 0 : at;
  (all[Math.min(from + by, all.length - 1)] ?? box).focus();
}

opener.addEventListener("click", (event) => {
  event.preventDefault();
  open();
});

document.addEventListener("keydown", (event) => {
  if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (dialog.open) dialog.close();
  else open();
});

dialog.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || event.ctrlKey || event.metaKey) return;
  if (key === "ArrowDown" || key === "ArrowUp") step(key === "ArrowDown" ? 1 : -1);
  else if (key === "Escape") dialog.close();
  else if (key === "Enter" && target === box) {
    isEntered = true;
    takeFirst();
  } else {
    if (key === "Backspace" || /^\S$/.test(key)) box.focus();
    return;
  }
  event.preventDefault();
});

dialog.addEventListener("click", (event) => {
  const control = event.target.closest(".matches :is(a, button)");
  // An article opens over the results, so that several can be read in turn.
  if (control?.matches("[hx-get]") || (!control && event.target !== dialog)) return;
  dialog.close();
  if (!control?.dataset.command) return;
  // A refusal is shown beside the tab, since the result is out of sight by then.
  event.stopPropagation();
  run(control, opener, commandOf(control));
});

box.addEventListener("input", () => (isCurrent = isEntered = false));

box.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.response.status !== 200) return;
  const wasCurrent = isCurrent;
  isCurrent = dialog.querySelector(".matches").dataset.words === box.value.trim();
  if (!wasCurrent) dialog.querySelector("#find-results").scrollTop = 0;
  takeFirst();
});

for (const name of ["htmx:error", "htmx:response:error"]) {
  box.addEventListener(name, () => {
    isEntered = false;
    document.getElementById("find-count").textContent = "The table cannot be reached just now.";
  });
}

document.addEventListener("table:updated", ({ detail }) => dialog.open && detail.moved && refresh());
addEventListener("hashchange", () => dialog.close());
