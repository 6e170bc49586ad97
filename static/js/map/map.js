// Keeps the drawn map in step with the table.
import "./hands.js";
import "./ordered.js";
import { onDemand } from "../on-demand.js";
import { camera, keepInView, lookAt, view, zoom } from "./camera.js";
import { cellOf, chart, isGm, isMine, middleOf, readChart, tokens } from "./chart.js";
import { redraw } from "./drawing.js";
import { say, showPing, toolChosen } from "./moving.js";
import { standPieces } from "./tokens.js";

const loadAreas = onDemand(async () => (areas = await import("./areas.js")));
const following = onDemand(() => import("./following.js"));
let areas;
let cells = new Map();
let framed = "";
let tool = "";
let wasFighting = false;
// With cells smaller than this, in pixels, a token is hard to read or to hit.
const FIGHTING_SCALE = 28;

const isFighting = () => chart.sheet.shown !== false && Boolean(document.getElementById("status").dataset.token);

function frameOnce() {
  if (!chart.sheet) return;
  // Again when the first ground comes into sight.
  const showing = `${chart.sheet.id} ${isGm || chart.patches.size > 0}`;
  // The view is measured last, since that lays the page out.
  if (showing === framed || !view.clientWidth || !view.clientHeight) return;
  lookAt(isGm && !isFighting() ? "all" : "party");
  framed = showing;
}

function closeInOnFight() {
  if (!chart.sheet || isFighting() === wasFighting) return;
  wasFighting = isFighting();
  if (wasFighting && camera.scale < FIGHTING_SCALE && view.clientWidth) lookAt("party");
}

function followMoves() {
  const mine = isGm ? [] : tokens().filter(isMine);
  const keyOf = (token) => `${chart.sheet.id} ${token.id}`;
  const moved = mine.find((token) => (cells.get(keyOf(token)) ?? cellOf(token)) !== cellOf(token));
  cells = new Map(mine.map((token) => [keyOf(token), cellOf(token)]));
  if (moved) following().then(({ followTo }) => followTo(middleOf(moved)));
}

function refresh() {
  readChart();
  if (areas) areas.readAreas();
  else if (view.querySelector("[data-area]")) loadAreas().then(refresh);
  if (toolChosen()?.closest(".drawing")) document.getElementById("map-drawing").open = true;
  if (toolChosen()?.id !== tool) say();
  frameOnce();
  closeInOnFight();
  standPieces();
  followMoves();
  redraw();
}

document.addEventListener("table:updating", () => (tool = toolChosen()?.id ?? ""));
document.addEventListener("table:updated", ({ detail }) => detail.moved && refresh());
document.addEventListener("table:ping", ({ detail }) => {
  showPing(detail);
  if (detail.chart === chart.sheet?.id && view.clientWidth) keepInView([detail.x, detail.y]);
  redraw();
});

document.addEventListener("toggle", ({ target }) => {
  if (target.id !== "map-drawing") return;
  if (!target.open && toolChosen()?.closest(".drawing")) document.getElementById("tool-move").click();
  redraw();
}, true);

// Most who come to the table never aim an area, and only the GM selects.
let targeting = null;
document.addEventListener("table:armed", ({ detail }) => {
  if (chart.sheet && detail.button.dataset.shape) targeting ??= import("./targeting.js");
  targeting?.then(({ arm }) => arm(detail));
});
document.addEventListener("table:disarmed", () => targeting?.then(({ disarm }) => disarm()));
if (isGm) import("./selecting.js");

view.querySelector(".zoom").addEventListener("click", ({ target }) => {
  const { zoom: factor, look } = target.closest("button")?.dataset ?? {};
  if (factor) zoom(Number(factor));
  if (look) lookAt(look);
  redraw();
});

new ResizeObserver(() => {
  frameOnce();
  redraw();
}).observe(view);
refresh();
