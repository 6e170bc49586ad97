// While the hand moves, the ground does not change. It is laid under the canvas in tiles, which the browser slides
// along, so a frame draws only what has come into view.
import { camera, view } from "./camera.js";

const SIDE = 384; // device pixels
const MOST_STRETCH = 1.6;
const ground = Object.assign(document.createElement("div"), { id: "map-ground" });
const tiles = new Map();
let drawnAt = 0; // device pixels in a cell
view.querySelector("canvas").after(ground);

export const areStretched = () => drawnAt !== camera.scale * devicePixelRatio;

export function forgetTiles() {
  if (tiles.size) ground.replaceChildren();
  tiles.clear();
}

function newTile(column, row, drawGround) {
  const tile = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = tile.getContext("2d");
  pen.setTransform(drawnAt, 0, 0, drawnAt, -column * SIDE, -row * SIDE);
  const corner = (step) => [((column + step) * SIDE) / drawnAt, ((row + step) * SIDE) / drawnAt];
  drawGround(pen, [corner(0), corner(1)]);
  Object.assign(tile.style, { left: `${column * SIDE}px`, top: `${row * SIDE}px` });
  return tile;
}

// The map's origin is at `x` and `y` on the canvas, in device pixels.
export function layTiles({ width, height }, [x, y], drawGround) {
  const scale = camera.scale * devicePixelRatio;
  if (!tiles.size || Math.max(scale / drawnAt, drawnAt / scale) > MOST_STRETCH) {
    forgetTiles();
    drawnAt = scale;
  }
  const side = SIDE * (scale / drawnAt);
  const spare = new Set(tiles.keys());
  for (let row = Math.floor(-y / side); y + row * side < height; row++) {
    for (let column = Math.floor(-x / side); x + column * side < width; column++) {
      const key = `${column} ${row}`;
      if (!spare.delete(key)) tiles.set(key, newTile(column, row, drawGround));
      if (!tiles.get(key).isConnected) ground.append(tiles.get(key));
    }
  }
  // Whole pixels leave no seam.
  const shift = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  ground.style.transform = `scale(${1 / devicePixelRatio}) ${shift} scale(${scale / drawnAt})`;
  // Each one in the page adds to every frame. Two screenfuls more are kept aside, for a hand that goes back.
  for (const key of spare) tiles.get(key).remove();
  for (const key of [...spare].slice(0, Math.max(0, 3 * spare.size - 2 * tiles.size))) tiles.delete(key);
}
