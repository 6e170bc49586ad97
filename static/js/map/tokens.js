// Stands the tokens and labels on their cells, and finds room for each token's name.
import { camera, view } from "./camera.js";
import { cellOf, chart, middleOf, sizeOf } from "./chart.js";

// Tokens that are held or on their way, and where.
export const lifted = new Map();

// A name's size is reckoned in pixels from its letters, since measuring it would lay the page out.
const [LETTER, LINE, PADDING, WIDEST] = [6.2, 12, 4, 88];
// Below, above, right and left.
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
// Under the first of these scales no name shows, and under the second only those that have room.
const [NAMELESS, CROWDED] = [14, 30];
// In pixels. A token narrower than this cannot carry its name.
const LEAST_PLATE = 30;
let stood = [];
let namedAt = 0;

function setStyles(piece, values) {
  for (const [name, value] of Object.entries(values)) {
    if (piece.style.getPropertyValue(`--${name}`) !== String(value)) piece.style.setProperty(`--${name}`, value);
  }
}

// In cells. Hexes nest, so a cluster of them has room for less.
const widthOf = (piece) => 1 + (sizeOf(piece) - 1) * (chart.grid.hex ? 0.65 : 1);

// The others stay as they stand until it is put down.
export function lift(token, cell) {
  const [x, y] = middleOf(token, cell);
  lifted.set(token.id, cell);
  setStyles(token, { x, y });
}

export function standPieces() {
  const crowds = new Map();
  for (const piece of view.querySelectorAll("[data-cell]")) {
    const cell = lifted.get(piece.id) ?? cellOf(piece);
    const key = piece.matches(".token") ? `${cell} ${sizeOf(piece)}` : piece.id;
    crowds.set(key, [...(crowds.get(key) ?? []), [piece, cell]]);
  }
  stood = [];
  for (const crowd of crowds.values()) {
    for (const [place, [piece, cell]] of crowd.entries()) {
      const [[x, y], across] = [middleOf(piece, cell), widthOf(piece)];
      const out = crowd.length > 1 ? 0.26 * across : 0;
      const angle = (place * 2 * Math.PI) / crowd.length - 2.4;
      const spot = {
        x: x + out * Math.cos(angle),
        y: y + out * Math.sin(angle),
        size: out ? 0.55 * across : across - 0.14,
      };
      setStyles(piece, spot);
      if (piece.matches(".token")) stood.push({ token: piece, ...spot });
    }
  }
  namedAt = 0;
}

function overlap(one, other) {
  const across = (one.width + other.width) / 2 - Math.abs(one.x - other.x);
  const down = (one.height + other.height) / 2 - Math.abs(one.y - other.y);
  return across > 2 && down > 2 ? across * down : 0;
}

function spotsForName(token, box) {
  const length = token.querySelector(".name").firstChild.length * LETTER + PADDING;
  const [width, height] = [Math.min(length, WIDEST), Math.ceil(length / WIDEST) * LINE];
  return SIDES.map(([across, down]) => ({
    x: box.x + (across * (box.width + width)) / 2,
    y: box.y + (down * (box.height + height)) / 2,
    width,
    height,
    side: { across, down, align: ["right", "center", "left"][across + 1] },
  }));
}

// Its letters shrink until the longest word fits. These are styles and not a class, which an update would take away.
function plateFor(token, { width }, isWithin) {
  if (!isWithin) return { letters: "", plate: "", lift: "", backing: "" };
  const words = token.querySelector(".name").firstChild.data.split(" ");
  const longest = Math.max(...words.map((word) => word.length));
  const letters = Math.max(7, Math.min(9, (1.75 * width) / longest));
  const sizes = { letters: `${letters}px`, plate: `${width + 6}px`, lift: "-85%" };
  return { across: 0, down: 1, align: "center", backing: "var(--leaf)", ...sizes };
}

const isNumbered = (token) => Boolean(token.querySelector(":scope > b"));

// Each name goes on the side of its token where it covers least. The dead show theirs only when pointed at.
// One of a pack chooses last. Where there is no room around a token, its name lies across its own foot.
export function placeNames() {
  const { scale } = camera;
  if (scale === namedAt) return;
  namedAt = scale;
  const living = stood.filter(({ token }) => !token.matches(".out"));
  living.sort((one, other) => isNumbered(one.token) - isNumbered(other.token));
  const taken = living.map(({ x, y, size }) => ({
    x: x * scale,
    y: y * scale,
    width: size * scale,
    height: size * scale,
  }));
  for (const [place, { token }] of living.entries()) {
    const own = taken[place];
    const covered = (spot) => taken.reduce((sum, box) => sum + (box === own ? 0 : overlap(spot, box)), 0);
    const spots = spotsForName(token, own).map((spot) => ({ ...spot, covers: covered(spot) }));
    const best = spots.reduce((least, spot) => (spot.covers < least.covers ? spot : least));
    const isWithin = best.covers > 0 && own.width >= LEAST_PLATE;
    const isBeside = best.covers ? !isWithin && scale >= CROWDED && !isNumbered(token) : scale >= NAMELESS;
    if (isBeside) taken.push(best);
    setStyles(token, { ...best.side, named: Number(isBeside || isWithin), ...plateFor(token, own, isWithin) });
  }
}
