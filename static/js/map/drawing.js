// Draws the ground on the canvas.
import { onDemand } from "../on-demand.js";
import { bounds, camera, view } from "./camera.js";
import { cellsOf, chart, isGm } from "./chart.js";
import { ROW, eitherSide } from "./grid.js";
import { ink, mixInk } from "./ink.js";
import { placeNames } from "./tokens.js";

export const canvas = view.querySelector("canvas");
// What the hand is doing: each entry draws itself, last.
export const overlays = new Map();
const screen = canvas.getContext("2d");
let pen = screen;
const pictures = new Map();
// Until a hand comes to the map, there is no call for them.
let tiles;
let waiting = false;
let isStale = true;
let isBlank = true;
let settling = 0;

export function pathOf(shapes, closed = false) {
  const path = new Path2D();
  for (const points of shapes) {
    for (const [place, point] of points.entries()) path[place ? "lineTo" : "moveTo"](...point);
    if (closed) path.closePath();
  }
  return path;
}

export const cellsPath = (cells) => pathOf(cells.map((cell) => chart.grid.corners(cell)), true);

export function stroke(path, strokeStyle, cells, leastPixels = 1) {
  isBlank &&= pen !== screen;
  Object.assign(pen, { strokeStyle, lineWidth: Math.max(cells, leastPixels / camera.scale) }).stroke(path);
}

export function fill(path, fillStyle, globalAlpha = 1) {
  isBlank &&= pen !== screen;
  Object.assign(pen, { fillStyle, globalAlpha }).fill(path);
  pen.globalAlpha = 1;
}

function shapes(patch) {
  const { grid } = chart;
  const area = (mask) => cellsPath(cellsOf(patch.at, mask));
  const edges = (step, way) => cellsOf(patch.at, patch.walls[way]).map((cell) => grid.edge(cell, cell + step));
  return (patch.shapes ??= {
    floor: area(patch.floor),
    remembered: area(patch.seen & ~patch.inSight),
    unseen: area(patch.floor & ~patch.seen),
    walls: pathOf(grid.steps.flatMap(edges)),
  });
}

function boxOf({ at }) {
  const corners = [at, at + 7 * ROW + 7].flatMap((cell) => chart.grid.corners(cell));
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

// The last picture of a patch stays until the one with more cells has come.
function drawPicture(patch) {
  const name = `tile/${chart.sheet.look}/${patch.at}`;
  const kept = pictures.get(name) ?? pictures.set(name, {}).get(name);
  if (kept.wanted !== patch.floor && !kept.loading) {
    const image = Object.assign(new Image(), { src: `${name}-${patch.floor.toString(16)}` });
    Object.assign(kept, { wanted: patch.floor, loading: true });
    image.decode().then(() => (kept.image = image), () => setTimeout(() => (kept.wanted = null), 5000)).finally(() => {
      kept.loading = false;
      redraw();
    });
  }
  const [left, top, right, bottom] = patch.box;
  const seam = 0.5 / camera.scale;
  if (kept.image) pen.drawImage(kept.image, left - seam, top - seam, right - left + 2 * seam, bottom - top + 2 * seam);
}

function drawDoor(between, door) {
  const [[x, y], [toX, toY]] = chart.grid.edge(...eitherSide(between));
  const colour = door.has("unfound") ? ink.secret : ink.ink;
  const [posts, leaf] = [pathOf([[[0, 0], [0.14, 0]], [[0.86, 0], [1, 0]]]), new Path2D()];
  pen.save();
  pen.transform(toX - x, toY - y, y - toY, toX - x, x, y);
  stroke(posts, colour, 0.1, 1.5);
  if (door.has("open")) {
    pen.translate(0.14, 0);
    pen.rotate(-1.2);
    pen.translate(-0.14, 0);
  }
  if (door.has("portcullis")) {
    for (const along of [0.29, 0.5, 0.71]) leaf.roundRect(along - 0.06, -0.06, 0.12, 0.12, 1);
    fill(leaf, colour);
  } else {
    const depth = door.has("open") ? 0.06 : 0.13;
    leaf.rect(0.14, -depth, 0.72, 2 * depth);
    fill(leaf, door.has("locked") ? colour : ink.floor);
    stroke(leaf, colour, 0.05);
  }
  pen.restore();
  if (door.has("secret") && !door.has("open")) {
    pen.save();
    pen.translate((x + toX) / 2, (y + toY) / 2);
    pen.scale(0.02, 0.02);
    Object.assign(pen, { font: "bold 24px serif", textAlign: "center", textBaseline: "middle", fillStyle: colour, strokeStyle: ink.floor, lineWidth: 6 });
    pen.strokeText("S", 0, 1);
    pen.fillText("S", 0, 1);
    pen.restore();
  }
}

function drawGround([[left, top], [right, bottom]]) {
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  const { look, shown = true } = chart.sheet;
  const inView = [...chart.patches.values()].filter((patch) => {
    const [x, y, toX, toY] = (patch.box ??= boxOf(patch));
    return x - 1 < right && toX + 1 > left && y - 1 < bottom && toY + 1 > top;
  });
  const layer = (name) => inView.reduce((path, patch) => (path.addPath(shapes(patch)[name]), path), new Path2D());
  const [floor, walls] = [layer("floor"), layer("walls")];
  const drafting = isGm && (document.getElementById("map-drawing")?.open || !chart.patches.size);
  if (drafting && camera.scale > 12) stroke(cellsPath(chart.grid.box([left, top], [right, bottom], 1)), ink.rule, 0);
  if (!look) stroke(walls, camera.scale > 9 ? ink.hatching : ink.rule, 0.95);
  fill(floor, ink.floor);
  if (look) inView.forEach(drawPicture);
  pen.globalAlpha = look && !drafting ? 0.25 : 1;
  if (camera.scale > 7) stroke(floor, look ? ink.accent : ink.rule, 0);
  if (shown) fill(layer("remembered"), ink.gloom, isGm ? 0.2 : 0.45);
  if (shown) fill(layer("unseen"), ink.veil, 1);
  pen.globalAlpha = look && !drafting ? 0.4 : 1;
  stroke(walls, ink.ink, 0.1, 1.5);
  pen.globalAlpha = 1;
  for (const [between, door] of chart.doors) {
    const [x, y] = chart.grid.centre(between >> 2);
    if (x + 2 > left && x - 2 < right && y + 2 > top && y - 2 < bottom) drawDoor(between, door);
  }
  for (const line of chart.lines) stroke(pathOf([line.points]), line.secret ? ink.secret : ink.accent, 0.06, 2);
}

function drawGroundOn(tile, part) {
  pen = tile;
  drawGround(part);
  pen = screen;
}

function clear(width, height) {
  // Setting a size makes a new canvas, even of the same size.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  // Even clearing a blank one would send all its pixels to the screen again.
  if (isBlank) return;
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  isBlank = true;
}

function draw() {
  waiting = false;
  const [width, height, density] = [view.clientWidth, view.clientHeight, devicePixelRatio];
  if (!chart.sheet || !width) return;
  clear(Math.floor(width * density), Math.floor(height * density));
  if (!ink.hatching) mixInk(pen);
  const [x, y] = [width / 2 - camera.x * camera.scale, height / 2 - camera.y * camera.scale];
  isStale ||= !tiles;
  if (!isStale) tiles.layTiles(canvas, [x * density, y * density], drawGroundOn);
  pen.setTransform(new DOMMatrix().scale(density).translate(x, y).scale(camera.scale));
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  if (isStale) {
    tiles?.forgetTiles();
    drawGround(bounds());
  }
  clearTimeout(settling);
  if (!isStale && tiles.areStretched()) settling = setTimeout(redraw, 150);
  isStale = false;
  for (const overlay of overlays.values()) overlay();
  const layer = document.getElementById("map-pieces");
  layer.style.transform = `translate(${Math.round(x * density) / density}px, ${Math.round(y * density) / density}px)`;
  layer.style.setProperty("--cell", `${camera.scale}px`);
  view.classList.toggle("far", camera.scale < 30);
  placeNames();
}

// For when only the camera or an overlay has changed.
export function repaint() {
  if (!waiting) requestAnimationFrame(draw);
  waiting = true;
}

export function redraw() {
  isStale = true;
  repaint();
}

function remix() {
  ink.hatching = null;
  redraw();
}

const loadTiles = onDemand(async () => (tiles = await import("./ground-tiles.js")));
for (const name of ["pointerenter", "focusin"]) view.addEventListener(name, loadTiles);
new MutationObserver(remix).observe(document.documentElement, { attributeFilter: ["data-theme"] });
