// The box to paste or drop into. The server reads; this sends it what was given, and later what was corrected.
import { fieldsOf } from "./fields.js";
import { hideRefusal, showRefusal } from "./refusals.js";

const TYPING_PAUSE = 500;
const LOST = "That did not get through. Nothing is lost: try again.";
const drawer = document.getElementById("drawer");
let box = null; // outlives its drawer, so that a look at another screen loses no correction
let dropped = [];
let reading = null;
let timer = 0;

const part = (selector) => box.querySelector(selector);
const isOpen = () => Boolean(box?.isConnected);

function post(address, files, fields, signal) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  for (const [name, value] of Object.entries({ ...fields, csrfmiddlewaretoken: part("[name=csrfmiddlewaretoken]").value })) body.append(name, value);
  return fetch(address, { method: "POST", body, signal });
}

function tell(words) {
  const line = Object.assign(document.createElement("p"), { className: "to-do", role: "alert", textContent: words });
  part("#paste-preview").replaceChildren(line);
}

async function read() {
  clearTimeout(timer);
  reading?.abort();
  const { signal } = (reading = new AbortController());
  const preview = part("#paste-preview");
  const { text, kind = "" } = fieldsOf(part("#paste-box"));
  const { mostBytes, mostFiles } = box.dataset;
  preview.ariaBusy = null;
  if (!dropped.length && !text.trim()) return preview.replaceChildren();
  if (dropped.length > mostFiles) return tell(`Drop up to ${mostFiles} files at a time.`);
  if (dropped.reduce((sum, file) => sum + file.size, 0) > mostBytes) return tell(`Drop up to ${mostBytes / 2 ** 20} MB at a time.`);
  preview.ariaBusy = "true";
  try {
    const response = await (dropped.length ? post("paste", dropped, { kind }, signal) : post("paste", [new Blob([text])], { kind, typed: 1 }, signal));
    if (response.ok) preview.innerHTML = await response.text();
    else tell(response.status === 413 ? "That is more than this server takes." : LOST);
  } catch {
    if (signal.aborted) return;
    tell(LOST);
  }
  preview.ariaBusy = null;
}

function take(files) {
  dropped = [...files];
  read();
}

async function keep(form, button) {
  if (form.ariaBusy === "true" || form.parentElement.ariaBusy === "true") return;
  hideRefusal();
  const kept = { key: form.dataset.once, arrival: button.value };
  for (const card of form.querySelectorAll(".pasted:has([data-keep]:checked)")) (kept[card.dataset.kind] ??= []).push(fieldsOf(card));
  form.ariaBusy = "true";
  const answer = await post("paste/keep", [new Blob([JSON.stringify(kept)])]).then((response) => response.json()).catch(() => ({ error: LOST }));
  form.ariaBusy = null;
  if (!answer.ok) return showRefusal(button, answer);
  box = null;
  dropped = [];
  location.hash = kept.arrival === "none" && !kept.character ? "library" : "table";
}

document.addEventListener("table:drawn", () => {
  const fresh = drawer.querySelector("#paste");
  if (!fresh || fresh === box) return;
  if (box) fresh.replaceWith(box);
  else box = fresh;
});

drawer.addEventListener("input", ({ target, inputType }) => {
  if (!target.closest("#paste-box")) return;
  if (target.type === "file") {
    take(target.files);
    target.value = "";
    return;
  }
  if (target.name === "text") dropped = [];
  clearTimeout(timer);
  reading?.abort();
  // Until it is read again, the preview is of the old text, and may not be kept.
  part("#paste-preview").ariaBusy = "true";
  timer = setTimeout(read, inputType && inputType !== "insertFromPaste" ? TYPING_PAUSE : 0);
});

drawer.addEventListener("submit", (event) => {
  if (!event.target.closest("#paste")) return;
  event.preventDefault();
  if (event.target.id === "paste-keep") keep(event.target, event.submitter);
});

// While the box is open, a file may be dropped anywhere on the page.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!isOpen() || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    box.classList.toggle("dropping", name === "dragover");
    if (name === "drop") take(event.dataTransfer.files);
  });
}
