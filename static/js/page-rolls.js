// Dice in a place's notes show their result where they were clicked, since prep folds the log away.
const SHOWN_FOR = 4000;
let clickedAt = null;

document.addEventListener("click", ({ target }) => {
  clickedAt = target.closest(".page .rolls")?.getBoundingClientRect();
});

document.addEventListener("table:logged", ({ detail: lines }) => {
  const result = [...lines].findLast((line) => line.querySelector(".result"))?.querySelector(".result");
  if (!clickedAt || !result) return;
  document.getElementById("page-roll")?.remove();
  const shown = Object.assign(document.createElement("output"), { id: "page-roll", value: result.textContent });
  Object.assign(shown.style, { left: `${clickedAt.left + clickedAt.width / 2}px`, top: `${clickedAt.top}px` });
  document.body.append(shown);
  clickedAt = null;
  setTimeout(() => shown.remove(), SHOWN_FOR);
});
