// An adventure's preview: splitting and joining its places, and saving it.
import { unsentIn } from "./drafts/drafts.js";
import { fieldsOf } from "./fields.js";
import { asFile, droppedFiles, finish, replacePreview, send } from "./paste.js";
import { showRefusal } from "./refusals.js";

const drawer = document.getElementById("drawer");

// `cuts` are the lines on which the places begin, and last the one on which the key ends.
async function recut(button, passages, line, change) {
  const { form } = button;
  const isCorrected = unsentIn(form).some(({ field }) => passages.some((each) => each.contains(field)));
  if (isCorrected && !confirm("This text will be read again, and your corrections to it will be lost.")) return;
  const cutting = JSON.parse(form.elements.cutting.value);
  const answer = await send(button, "paste/recut", asFile({ ...cutting, cuts: change(cutting.cuts) }));
  if (!answer || !form.isConnected) return;
  await replacePreview(answer.html);
  const shown = [...drawer.querySelectorAll(".passage")].findLast((each) => Number(each.dataset.line) <= line);
  shown?.querySelector(".findings [name]").focus();
}

function join(button) {
  const passage = button.closest(".passage");
  const line = Number(passage.dataset.line);
  const end = Number.MAX_SAFE_INTEGER;
  recut(button, [passage, passage.previousElementSibling], line, (cuts) =>
    cuts.flatMap((each) => (each !== line ? [each] : passage.dataset.matter ? [end] : [])),
  );
}

function splitAt(button) {
  const line = Number(button.value);
  recut(button, [button.closest(".passage")], line, (cuts) => [...cuts, line]);
}

// While a split is being chosen, each line of the source is a button.
function offerLines(button) {
  const passage = button.closest(".passage");
  const printed = passage.querySelector(".printed");
  const isChoosing = button.ariaPressed !== "true";
  const lines = printed.textContent.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const first = passage.dataset.matter === "before" ? -1 : lines.findIndex((each) => each.trim());
  const drawn = lines.map((textContent, at) => {
    if (!isChoosing || at <= first || !textContent.trim()) return textContent;
    const value = Number(passage.dataset.line) + at;
    return Object.assign(document.createElement("button"), { type: "button", title: "Split here", textContent, value });
  });
  printed.replaceChildren(...drawn);
  button.ariaPressed = String(isChoosing);
  button.previousElementSibling.textContent = isChoosing ? "Choose the line to split at" : "Source";
  printed.querySelector("button")?.focus();
}

function corrected(form) {
  const all = (selector) => [...form.querySelectorAll(selector)];
  const entries = (kind) =>
    all(`.pasted[data-kind="${kind}"]`).map((card) => {
      const { keep, ...fields } = fieldsOf(card);
      return { label: card.dataset.label, read: card.dataset.read, keep, fields };
    });
  return {
    ...Object.assign({}, ...all("#adventure-whole, [data-matter]").map((each) => fieldsOf(each))),
    key: form.dataset.once,
    rooms: all("[data-room-read]").map((room) => ({ ...fieldsOf(room), read: JSON.parse(room.dataset.roomRead) })),
    monsters: entries("monster"),
    tables: entries("table"),
  };
}

async function save(form, button) {
  const answer = await send(button, "paste/adventure", asFile(corrected(form)));
  if (answer) finish(answer.screen);
}

// An exported adventure needs no correcting, so its file is simply sent again.
async function bringIn(form, button) {
  const file = droppedFiles().find((each) => each.size === Number(form.dataset.size));
  if (!file) return showRefusal(button, { error: "Drop the file again: the page has been reloaded since." });
  const answer = await send(button, "adventure-file", [file], { key: form.dataset.once });
  if (answer) finish(answer.screen);
}

drawer.addEventListener("click", ({ target }) => {
  const button = target.closest(".passage button");
  if (button?.matches("[data-join]")) join(button);
  else if (button?.matches("[data-split]")) offerLines(button);
  else if (button?.matches(".printed button")) splitAt(button);
});

drawer.addEventListener("submit", ({ target, submitter }) => {
  if (target.id === "adventure-keep") save(target, submitter);
  if (target.id === "adventure-file") bringIn(target, submitter);
});
