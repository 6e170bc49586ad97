// A wilderness as the server describes it to this seat. See `Ground` in rules/visibility/regions.py.
import { COLUMN, centre, columnAndRow, hexNumber, lineNear } from "./geometry.js";

export const UNEXPLORED = "unexplored";

export class Ground {
  constructor({ marks, ...given }) {
    Object.assign(this, given);
    this.marks = new Map(marks.map((mark) => [mark.at, mark]));
    this.columns = this.terrain.length / this.rows;
    this.first = this.first_column * COLUMN + this.first_row;
    this.last = this.first + (this.columns - 1) * COLUMN + this.rows - 1;
  }

  // Nothing, where the map has no hex.
  terrainAt(at) {
    const [column, row] = columnAndRow(at);
    const [across, down] = [column - this.first_column, row - this.first_row];
    if (across < 0 || down < 0 || down >= this.rows) return undefined;
    return this.legend[this.terrain[across * this.rows + down]];
  }

  centre(at) {
    return centre(this.layout, at);
  }

  within(topLeft, bottomRight) {
    const [[left, top], [right, bottom]] = [topLeft, bottomRight].map((point) => lineNear(this.layout, point));
    const [lastColumn, lastRow] = columnAndRow(this.last);
    const found = [];
    for (let column = Math.max(left - 1, this.first_column); column <= Math.min(right + 1, lastColumn); column++) {
      for (let row = Math.max(top - 1, this.first_row); row <= Math.min(bottom + 1, lastRow); row++) {
        if (this.terrainAt(column * COLUMN + row)) found.push(column * COLUMN + row);
      }
    }
    return found;
  }

  describe(at) {
    const { label, symbol, roads, rivers, secret } = this.marks.get(at) ?? {};
    const land = [this.terrainAt(at), roads && "road", rivers && "river", symbol, secret && "hidden"];
    const words = land.filter(Boolean).join(", ");
    return `${hexNumber(at)}: ${[label, words].filter(Boolean).join(" · ")}`;
  }
}
