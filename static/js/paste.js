// The box to paste or drop into. htmx fetches the preview; this says when and of what, and sends what was corrected.
import { DAY, discardUnder, moveDrafts } from "./drafts/drafts.js";
import { StoredMap } from "./drafts/stored.js";
import { fieldsOf } from "./fields.js";
import { hideRefusal, showRefusal } from "./refusals.js";

const TYPING_PAUSE = 500;
const LOST = "That did not get through. Nothing is lost: try again.";
const drawer = document.getElementById("drawer");
// The last reading, as the server drew it. A reload cannot bring dropped files back to read again.
const readings = new StoredMap(sessionStorage, "paste", DAY);
let dropped = [];
let reading = null;
let timer = 0;
let asked = "";

const part = (selector) => drawer.querySelector(selector);
const given = () => JSON.stringify(fieldsOf(part("#paste-box")), ["text", "kind"]);
const cardsIn = (root) => [...root.querySelectorAll(".pasted")].map((card) => card.dataset.drafts);

function formData(files, fields) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  body.append("csrfmiddlewaretoken", part("[name=csrfmiddlewaretoken]").value);
  return body;
}

const isBusy = (form) => form.ariaBusy === "true" || form.parentElement.ariaBusy === "true";
export const asFile = (fields) => [new Blob([JSON.stringify(fields)])];

// It gives the server's answer, or nothing once it has shown why there is none.
export async function send(button, address, files, fields = {}) {
  const { form } = button;
  if (isBusy(form)) return null;
  hideRefusal();
  form.ariaBusy = "true";
  const answer = await fetch(address, { method: "POST", body: formData(files, fields) })
    .then((response) => response.json())
    .catch(() => ({ error: LOST }));
  form.ariaBusy = null;
  if (!answer.ok) showRefusal(button, answer);
  return answer.ok ? answer : null;
}

const show = (target, text) => htmx.swap({ text, target, sourceElement: part("#paste-box"), swap: "redraw anew" });

function tell(preview, words) {
  const line = Object.assign(document.createElement("p"), { className: "to-do", textContent: words });
  line.setAttribute("role", "alert");
  show(preview, line.outerHTML);
}

function forget() {
  readings.delete("last");
  dropped = [];
  discardUnder("pasted/");
}

export function finish(screen) {
  forget();
  discardUnder("paste\n");
  location.hash = screen;
}

export const droppedFiles = () => dropped;

// For a preview that was redrawn without reading the text or the files again.
export function replacePreview(html) {
  readings.set("last", { source: asked, html });
  return show(part("#paste-preview"), html);
}

function read() {
  clearTimeout(timer);
  reading = null;
  const preview = part("#paste-preview");
  if (!preview) return;
  const { text } = fieldsOf(part("#paste-box"));
  const { mostBytes, mostFiles } = part("#paste").dataset;
  asked = given();
  if (!dropped.length && !text.trim()) {
    show(preview, "");
    return forget();
  }
  if (dropped.length > mostFiles) return tell(preview, `Drop up to ${mostFiles} files at a time.`);
  if (dropped.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    return tell(preview, `Drop up to ${mostBytes / 2 ** 20} MB at a time.`);
  }
  preview.ariaBusy = "true";
  htmx.trigger(part("#paste-box"), "read");
}

function onReading(name, listener) {
  drawer.addEventListener(`htmx:${name}`, (event) => event.target.id === "paste-box" && listener(event.detail, event));
}

// Text goes as a file, since it may be more than Django takes in a field.
onReading("config:request", ({ ctx }) => {
  const { text, kind = "" } = fieldsOf(part("#paste-box"));
  ctx.request.body = dropped.length ? formData(dropped, { kind }) : formData([new Blob([text])], { kind, typed: 1 });
  reading = ctx;
});

onReading("after:request", ({ ctx }, event) => {
  const { status } = ctx.response;
  if (ctx === reading && status === 200) return readings.set("last", { source: asked, html: ctx.text });
  event.preventDefault();
  if (ctx === reading) tell(ctx.target, status === 413 ? "That is more than this server takes." : LOST);
});

onReading("error", ({ ctx }) => ctx === reading && tell(ctx.target, LOST));

// A card's corrections go by its name as read. If that is edited in the text, they follow it.
onReading("before:swap", ({ tasks: [{ target: preview, fragment }] }) => {
  const [before, after] = [cardsIn(preview), cardsIn(fragment)];
  const changed = before.flatMap((name, place) => (name === after[place] ? [] : [[name, after[place]]]));
  const [from, to] = changed[0] ?? [];
  const isRenamed = changed.length === 1 && before.length === after.length;
  if (isRenamed && from.split("/")[1] === to.split("/")[1] && !preview.dataset.isNew) moveDrafts(from, to);
  delete preview.dataset.isNew;
  preview.ariaBusy = null;
});

function take(files) {
  dropped = [...files];
  part("#paste-preview").dataset.isNew = "yes";
  read();
}

async function keep(form, button) {
  if (isBusy(form)) return;
  const namesakes = form.elements.namesakes;
  if (namesakes && !namesakes.value) {
    return showRefusal(button, { error: "Choose first whether to replace what is already in the library." });
  }
  const kept = { key: form.dataset.once, arrival: button.value, replace: namesakes?.value === "replace" };
  for (const card of form.querySelectorAll(".pasted")) {
    const { keep, ...fields } = fieldsOf(card);
    if (keep) kept[card.dataset.kind] = [...(kept[card.dataset.kind] ?? []), fields];
  }
  if (!(await send(button, "paste/keep", asFile(kept)))) return;
  finish(kept.arrival === "none" && !kept.character ? "library" : "table");
}

async function keepHexMap(form, button) {
  if (await send(button, "paste/hexmap", asFile({ ...fieldsOf(form), key: form.dataset.once }))) finish("region");
}

const opened = new WeakSet();

// The text may have come back as a draft, or changed in another tab.
function catchUp() {
  const preview = part("#paste-preview");
  if (!preview || (opened.has(preview) && asked === given())) return;
  const last = !opened.has(preview) && readings.get("last");
  opened.add(preview);
  asked = given();
  if (last?.source === asked) show(preview, last.html);
  else read();
}

for (const name of ["table:drawn", "table:refilled"]) document.addEventListener(name, catchUp);

drawer.addEventListener("input", ({ target, inputType }) => {
  if (!target.closest("#paste-box")) return;
  if (target.type === "file") {
    take(target.files);
    target.value = "";
    return;
  }
  const [preview, isPasted] = [part("#paste-preview"), inputType === "insertFromPaste"];
  if (target.name === "text") dropped = [];
  // Another page pasted over the first is no renaming.
  if (isPasted) preview.dataset.isNew = "yes";
  clearTimeout(timer);
  reading = null;
  asked = given();
  // Until it is read again, the preview is of the old text, and may not be kept.
  preview.ariaBusy = "true";
  timer = setTimeout(read, inputType && !isPasted ? TYPING_PAUSE : 0);
});

drawer.addEventListener("submit", (event) => {
  if (!event.target.closest("#paste")) return;
  event.preventDefault();
  if (event.target.id === "paste-keep") keep(event.target, event.submitter);
  if (event.target.id === "hexmap-keep") keepHexMap(event.target, event.submitter);
});

// While the box is open, a file may be dropped anywhere on the page.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!part("#paste") || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    part("#paste").classList.toggle("dropping", name === "dragover");
    if (name === "drop") take(event.dataTransfer.files);
  });
}
