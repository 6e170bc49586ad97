// The GM's tool for joining a key to a map: a click, or a drag over its floor, gives the room that is due its place.
import { chart } from "./chart.js";
import { cellsPath, fill } from "./drawing.js";
import { ink } from "./ink.js";
import { order, TOOLS } from "./moving.js";

TOOLS.key = (from) => {
  let cells = [chart.grid.cellAt(from)];
  return {
    to(point) {
      const box = chart.grid.box(from, point);
      // A hand that slips into the next cell still meant a click.
      cells = box.length > 2 ? box : [chart.grid.cellAt(from)];
    },
    draw: () => fill(cellsPath(cells), ink.accent, 0.3),
    finish: () => order("key_room", { map: chart.sheet.id, cells }),
  };
};

// The tool is taken up when rooms begin to be due, and put down after the last.
let wasDue = false;
function keepInHand() {
  const tool = document.getElementById("tool-key");
  if (Boolean(tool) !== wasDue) (tool ?? document.getElementById("tool-move"))?.click();
  wasDue = Boolean(tool);
}
document.addEventListener("table:updated", keepInHand);
addEventListener("load", keepInHand);
