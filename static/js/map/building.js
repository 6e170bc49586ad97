// The GM's tools for tracing walls, filling floor, and placing stairs and lights.
import { chart } from "./chart.js";
import { cellsPath, fill, pathOf, stroke } from "./drawing.js";
import { gap } from "./grid.js";
import { ink } from "./ink.js";
import { order, say, TOOLS } from "./moving.js";

// In cells. The last is as in rules/state/plan.py.
const [SAME_CORNER, CLOSES_WITHIN, BRIGHTEST] = [0.1, 1.1, 12];
const TORCH_FEET = 30;

const paint = (command, fields) => order(command, { map: chart.sheet.id, ...fields });
const nameBox = () => document.getElementById("map-text");

// A name is for one room, so it is cleared once it has been used.
async function paintNamed(command, fields, isRoom) {
  const name = (isRoom && nameBox().value.trim()) || null;
  if ((await paint(command, { ...fields, name })) && name) {
    nameBox().value = "";
    nameBox().dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function trace(from) {
  const { grid } = chart;
  const corners = [grid.cornerAt(from)];
  let last = from;

  function pass(corner) {
    // Going back over the last corners takes them away, which also smooths a shaky hand.
    const again = corners.findLastIndex((each) => gap(each, corner) < SAME_CORNER);
    if (again >= Math.max(0, corners.length - 3)) corners.length = again + 1;
    else corners.push(corner);
  }

  // The line closes where it comes back to its start, even if the hand stops a little short or goes on.
  function line() {
    const back = corners.findIndex((each, place) => place > 3 && gap(each, corners[0]) < SAME_CORNER);
    if (back > 0 && corners.length - back < 4) return { points: corners.slice(0, back + 1), closed: true };
    const closed = corners.length > 5 && gap(corners.at(-1), corners[0]) < CLOSES_WITHIN;
    return { points: closed ? [...corners, corners[0]] : corners, closed };
  }

  return {
    to(point) {
      const dabs = Math.ceil(gap(last, point) * 4);
      for (let dab = 1; dab <= dabs; dab++) {
        pass(grid.cornerAt(last.map((at, axis) => at + ((point[axis] - at) * dab) / dabs)));
      }
      last = point;
      say(line().closed ? "Let go to make the room." : undefined);
    },
    draw() {
      const { points, closed } = line();
      if (closed) fill(pathOf([points], true), ink.accent, 0.2);
      stroke(pathOf([points]), ink.accent, 0.14, 3);
    },
    finish() {
      const { points, closed } = line();
      const borders = points.slice(1).flatMap((corner, place) => grid.bordersAlong(points[place], corner));
      if (borders.length) paintNamed("trace_walls", { borders: [...new Set(borders)] }, closed);
    },
  };
}

function lamp(from) {
  const { grid, sheet } = chart;
  const cell = grid.cellAt(from);
  const [x, y] = grid.centre(cell);
  const bounded = (cells) => Math.max(1, Math.min(BRIGHTEST, Math.round(cells)));
  let radius = bounded(TORCH_FEET / sheet.feet);
  return {
    to(point) {
      radius = bounded(gap([x, y], point));
      say(`${radius * sheet.feet} ft of light`);
    },
    draw() {
      const circle = new Path2D();
      circle.arc(x, y, radius, 0, 2 * Math.PI);
      fill(circle, ink.accent, 0.15);
      fill(cellsPath([cell]), ink.accent, 0.3);
    },
    finish: () => paint("paint_lamp", { cell, radius }),
  };
}

const stairs = (up) => (from) => ({
  finish() {
    paint("paint_stairs", { cell: chart.grid.cellAt(from), up, to: document.getElementById("stairs-to").value });
  },
});

Object.assign(TOOLS, {
  trace,
  lamp,
  fill: (from) => ({ finish: () => paintNamed("fill_floor", { cell: chart.grid.cellAt(from) }, true) }),
  "stairs-down": stairs(false),
  "stairs-up": stairs(true),
});
