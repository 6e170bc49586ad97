// Which part of the map is in view.
import { cellOf, cellsOf, chart, isMine, tokens } from "./chart.js";

export const view = document.getElementById("map-view");
export const camera = { x: 0, y: 0, scale: 40 };
const COMFORTABLE = 42;
const SMALLEST_TO_TAP = 26;
const clamp = (scale) => Math.min(400, Math.max(3, scale));

export function toMap(clientX, clientY) {
  const box = view.getBoundingClientRect();
  return [camera.x + (clientX - box.left - box.width / 2) / camera.scale, camera.y + (clientY - box.top - box.height / 2) / camera.scale];
}

export function bounds() {
  const [across, down] = [view.clientWidth / 2 / camera.scale, view.clientHeight / 2 / camera.scale];
  return [[camera.x - across, camera.y - down], [camera.x + across, camera.y + down]];
}

export function zoom(factor, [x, y] = [camera.x, camera.y]) {
  const kept = camera.scale / clamp(camera.scale * factor);
  Object.assign(camera, { x: x + (camera.x - x) * kept, y: y + (camera.y - y) * kept, scale: camera.scale / kept });
}

export function keepInView([x, y]) {
  const [[left, top], [right, bottom]] = bounds();
  camera.x += Math.min(0, x - 1 - left) + Math.max(0, x + 1 - right);
  camera.y += Math.min(0, y - 1 - top) + Math.max(0, y + 1 - bottom);
}

function frame(cells) {
  const points = (cells.length ? cells : [chart.sheet.origin ?? 0]).map((cell) => chart.grid.centre(cell));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]),
  );
  const scale = Math.min(COMFORTABLE, view.clientWidth / (right - left + 3), view.clientHeight / (bottom - top + 3));
  Object.assign(camera, { x: (left + right) / 2, y: (top + bottom) / 2, scale: clamp(scale) });
}

// In a fight, a phone would otherwise open on empty floor, with the foes out of sight.
function frameWithNearestFoe(cells) {
  frame(cells);
  if (!document.getElementById("status").dataset.token) return;
  const away = (cell) => Math.hypot(chart.grid.centre(cell)[0] - camera.x, chart.grid.centre(cell)[1] - camera.y);
  const foes = tokens().filter((token) => token.matches(".foe:not(.out, .secret)"));
  const [nearest] = foes.map(cellOf).sort((one, other) => away(one) - away(other));
  if (nearest === undefined) return;
  frame([...cells, nearest]);
  if (camera.scale < SMALLEST_TO_TAP) frame(cells);
}

export function lookAt(what) {
  const party = what === "party" ? tokens().filter((token) => token.matches(".friend")) : [];
  const mine = party.filter(isMine);
  if (party.length) frameWithNearestFoe((mine.length ? mine : party).map(cellOf));
  else frame([...chart.patches.values()].flatMap((patch) => cellsOf(patch.at, patch.floor)));
}
