// A picture that is dropped or pasted goes to the creature or the place under the pointer, or to the open drawer's.
// A file that is chosen in a form with data-upload is sent at once.
import { onDemand } from "./on-demand.js";

const uploads = onDemand(() => import("./uploads.js"));
const upload = async (field, beside) => (await uploads()).upload(field, beside);
const form = document.getElementById("dropped-picture");
const TAKERS = "[data-creature], .gm [data-place-picture], #drawer:has([data-takes-picture])";
let lit = null;

// While the GM's paste box is open, it takes every file.
const takerAt = (element) => (document.getElementById("paste") ? null : element?.closest?.(TAKERS));

function addressOf(taker) {
  if (taker.dataset.creature) return `portrait/${taker.dataset.creature}`;
  return taker.querySelector("[data-takes-picture]")?.dataset.upload ?? "place-picture/here";
}

// One at a time, until one is refused.
async function uploadEach(field, files, beside) {
  for (const file of files) {
    const one = new DataTransfer();
    one.items.add(file);
    field.files = one.files;
    if (!(await upload(field, beside))) return;
  }
}

function send(taker, files) {
  form.dataset.upload = addressOf(taker);
  const takesSeveral = taker.querySelector("[data-takes-picture=several]");
  uploadEach(form.elements.picture, takesSeveral ? [...files] : [files[0]], taker);
}

function light(taker) {
  if (taker === lit) return;
  lit?.classList.remove("takes-picture");
  taker?.classList.add("takes-picture");
  lit = taker;
}

for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files") || event.target.matches?.("[type=file]")) return;
    // A near miss would have the browser leave the table to show the file.
    event.preventDefault();
    const taker = takerAt(event.target);
    light(name === "dragover" ? taker : null);
    if (name === "drop" && taker && event.dataTransfer.files.length) send(taker, event.dataTransfer.files);
  });
}
document.addEventListener("dragleave", () => light(null));

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.upload && target.files?.length) uploadEach(target, [...target.files]);
});

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // A word processor copies a picture of its text, along with the text.
  if (!files.length || (types.includes("text/plain") && event.target.matches?.("input, textarea"))) return;
  const pointed = [...document.querySelectorAll(":hover")].at(-1);
  const keyed = document.querySelector(":is([data-creature], [data-creature] button):focus-visible");
  // Someone who is writing a post means it for that, wherever the pointer was left.
  const meant = [event.target.closest?.("#composer"), keyed, pointed, document.activeElement];
  const taker = [...meant, document.getElementById("drawer")].map(takerAt).find(Boolean);
  if (!taker) return;
  event.preventDefault();
  send(taker, files);
});
