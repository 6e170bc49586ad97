// The geometry of rules/grid/hexes.py. A hex is column * 1000 + row, and neighbouring centres are one unit apart.

export const COLUMN = 1000;
export const RADIUS = 1 / Math.sqrt(3);
const PITCH = Math.sqrt(3) / 2;

export const columnAndRow = (at) => [Math.floor(at / COLUMN), at % COLUMN];
const inColumns = (layout) => layout.endsWith("columns");

export function hexNumber(at) {
  const parts = columnAndRow(at);
  return parts.map((part) => String(part).padStart(Math.max(...parts) < 100 ? 2 : 3, "0")).join("");
}

function centreOf(layout, column, row) {
  const stagger = (line) => line / 2 - Math.floor((line + Number(layout.startsWith("even"))) / 2);
  return inColumns(layout) ? [column * PITCH, row + stagger(column)] : [column + stagger(row), row * PITCH];
}

export const centre = (layout, at) => centreOf(layout, ...columnAndRow(at));

// The column and row near a point, to within one.
export const lineNear = (layout, [x, y]) => (inColumns(layout) ? [x / PITCH, y] : [x, y / PITCH]).map(Math.round);

export function hexUnder(layout, [x, y]) {
  const [column, row] = lineNear(layout, [x, y]);
  const near = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [column + across, row + down]));
  const away = (lines) => {
    const [centreX, centreY] = centreOf(layout, ...lines);
    return Math.hypot(centreX - x, centreY - y);
  };
  const [bestColumn, bestRow] = near.reduce((best, each) => (away(each) < away(best) ? each : best));
  return bestColumn * COLUMN + bestRow;
}

// From a hex's centre, `length` toward a side. Half-way between two sides is a corner.
export function toward(layout, side, length) {
  const angle = ((side + (inColumns(layout) ? 0 : 0.5)) * Math.PI) / 3;
  return [Math.sin(angle) * length, -Math.cos(angle) * length];
}

export const corners = (layout, radius = RADIUS) =>
  [0, 1, 2, 3, 4, 5].map((side) => toward(layout, side - 0.5, radius));

export function neighbour(layout, at, side) {
  const [[x, y], [across, down]] = [centre(layout, at), toward(layout, side, 1)];
  return hexUnder(layout, [x + across, y + down]);
}
