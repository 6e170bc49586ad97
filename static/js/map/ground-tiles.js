// While the hand moves, the ground does not change. It is kept in tiles, so a frame draws only what has come into view.
import { camera } from "./camera.js";

const SIDE = 384; // device pixels
const MOST_STRETCH = 1.6;
const tiles = new Map();
let drawnAt = 0; // device pixels in a cell

export const forgetTiles = () => tiles.clear();
export const areStretched = () => drawnAt !== camera.scale * devicePixelRatio;

function newTile(column, row, drawGround) {
  const tile = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = tile.getContext("2d");
  pen.setTransform(drawnAt, 0, 0, drawnAt, -column * SIDE, -row * SIDE);
  const corner = (step) => [((column + step) * SIDE) / drawnAt, ((row + step) * SIDE) / drawnAt];
  drawGround(pen, [corner(0), corner(1)]);
  return tile;
}

// The map's origin is at `x` and `y` on the pen's canvas, in device pixels.
export function drawTiles(pen, [x, y], drawGround) {
  const scale = camera.scale * devicePixelRatio;
  if (!tiles.size || Math.max(scale / drawnAt, drawnAt / scale) > MOST_STRETCH) {
    tiles.clear();
    drawnAt = scale;
  }
  const side = SIDE * (scale / drawnAt);
  // Whole pixels leave no seam.
  const edge = (origin, place) => Math.round(Math.round(origin) + place * side);
  const spare = new Set(tiles.keys());
  for (let row = Math.floor(-y / side); edge(y, row) < pen.canvas.height; row++) {
    for (let column = Math.floor(-x / side); edge(x, column) < pen.canvas.width; column++) {
      const [key, left, top] = [`${column} ${row}`, edge(x, column), edge(y, row)];
      if (!spare.delete(key)) tiles.set(key, newTile(column, row, drawGround));
      pen.drawImage(tiles.get(key), left, top, edge(x, column + 1) - left, edge(y, row + 1) - top);
    }
  }
  // A screenful more is kept, for a hand that goes back.
  for (const key of [...spare].slice(0, Math.max(0, 2 * spare.size - tiles.size))) tiles.delete(key);
}
