// The map as the page holds it, read from the elements that the server keeps up to date.
import { Grid, ROW, border } from "./grid.js";

const LONGEST_WALK = 60;
const DIAGONALS = [[1, ROW], [1, -ROW], [-1, ROW], [-1, -ROW]];
const parsed = new WeakMap();
const knownSteps = new Map();

export const isGm = document.body.classList.contains("gm");
export const chart = { sheet: null, grid: null, patches: new Map(), doors: new Map(), lines: [] };

const pieces = (name) => [...document.querySelectorAll(`#map-pieces [data-${name}]`)];
export const tokens = () => pieces("creature");
export const tokenOf = (creature) => document.getElementById(`token-${creature}`);
export const cellOf = (piece) => Number(piece.dataset.cell);
export const isMine = (token) => isGm || token.dataset.owner === document.body.dataset.me;
export const sizeOf = (token) => Number(token.dataset.size ?? 1);

// The cells under a token that stands at `cell`, as in rules/grid/footprints.py.
export function bodyOf(token, cell = cellOf(token)) {
  const size = sizeOf(token);
  const span = Array.from({ length: size }, (_, place) => place - ((size - 1) >> 1));
  const acrossAt = (down) => span.filter((across) => !chart.grid.hex || span.includes(across + down));
  return span.flatMap((down) => acrossAt(down).map((across) => cell + down * ROW + across));
}

export function middleOf(token, cell) {
  const centres = bodyOf(token, cell).map((each) => chart.grid.centre(each));
  return [0, 1].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length);
}

function readPatch(element) {
  const text = element.dataset.patch;
  if (parsed.get(element)?.text !== text) {
    const [at, ...masks] = text.split(" ");
    const [floor, seen, inSight, ...walls] = masks.map((mask) => BigInt(`0x${mask}`));
    parsed.set(element, { text, at: Number(at), floor, seen, inSight, walls });
  }
  return parsed.get(element);
}

export function readChart() {
  knownSteps.clear();
  chart.sheet = JSON.parse(document.getElementById("map-tools").dataset.sheet ?? "null");
  chart.grid = new Grid(chart.sheet?.shape);
  chart.patches = new Map(pieces("patch").map(readPatch).map((patch) => [patch.at, patch]));
  const doors = pieces("door").map((element) => element.dataset.door.split(" "));
  chart.doors = new Map(doors.map(([between, ...words]) => [Number(between), new Set(words)]));
  chart.lines = pieces("line").map(({ dataset }) => ({
    points: dataset.line.trim().split(" ").map((point) => point.split(",").map(Number)),
    secret: "secret" in dataset,
  }));
}

export function cellsOf(at, mask) {
  const cells = [];
  for (let bit = 0; mask; bit++, mask >>= 1n) if (mask & 1n) cells.push(at + (bit >> 3) * ROW + (bit & 7));
  return cells;
}

function holds(cell, maskOf) {
  const patch = chart.patches.get(cell & ~(7 * ROW + 7));
  return Boolean(patch && (maskOf(patch) >> BigInt(((cell >> 9) & 56) | (cell & 7))) & 1n);
}

export const isFloor = (cell) => holds(cell, (patch) => patch.floor);
export const isWalled = (cell, step) => holds(cell, (patch) => patch.walls[chart.grid.steps.indexOf(step)]);

function isOpen(cell, step) {
  return isFloor(cell) && !isWalled(cell, step) && (chart.doors.get(border(cell, cell + step))?.has("open") ?? true);
}

// What each step costs, in half cells. This and `route` follow rules/grid, so that a drag needs no round trip.
export function stepsFrom(cell) {
  return knownSteps.get(cell) ?? knownSteps.set(cell, findSteps(cell)).get(cell);
}

function findSteps(cell) {
  const ways = chart.grid.steps.filter((step) => isOpen(cell, step)).map((step) => [step, 2]);
  const rounds = ([one, other]) => isOpen(cell, one) && isOpen(cell + one, other);
  const clear = chart.grid.hex ? [] : DIAGONALS.filter(([across, down]) => rounds([across, down]) && rounds([down, across]));
  return new Map([...ways, ...clear.map(([across, down]) => [across + down, 3])]);
}

export function route(start, goal) {
  const best = new Map([[start, { cost: 0, from: null }]]);
  // Last is next: the best rank, then the lowest cell. The server breaks ties so, and walks the way that is drawn.
  const waiting = [[0, start]];
  while (waiting.length) {
    const [, cell] = waiting.pop();
    if (cell === goal) {
      const path = [];
      for (let at = goal; at !== null; at = best.get(at).from) path.unshift(at);
      return { path, cells: best.get(goal).cost >> 1 };
    }
    for (const [step, price] of stepsFrom(cell)) {
      const [onto, cost] = [cell + step, best.get(cell).cost + price];
      const rank = cost + 2 * chart.grid.distance(onto, goal);
      const may = isFloor(onto) || (onto === goal && price === 2);
      if (may && rank <= 2 * LONGEST_WALK + 1 && cost < (best.get(onto)?.cost ?? Infinity)) {
        best.set(onto, { cost, from: cell });
        const later = waiting.findLastIndex(([otherRank, other]) => (otherRank - rank || other - onto) > 0);
        waiting.splice(later + 1, 0, [rank, onto]);
      }
    }
  }
  return null;
}

export function lengthInWords(feet) {
  const hexes = Math.floor(feet / 5);
  return chart.sheet.in_hexes ? `${hexes} ${hexes === 1 ? "hex" : "hexes"}` : `${feet.toLocaleString("en")} ft`;
}
