// Shows the spots that the chosen bar's orders move to, or aim at.
import { cellOf, chart, tokenOf } from "./chart.js";
import { cellsPath, fill, overlays, pathOf, repaint, stroke } from "./drawing.js";
import { ink } from "./ink.js";

const list = () => document.querySelector(".action-bar[data-chosen] [data-cells]:not([data-cells=''])");
let shown;

overlays.set("ordered", () => {
  const token = list() && tokenOf(list().parentElement.dataset.for);
  if (!token) return;
  const cells = list().dataset.cells.split(" ").map(Number);
  stroke(pathOf([[cellOf(token), ...cells].map((cell) => chart.grid.centre(cell))]), ink.accent, 0.04, 1);
  fill(cellsPath(cells), ink.accent, 0.25);
  stroke(cellsPath(cells), ink.accent, 0.06, 2);
});

// The bar is chosen by a later listener.
function refresh() {
  queueMicrotask(() => {
    const cells = list()?.dataset.cells;
    if (cells !== shown) repaint();
    shown = cells;
  });
}

for (const name of ["table:updated", "table:chosen"]) document.addEventListener(name, refresh);
