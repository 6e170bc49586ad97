// Writing a post: the buttons that add to its text, its preview, and a button that says who will read it.
const part = (id) => document.getElementById(id);
const listed = new Intl.ListFormat("en-GB");
let previewed = {};

function nameReaders() {
  if (!part("post-some")) return;
  const names = [...part("composer").querySelectorAll(".readers :checked + span")].map((each) => each.textContent);
  let words = "Post to everyone";
  if (part("post-some").checked) words = names.length ? `Post to ${listed.format(names)} only` : "Choose who reads it";
  part("send-post").textContent = words;
}

function follow() {
  const box = part("post-text");
  if (!box) return;
  nameReaders();
  if (previewed.box === box && previewed.text === box.value) return;
  previewed = { box, text: box.value };
  htmx.trigger(part("post-preview"), "preview");
}

// What is selected goes between `before` and `after`, and is left selected so that it can be typed over.
function surround({ before, after, sample }) {
  const box = part("post-text");
  const selected = box.value.slice(box.selectionStart, box.selectionEnd);
  const start = box.selectionStart + selected.length - selected.trimStart().length;
  const inside = selected.trim() || sample;
  box.setRangeText(before + inside + after, start, start + selected.trim().length);
  box.focus();
  box.setSelectionRange(start + before.length, start + before.length + inside.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#composer [data-before]");
  if (button) surround(button.dataset);
});

document.addEventListener("table:uploaded", ({ detail: { picture } }) => {
  const box = part("post-text");
  if (!box || !picture) return;
  const pictures = [...JSON.parse(part("post-pictures").value), picture];
  part("post-pictures").value = JSON.stringify(pictures);
  box.selectionStart = box.selectionEnd;
  const gap = /(^|\n\n)$/.test(box.value.slice(0, box.selectionStart)) ? "" : "\n\n";
  box.setRangeText(`${gap}![](${pictures.length})\n\n`, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "post-everyone")
    for (const box of target.form.querySelectorAll(".readers input")) box.checked = false;
});

document.addEventListener("keydown", (event) => {
  const isSending = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (isSending && event.target.id === "post-text") part("composer").requestSubmit(part("send-post"));
});

for (const name of ["input", "change", "table:drawn", "table:refilled"]) document.addEventListener(name, follow);
follow();
