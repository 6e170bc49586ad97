// The cells that a circle, square, cone or line covers. It follows rules/grid/outlines.py, whose answer counts.
import { chart, isFloor, isWalled } from "./chart.js";
import { border, ROW } from "./grid.js";

const LONGEST = 60; // cells
const HAIR = 1e-6;

function offset(away) {
  const rows = Math.floor((away + ROW / 2) / ROW);
  return [away - rows * ROW, rows];
}

export function place(away) {
  const [columns, rows] = offset(away);
  return [columns + (chart.grid.hex ? rows / 2 : 0), rows * chart.grid.rowHeight];
}

// Ground that has not been seen is taken to be open, as a spell may be thrown into the dark.
export function isOpen(cell, step) {
  const door = chart.doors.get(border(cell, cell + step));
  if (door && !door.has("portcullis") && (!door.has("open") || door.has("unfound"))) return false;
  return isFloor(cell) ? !isWalled(cell, step) : !isWalled(cell + step, -step);
}

// The two steps that lead that way, and how many of each it takes.
function legs(away) {
  const [[columns, rows], { steps }] = [offset(away), chart.grid];
  const pairs = steps.map((one, index) => {
    const other = steps[(index + 1) % steps.length];
    const [[x, y], [otherX, otherY]] = [offset(one), offset(other)];
    return [one, other, columns * otherY - rows * otherX, rows * x - columns * y];
  });
  return pairs.find(([, , ones, others]) => ones >= 0 && others >= 0);
}

function flight(passes, start, goal) {
  const [one, other, ones, others] = legs(goal - start);
  let [cell, taken, othersTaken] = [start, 0, 0];
  const rounds = (first, second) => passes(cell, first) && passes(cell + first, second);
  while (cell !== goal) {
    const lead = (2 * taken + 1) * others - (2 * othersTaken + 1) * ones;
    const isClear = lead ? passes(cell, lead < 0 ? one : other) : rounds(one, other) || rounds(other, one);
    if (!isClear) break;
    if (lead <= 0) taken++;
    if (lead >= 0) othersTaken++;
    cell = start + taken * one + othersTaken * other;
  }
  return cell;
}

const inCells = (feet) => Math.min(LONGEST, feet / chart.sheet.feet);

function encloses(outline, [x, y], [toX, toY], startsAway) {
  if (outline.shape === "circle") return Math.hypot(x, y) <= inCells(outline.size) + 0.25 + HAIR;
  const size = Math.max(1, inCells(outline.size));
  const isWithin = (half, far) => -half <= far + HAIR && far + HAIR < half;
  if (outline.shape === "square") return isWithin(size / 2, x) && isWithin(size / 2, y);
  const length = Math.hypot(toX, toY);
  const along = (x * toX + y * toY) / length + Number(startsAway);
  const isCone = outline.shape === "cone";
  const widest = Math.max(1, inCells(outline.width) || (isCone ? size : 1)) / 2;
  const half = isCone ? 0.5 + ((widest - 0.5) * along) / size : widest;
  return HAIR < along && along <= size + HAIR && isWithin(half, (x * toY - y * toX) / length);
}

// Where it goes off, and the cells that it fills, for a user at `start` who aims at the cell `aim`.
export function blast(outline, start, aim) {
  const asked = new Map(chart.grid.steps.map((step) => [step, new Map()]));
  const passes = (cell, step) => asked.get(step).get(cell) ?? asked.get(step).set(cell, isOpen(cell, step)).get(cell);
  const origin = outline.range ? flight(passes, start, aim) : start;
  const most = Math.ceil(Math.hypot(inCells(outline.size), inCells(outline.width)) / chart.grid.rowHeight) + 1;
  const [way, cells] = [place(aim - start), []];
  for (let row = -most; row <= most; row++) {
    for (let column = -most; column <= most; column++) {
      const cell = origin + row * ROW + column;
      const isInside = encloses(outline, place(cell - origin), way, origin !== start);
      if (isInside && flight(passes, origin, cell) === cell) cells.push(cell);
    }
  }
  return { origin, cells };
}
