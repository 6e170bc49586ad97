// The GM's tools. Only a GM's page loads them.
import { chart, isWalled } from "./chart.js";
import { cellsPath, fill, pathOf, stroke } from "./drawing.js";
import { eitherSide, gap } from "./grid.js";
import { ink } from "./ink.js";
import { TOOLS, order, say, toolChosen } from "./moving.js";

const CELLS_AT_ONCE = 5000;
const words = () => document.getElementById("map-text").value;
const paint = (command, fields) => order(command, { map: chart.sheet.id, ...fields });

async function paintCells(command, cells, fields) {
  for (let done = 0; done < cells.length; done += CELLS_AT_ONCE) {
    if (!(await paint(command, { cells: cells.slice(done, done + CELLS_AT_ONCE), ...fields }))) break;
  }
}

const box = (finish) => (from) => {
  let cells = chart.grid.box(from, from);
  return {
    to(point) {
      cells = chart.grid.box(from, point);
      const [across, down] = [0, 1].map((axis) => Math.abs(Math.round(point[axis]) - Math.round(from[axis])) + 1);
      if (!chart.grid.hex) say(`${across * chart.sheet.feet} by ${down * chart.sheet.feet} ft`);
    },
    draw: () => fill(cellsPath(cells), ink.accent, 0.3),
    finish: () => finish(cells),
  };
};

const brush = (command, fields) => (from) => {
  const cells = new Set([chart.grid.cellAt(from)]);
  let last = from;
  return {
    to(point) {
      const dabs = Math.ceil(gap(last, point) * 3);
      for (let dab = 1; dab <= dabs; dab++) cells.add(chart.grid.cellAt(last.map((at, axis) => at + ((point[axis] - at) * dab) / dabs)));
      last = point;
    },
    draw: () => fill(cellsPath([...cells]), ink.accent, 0.3),
    finish: () => paintCells(command, [...cells], fields),
  };
};

const edges = (kind) => (from) => {
  const { grid } = chart;
  let borders = [grid.borderAt(from)];
  return {
    to(point) {
      const along = gap(from, point) > 0.6 ? grid.bordersAlong(grid.cornerAt(from), grid.cornerAt(point)) : [];
      borders = along.length ? along : [grid.borderAt(from)];
    },
    draw: () => stroke(pathOf(borders.map((between) => grid.edge(...eitherSide(between)))), ink.accent, 0.14, 3),
    finish: () => paint("paint_borders", { borders, kind, text: kind === "secret" ? words() : "" }),
  };
};

const mark = (kind) => (from) => ({ finish: () => paint("mark_cell", { cell: chart.grid.cellAt(from), kind, text: words() }) });

function gather(from) {
  const creatures = toolChosen().dataset.creatures?.split(" ").filter(Boolean) ?? [];
  const finish = async () => {
    const placing = toolChosen().value === "place";
    if ((await paint("place_tokens", { creatures, at: chart.grid.cellAt(from) })) && placing) document.getElementById("tool-move").click();
  };
  return { finish };
}

function erase(from, token) {
  const { grid } = chart;
  const [cell, between] = [grid.cellAt(from), grid.borderAt(from)];
  const [one, other] = eitherSide(between);
  const onEdge = gap(from, grid.centre(cell)) > 0.3 && (chart.doors.has(between) || isWalled(one, other - one));
  return box((cells) => {
    if (cells.length > 2) paintCells("paint_floor", cells, { erase: true });
    else if (token) order("lift_token", { creature: token.dataset.creature });
    else if (onEdge) paint("paint_borders", { borders: [between], kind: "nothing" });
    else if (document.querySelector(`#map-pieces :is(.feature, .room, .stairs)[data-cell="${cell}"]`)) paint("mark_cell", { cell, kind: "clear" });
    else paintCells("paint_floor", cells, { erase: true });
  })(from);
}

function align(from) {
  const { backdrop, origin } = chart.sheet;
  const [originX, originY] = chart.grid.centre(origin);
  let to = from;
  return {
    to: (point) => (to = point),
    draw: () => stroke(pathOf([[from, [to[0], from[1]], to, [from[0], to[1]]]], true), ink.accent, 0, 2),
    finish() {
      const left = backdrop.left + (Math.min(from[0], to[0]) - originX + 0.5) * backdrop.cell;
      const top = backdrop.top + (Math.min(from[1], to[1]) - originY + (chart.grid.hex ? 1 / Math.sqrt(3) : 0.5)) * backdrop.cell;
      if (to !== from) paint("align_grid", { cell: Math.abs(to[0] - from[0]) * backdrop.cell, left, top });
    },
  };
}

Object.assign(TOOLS, {
  reveal: brush("paint_fog"),
  hide: brush("paint_fog", { hide: true }),
  cave: brush("paint_floor"),
  floor: box((cells) => paintCells("paint_floor", cells)),
  room: box((cells) => paintCells("paint_room", cells, { name: words() })),
  ...Object.fromEntries(["wall", "door", "locked", "portcullis", "secret"].map((kind) => [kind, edges(kind)])),
  ...Object.fromEntries(["trap", "treasure", "entrance"].map((kind) => [kind, mark(kind)])),
  party: gather,
  place: gather,
  erase,
  align,
});
