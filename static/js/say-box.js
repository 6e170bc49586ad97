// Enter sends what is in the say box, and Shift-Enter starts a new line. The box grows to hold its lines.
const box = document.getElementById("say-text");
const fit = () => (box.rows = Math.min(box.value.split("\n").length, 6));

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});
for (const name of ["input", "table:refilled"]) document.addEventListener(name, fit);
fit();
