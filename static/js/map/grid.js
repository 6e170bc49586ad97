// Cells and borders, numbered as in rules/grid/cells.py. A point is [x, y], in cells.

export const ROW = 4096;
const HEX_ROW = Math.sqrt(3) / 2;
const SIDES = [1, ROW, ROW - 1];

export const gap = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
export const border = (one, other) => Math.min(one, other) * 4 + SIDES.indexOf(Math.abs(one - other));
export const eitherSide = (between) => [between >> 2, (between >> 2) + SIDES[between & 3]];
const turn = ([x, y], [toX, toY], [atX, atY]) => (toX - x) * (atY - y) - (toY - y) * (atX - x);

export class Grid {
  constructor(shape) {
    this.hex = shape === "hex";
    const sides = SIDES.slice(0, this.hex ? 3 : 2);
    this.steps = [...sides, ...sides.map((side) => -side)];
    this.rowHeight = this.hex ? HEX_ROW : 1;
  }

  centre(cell) {
    const [column, row] = [cell % ROW, Math.floor(cell / ROW)];
    return [column + (this.hex ? row / 2 : 0), row * this.rowHeight];
  }

  corners(cell) {
    const [x, y] = this.centre(cell);
    const [count, radius, first] = this.hex ? [6, 1 / Math.sqrt(3), 0] : [4, Math.SQRT1_2, 0.5];
    const angles = Array.from({ length: count }, (_, corner) => ((corner + first) * 2 * Math.PI) / count);
    return angles.map((angle) => [x + radius * Math.sin(angle), y - radius * Math.cos(angle)]);
  }

  // The two ends of the border between neighbours.
  edge(one, other) {
    const [[x, y], [toX, toY]] = [this.centre(one), this.centre(other)];
    const half = this.hex ? 0.5 / Math.sqrt(3) : 0.5;
    return [half, -half].map((side) => [(x + toX) / 2 + (toY - y) * side, (y + toY) / 2 - (toX - x) * side]);
  }

  nearest(cells, point) {
    return cells.reduce((best, cell) => (gap(this.centre(cell), point) < gap(this.centre(best), point) ? cell : best));
  }

  cellAt(point) {
    const row = Math.round(point[1] / this.rowHeight);
    const guess = row * ROW + Math.round(point[0] - (this.hex ? row / 2 : 0));
    return this.nearest([guess, ...this.steps.map((step) => guess + step)], point);
  }

  borderAt(point) {
    const cell = this.cellAt(point);
    return border(cell, this.nearest(this.steps.map((step) => cell + step), point));
  }

  cornerAt(point) {
    return this.corners(this.cellAt(point)).sort((one, other) => gap(one, point) - gap(other, point))[0];
  }

  distance(one, other) {
    const [columns, rows] = [(other % ROW) - (one % ROW), Math.floor(other / ROW) - Math.floor(one / ROW)];
    const [across, down] = [Math.abs(columns), Math.abs(rows)];
    if (this.hex) return (across + down + Math.abs(columns + rows)) / 2;
    return Math.max(across, down) + Math.floor(Math.min(across, down) / 2);
  }

  liesBetween(cell, one, other) {
    const [at, from, to] = [cell, one, other].map((each) => this.centre(each));
    const length = gap(from, to);
    const along = ((at[0] - from[0]) * (to[0] - from[0]) + (at[1] - from[1]) * (to[1] - from[1])) / length;
    return cell !== one && cell !== other && along > 0 && along < length && Math.abs(turn(from, to, at)) / length < 0.49;
  }

  // The cells of the box that has these two points in its corner cells.
  box(one, other, margin = 0) {
    const [[x, y], [toX, toY]] = [one, other].map((point) => this.centre(this.cellAt(point)));
    const [top, bottom] = [Math.min(y, toY), Math.max(y, toY)].map((edge) => Math.round(edge / this.rowHeight));
    const cells = [];
    for (let row = top - margin; row <= bottom + margin; row++) {
      const slant = this.hex ? row / 2 : 0;
      const last = Math.ceil(Math.max(x, toX) - slant) + margin;
      for (let column = Math.floor(Math.min(x, toX) - slant) - margin; column <= last; column++) cells.push(row * ROW + column);
    }
    return cells;
  }

  // The borders that make a wall from one point to another: those whose two centres it parts.
  bordersAlong(from, to) {
    const [start, end] = [from, to].map(([x, y]) => [x + 0.001, y + 0.0017]);
    return this.box(from, to, 1).flatMap((cell) =>
      this.steps.slice(0, this.steps.length / 2).flatMap((step) => {
        const [here, there] = [this.centre(cell), this.centre(cell + step)];
        const crosses = turn(start, end, here) * turn(start, end, there) < 0 && turn(here, there, start) * turn(here, there, end) < 0;
        return crosses ? [border(cell, cell + step)] : [];
      }),
    );
  }
}
